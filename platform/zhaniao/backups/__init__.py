"""Copies of an SQLite site: its database and its secret key, in one zip file."""
