"""Friend rooms and practice."""
