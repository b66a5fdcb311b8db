"""Cards, and how hands of them rank. Read card, deck, ranking and hand first."""
