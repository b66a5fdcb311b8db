"""How often a review finds a mistake in each bot's play, and the CPU that it takes.

A sound player should seldom be flagged, and a bad one often. Name files of hand histories to judge
their players too, in every hand whose cards are known.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from games.bots import bot_for
from games.bots.strategy import play_game
from games.engine import GameRecord, Player, rules_named
from games.formats.reading.files import replay_path
from games.review.mistakes import mistakes_of

HANDS = 200
BOTS = ("shark", "caller", "random")
TABLES = (("holdem", 2), ("holdem", 6), ("omaha", 6), ("classic", 3))


def played(bot: str, variant: str, n_players: int, n_hands: int) -> Iterator[GameRecord]:
    """The bot has seat 1, among sharks. Every hand starts with fresh stacks."""
    rules, random = rules_named(variant), Random(1)
    seats = range(1, n_players + 1)
    bots = {seat: bot_for(rules, name=bot if seat == 1 else "shark") for seat in seats}
    for each in bots.values():
        each.random.seed(random.random())
    setup = None
    for _ in range(n_hands):
        players = [Player(seat, f"Player {seat}", rules.usual_stack) for seat in seats]
        game = rules.next_game(players, rules.shuffled_deck(random), number=1, last=setup)
        play_game(game, bots)
        setup = game.setup
        yield game.record()


def report(label: str, hands: Iterable[tuple[GameRecord, int]]) -> None:
    n_hands, flagged, blinds, seconds = 0, 0, 0.0, 0.0
    for game, seat in hands:
        start = time.process_time()
        found = mistakes_of(game, seat)
        seconds += time.process_time() - start
        n_hands, flagged = n_hands + 1, flagged + bool(found)
        blinds += sum(each.cost for each in found) / (game.rules.stakes.big_blind or 1)
    print(
        f"{label:28} {n_hands:5,} hands {flagged / n_hands:6.1%} with a mistake"
        f" {100 * blinds / n_hands:6.0f} blinds and {100 * seconds / n_hands:.1f} s for 100"
    )


def known_hands(path: Path) -> Iterator[tuple[GameRecord, int]]:
    for game in filter(None, (replay.record for replay in replay_path(path))):
        yield from ((game, player.seat) for player in game.players if player.hand)


def main() -> None:
    for name in sys.argv[1:]:
        report(Path(name).name, known_hands(Path(name)))
    for variant, n_players in () if sys.argv[1:] else TABLES:
        for bot in BOTS:
            hands = ((game, 1) for game in played(bot, variant, n_players, HANDS))
            report(f"{bot}, {variant} for {n_players}", hands)


if __name__ == "__main__":
    main()
