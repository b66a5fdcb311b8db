"""The admin: history to read and never to edit, and the running of tables.

Every command loads this package. What only the server needs is imported in `get_urls`.
"""

from games.admin import accounts, arena, caseless, games, players, rounds, tables

__all__ = ["accounts", "arena", "caseless", "games", "players", "rounds", "tables"]
