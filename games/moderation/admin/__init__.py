"""The admin's pages. They only show rows and call services."""
