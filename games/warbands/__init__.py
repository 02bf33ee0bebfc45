"""A warband's progress through a campaign: its log, and what other pages ask of it."""
