"""Reads of tournaments: their own view, what their tables show, and the results."""
