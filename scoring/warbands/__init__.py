"""The steps that follow a Trench Crusade campaign game, and the progress that they add up to."""
