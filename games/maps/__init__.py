"""A scenario's briefing, and keeping a game's map for the club."""
