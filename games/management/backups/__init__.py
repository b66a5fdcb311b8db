"""Backups. Each is one SQLite file, whichever database it was taken from."""
