"""What the shark wins from the other bots, and what the best exploiter found wins from it."""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

import numpy as np

from benchmarks.shark.exploiters import STYLES, Exploiter
from benchmarks.shark.first_shark import FirstShark
from benchmarks.shark.search import Search
from games.bots import Action, Strategy, View, bot_for, play_game
from games.bots.shark import HoldemShark
from games.engine import HoldemRules, Player, Rules, rules_named
from games.review.all_ins import all_in_of

SEED = 2026
HOLDEM = HoldemRules()
VARIANTS = ("omaha", "omaha5", "omaha_hi_lo", "short_deck")
DEALS = {
    "first_shark": (1_000, 1_000, 1_000),
    "standard": (12_000, 3_000, 1_500),
    "rock": (1_000, 1_000, 1_000),
    "fox": (1_500, 1_500, 200),
    **dict.fromkeys(["caller", "random", "maniac", "dreamer"], (600, 600, 200)),
}
"""Heads-up at 100 big blinds, heads-up at 20, and six-handed. A closer match needs more."""
STARTS, GENERATIONS = 3, 100
"""The search improves this many of the styles: those that do best as they are."""


class TimedShark(HoldemShark):
    def __init__(self) -> None:
        self.seconds, self.decisions = 0.0, 0

    def act(self, view: View) -> Action:
        start = time.process_time()
        action = super().act(view)
        self.seconds += time.process_time() - start
        self.decisions += 1
        return action


def match(
    label: str, rivals: Sequence[Strategy], deals: int, stack: int = 100, rules: Rules = HOLDEM
) -> None:
    """Each deal is played with the shark in each seat. No bot learns, so deals are independent.

    An all-in counts at its equity, which leaves the mean alone and narrows the interval.
    """
    shark, random = TimedShark(), Random(f"{SEED} {label} {stack}")
    bots, big_blind = [shark, *rivals], rules.stakes.big_blind
    for bot in bots:
        bot.random = random
    seats, won = range(1, len(bots) + 1), np.zeros(deals)
    for deal in range(deals):
        deck = rules.shuffled_deck(random)
        for own in seats:
            players = [Player(seat, str(seat), stack * big_blind) for seat in seats]
            game = rules.next_game(players, deck.again(), number=1, last=None)
            play_game(game, {seat: bots[seat - own] for seat in seats})
            all_in = all_in_of(game.record())
            money = game.players[own - 1].money - (all_in.luck.get(own, 0) if all_in else 0)
            won[deal] += 100 * (money / big_blind - stack) / len(bots)
    print(
        f"  {label:34} {stack:3} bb  {deals:6,} deals  {won.mean():+7.1f} ± "
        f"{1.96 * won.std(ddof=1) / deals**0.5:5.1f} bb/100"
        f"  {1000 * shark.seconds / shark.decisions:.1f} ms of CPU a decision"
    )


def against_rival(name: str) -> None:
    rival = FirstShark() if name == "first_shark" else bot_for(HOLDEM, name=name)
    deep, short, six_handed = DEALS[name]
    match(name, [rival], deep)
    match(name, [rival], short, stack=20)
    match(f"five of {name}", [rival] * 5, six_handed)


def in_variants() -> None:
    for rules in map(rules_named, VARIANTS):
        for name, deals in (("standard", 1_000), ("caller", 200)):
            match(f"{name}, {rules.name}", [bot_for(rules, name=name)], deals, rules=rules)


def against_exploiters() -> None:
    search = Search(SEED)
    scores = {name: search.score(knobs, 10) for name, knobs in STYLES.items()}
    found = {}
    for name in sorted(scores, key=scores.__getitem__)[-STARTS:]:
        found[f"{name}, tuned"] = knobs = search.improved(STYLES[name], GENERATIONS)
        scores[f"{name}, tuned"] = search.score(knobs, 30)
    print("  At the search's own tables:")
    for name, score in scores.items():
        print(f"    {name:32} {-score:+7.1f} bb/100")
    best = max(scores, key=scores.__getitem__)
    match(best, [Exploiter((STYLES | found)[best])], 20_000)


def main() -> None:
    parts: dict[str, Callable[[], None]] = {name: partial(against_rival, name) for name in DEALS}
    parts |= {"variants": in_variants, "exploiters": against_exploiters}
    parser = argparse.ArgumentParser("python -m benchmarks.shark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    names = parser.parse_args().only
    print("The shark's winnings, with 95% intervals")
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
