"""The admin: history to read and never to edit, and the running of tables.

Every command loads this package. What only the server needs is imported in `get_urls`.
"""

from games.admin import accounts, arena, clubs, games, players, tables, tournaments
from games.admin.search import caseless

__all__ = ["accounts", "arena", "caseless", "clubs", "games", "players", "tables", "tournaments"]
