"""The admin: tables, their games and their rounds, to read and never to edit."""

from games.admin import games, players, rounds, tables

__all__ = ["games", "players", "rounds", "tables"]
