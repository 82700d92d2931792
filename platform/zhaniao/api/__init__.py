"""The root of the API: its routes, its schema and its reference page."""
