"""How many hands a second `import_hands` stores, and whether its memory grows with their number.

`python -m benchmarks.importing 2000` takes other sizes, and `--formats` fewer formats.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.commands import cost_in
from games.bots import HoldemBot, play_game
from games.engine import Deck, GameRecord, HoldemRules, Player, Viewer, seen_by
from games.formats.exported import ExportedGame, ExportedTable
from games.formats.phh.writer import write_phh
from games.formats.pokerstars import writer as pokerstars
from tests.support.poker_now_writer import entries_of
from tests.support.rooms import log

SIZES = [10_000, 100_000]
TARGET = 1000  # hands a second
HANDS_A_FILE = 500
DISTINCT_DEALS = 2000
SEATS = range(1, 7)
TABLE = ExportedTable("Bots", "bots", len(SEATS))
START = datetime(2026, 1, 2, 20, tzinfo=UTC)


def bots_games(count: int) -> Iterator[ExportedGame]:
    """Six-handed, with a new name every tenth hand, as players come and go in a real file.

    The file has one player's cards, and those that were shown.
    """
    deals = cycle(_deals(min(count, DISTINCT_DEALS)))
    for number, game in enumerate(islice(deals, count), start=1):
        players = tuple(
            each._replace(name=f"Player {number // 10 + (number + each.seat) % 6}")
            for each in game.players
        )
        record = game._replace(number=number, players=players)
        yield ExportedGame(record, TABLE, number, START + timedelta(minutes=number), own_seat=1)


def _deals(count: int) -> Iterator[GameRecord]:
    random = Random(1)
    for _ in range(count):
        players = [Player(seat, f"Bot {seat}", HoldemRules.usual_stack) for seat in SEATS]
        game = HoldemRules().next_game(players, Deck.shuffled(random), number=1, last=None)
        play_game(game, dict.fromkeys(SEATS, HoldemBot()))
        yield seen_by(Viewer(seat=1), game.record())


def _write_log(games: list[ExportedGame]) -> Iterable[str]:
    return [log(*(entries_of(game.record) for game in games), at=games[0].started_at)]


WRITERS: dict[str, Callable[[list[ExportedGame]], Iterable[str]]] = {
    "phh": write_phh,
    "pokerstars": pokerstars.write,
    "poker_now": _write_log,
}


def measure(format_name: str, count: int) -> None:
    with tempfile.TemporaryDirectory() as files, tempfile.TemporaryDirectory() as site:
        games = bots_games(count)
        while some := list(islice(games, HANDS_A_FILE)):
            text = "".join(WRITERS[format_name](some))
            Path(files, f"{some[0].id:07}.txt").write_text(text, "utf-8")
        cost_in(site, "migrate")
        cost = cost_in(site, "import_hands", files)
    times = f"{cost.seconds:6.1f} s  {cost.cpu_seconds:6.1f} s of CPU"
    rate = f"{count / cost.seconds:5,.0f} a second"
    print(
        f"  {format_name:10} {count:7,} hands  {times}  {rate}  {cost.megabytes:4.0f} MB a process"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES)
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    options = parser.parse_args()
    print(f"import_hands FOLDER, start to finish (target {TARGET:,} a second, in flat memory)")
    for format_name in options.formats:
        for count in options.sizes:
            measure(format_name, count)


if __name__ == "__main__":
    main()
