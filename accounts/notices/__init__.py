"""What staff have to tell one player, or all of them."""
