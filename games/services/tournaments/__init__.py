"""Tournaments. Their tables play each hand alone, and then wait for the director."""
