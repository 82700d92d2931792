"""Finished hands: reading their records and telling them."""
