"""Bringing phones in: the room's code, pairings, and opening a link."""
