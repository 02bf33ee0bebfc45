"""The pages for players and rosters. What they store and read is in the `rosters` app."""
