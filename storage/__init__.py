"""Accounts, the ledger and the hand log. Knows text and integers, not cards."""
