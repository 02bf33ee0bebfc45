"""Playing a campaign in rounds: who meets whom and where, and who is ahead."""
