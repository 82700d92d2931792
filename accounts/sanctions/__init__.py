"""What staff have forbidden a player, and the words that nobody may use."""
