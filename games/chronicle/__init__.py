"""A whole campaign as one file to keep."""
