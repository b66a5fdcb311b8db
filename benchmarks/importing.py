"""Whether `import_hands` takes at most ten times the time and memory for ten times the hands."""

import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from benchmarks.commands import REPEATS, median_cost
from games.bots import HoldemBot, play_game
from games.engine import Deck, HoldemRules, Player
from games.formats.exported import ExportedGame, ExportedTable
from games.formats.phh.writer import write_phh

FEW, MANY = 2_000, 20_000
TARGET = 10
SEATS = range(1, 7)
TABLE = ExportedTable("Bots", "bots", len(SEATS))


def bots_games(count: int) -> Iterator[ExportedGame]:
    """Six-handed, with a new name every tenth hand, as players come and go in a real file."""
    random, now = Random(1), datetime.now(UTC)
    for number in range(1, count + 1):
        names = (f"Player {number // 10 + (number + seat) % 6}" for seat in SEATS)
        players = [
            Player(seat, name, HoldemRules.usual_stack) for seat, name in enumerate(names, start=1)
        ]
        game = HoldemRules().next_game(players, Deck.shuffled(random), number=number, last=None)
        play_game(game, dict.fromkeys(SEATS, HoldemBot()))
        yield ExportedGame(game.record(), TABLE, number, now)


def main() -> None:
    hands = list(write_phh(bots_games(MANY)))
    with tempfile.TemporaryDirectory() as folder:
        files = {count: Path(folder, f"{count}.phhs") for count in (FEW, MANY)}
        for count, file in files.items():
            file.write_text("".join(hands[:count]))
        for flags in (["--check"], []):
            print(" ".join(["import_hands FILE", *flags]) + f", median of {REPEATS}")
            few, many = (median_cost("import_hands", str(file), *flags) for file in files.values())
            for count, cost in ((FEW, few), (MANY, many)):
                print(
                    f"  {count:6,} hands  {cost.seconds:6.2f} s  {cost.megabytes:5.1f} MB at most"
                )
            time, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
            print(f"  {time:.1f} times the time, {memory:.1f} the memory (target {TARGET} or less)")


if __name__ == "__main__":
    main()
