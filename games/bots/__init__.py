"""Players that decide from one seat's view and nothing else."""
