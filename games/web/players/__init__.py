"""The pages on which a player manages their name and their devices."""
