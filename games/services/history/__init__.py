"""Storing finished games, and counting their stats."""
