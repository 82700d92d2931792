"""Gold: the ledger, holds and grants. Wallets know nothing of tables."""
