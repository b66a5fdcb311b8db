"""Measures strategies against each other. docs/arena.md gives the method."""
