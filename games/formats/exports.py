"""The formats that games can be exported in. docs/reference/formats.md describes them."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from games.engine import GameRecord
from games.formats.exported import ExportedGame
from games.formats.phh import codes, writer
from games.formats.pokerstars import writer as pokerstars
from games.formats.record import game_json
from games.formats.spreadsheet import write_csv
from games.formats.transcript import write_transcript


@dataclass(frozen=True)
class Format:
    label: str
    rules: Collection[str] | None
    """The names of the variants that it can hold, unless it holds any, house rules included."""
    suffix: str
    media_type: str
    write: Callable[[Iterable[ExportedGame]], Iterator[str]]
    obstacle: Callable[[GameRecord], str] = lambda game: ""
    """Why it cannot hold a game of those variants, such as "an unknown stack". Usually empty."""
    download_encoding: str = "utf-8"

    def knows(self, variant: str) -> bool:
        return self.rules is None or variant in self.rules

    def holds(self, game: GameRecord) -> bool:
        return self.knows(game.rules.name) and not self.obstacle(game)


def _write_json(games: Iterable[ExportedGame]) -> Iterator[str]:
    encode = json.JSONEncoder(check_circular=False).encode
    return (encode(game_json(game.record)) + "\n" for game in games)


FORMATS = {
    "phh": Format(
        "PHH", codes.GAMES, "phhs", "application/toml", writer.write_phh, writer.obstacle
    ),
    "pokerstars": Format(
        "PokerStars", pokerstars.GAMES, "txt", "text/plain", pokerstars.write, pokerstars.obstacle
    ),
    "json": Format("JSON", None, "jsonl", "application/x-ndjson", _write_json),
    # Without a byte-order mark, Excel garbles every name that is not ASCII.
    "csv": Format("CSV", None, "csv", "text/csv", write_csv, download_encoding="utf-8-sig"),
    "transcript": Format("Transcript", None, "txt", "text/plain", write_transcript),
}
