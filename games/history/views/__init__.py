"""The pages of a player's history, and of each hand in it."""
