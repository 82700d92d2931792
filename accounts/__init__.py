"""People: users, guests and the site's owner."""
