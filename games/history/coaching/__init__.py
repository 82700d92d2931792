"""The coach of `games.bots`, for people: reviews that are kept, hints, and their words."""
