"""Playing a campaign in rounds: who is here, the pairs, and the clock."""
