"""Finished hands: lists and statistics, replays, reviews, and reading their records."""
