"""Dou Dizhu (斗地主): a landlord against two peasants, and the first empty hand wins."""
