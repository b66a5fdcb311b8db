"""How well the shark plays: against the other bots, and against a search for its weaknesses."""
