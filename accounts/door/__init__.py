"""Who may play on this site, and when."""
