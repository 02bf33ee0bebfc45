"""The New game page: its form, its shortcuts, and what a campaign has to say about it."""
