"""Reads of a club, for its members."""
