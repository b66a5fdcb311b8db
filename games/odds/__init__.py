"""Ranking in batches, and each hand's share of the pot."""
