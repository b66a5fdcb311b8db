"""All that one client received and sent, and the stored history as the API gives it to them."""

import zlib
from dataclasses import dataclass, field

import orjson


@dataclass
class History:
    final: dict
    """The table's last view."""
    games: list
    chat: list
    ledger: list


@dataclass
class Transcript:
    name: str
    packed: list = field(default_factory=list)
    """A full run's updates would not fit in memory as they come."""
    acts: dict = field(default_factory=dict)
    """By turn number."""
    said: set = field(default_factory=set)
    history: History | None = None

    def add(self, update):
        self.packed.append(zlib.compress(orjson.dumps(update), 1))

    def updates(self):
        return [orjson.loads(zlib.decompress(each)) for each in self.packed]


def actions_of(game):
    """Of a stored game or of a view's `table`, which has the same `rounds`."""
    return [
        action | {"round": round_["number"]}
        for round_ in game["rounds"]
        for action in round_["actions"]
    ]


async def read_history(get, table_id):
    """As a watcher may see it."""
    return History(
        final=await get(f"/api/tables/{table_id}/"),
        games=await read_games(get, table_id),
        chat=await _pages(get, f"/api/tables/{table_id}/chat/", "lines"),
        ledger=await _pages(get, f"/api/tables/{table_id}/ledger/", "entries"),
    )


async def read_games(get, table_id):
    return await _pages(get, f"/api/tables/{table_id}/games/", "games")


async def _pages(get, path, key):
    rows = []
    while page := (await get(f"{path}?after={rows[-1]['number'] if rows else 0}"))[key]:
        rows += page
    return rows
