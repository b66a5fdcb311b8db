"""A game written down: its record, its account, and the part that each viewer may see."""
