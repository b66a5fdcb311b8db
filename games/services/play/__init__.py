"""The steps of a live game, and when each step is due."""
