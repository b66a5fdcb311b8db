"""Clubs: their members and their books."""
