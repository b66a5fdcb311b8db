"""Clubs: their members, their books, and what their hosts arrange."""
