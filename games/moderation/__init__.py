"""Running the site: reports, flags, the staff log and the admin."""
