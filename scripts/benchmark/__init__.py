"""Times the real server and PostgreSQL, on loopback. See docs/developer/speed.md."""
