"""Arranging a game's battlefield, and a scenario's briefing."""
