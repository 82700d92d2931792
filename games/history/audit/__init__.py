"""Recomputes the gold from the ledger and the hands' records, and names every difference."""
