"""Two full ranges on a flop, beside eval7, in CPU time.

eval7 counts exactly only for one hand on a whole board, and would need minutes for them
all, so its time is scaled up from a few hands. Its quick way, which samples, is shown too.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import isclose

import eval7
import numpy as np

from benchmarks.odds import forget_tables
from games.engine import parse_cards
from games.odds import ANY_TWO, combo_equities, combo_index, range_equity

FLOP = "Ah 7h 2c"
TARGET_SECONDS = 0.5
REPEATS = 5
EXACT_HANDS = 12
SAMPLES_A_HAND = 1_000

BOARD = [eval7.Card(name) for name in FLOP.split()]
DECK = [card for card in eval7.Deck().cards if card not in BOARD]
EVERY_HAND = [(hand, 1.0) for hand in combinations(DECK, 2)]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def ours_cold() -> None:
    forget_tables()
    ours()


def ours() -> None:
    range_equity([ANY_TWO, ANY_TWO], parse_cards(FLOP))


def row_of(hand: tuple[eval7.Card, eval7.Card]) -> int:
    return combo_index(parse_cards(" ".join(map(str, hand))))


def eval7_exact(hand: tuple[eval7.Card, eval7.Card]) -> float:
    draws = combinations([card for card in DECK if card not in hand], 2)
    on_board = partial(eval7.py_hand_vs_range_exact, hand, EVERY_HAND)
    return statistics.fmean(on_board([*BOARD, *draw]) for draw in draws)


def main() -> None:
    equities = combo_equities(ANY_TWO, parse_cards(FLOP))
    start = time.process_time()
    for hand, _ in EVERY_HAND[:: len(EVERY_HAND) // EXACT_HANDS]:
        if not isclose(theirs := eval7_exact(hand), equities[row_of(hand)], rel_tol=1e-6):
            raise SystemExit(f"for {hand}, eval7 finds {theirs}, and we {equities[row_of(hand)]}")
    exact = (time.process_time() - start) * len(EVERY_HAND) / EXACT_HANDS

    sample = partial(eval7.py_all_hands_vs_range, EVERY_HAND, EVERY_HAND, BOARD, SAMPLES_A_HAND)
    misses = [share - equities[row_of(hand)] for hand, share in sample().items()]
    runs = [
        (cpu_seconds(ours_cold), cpu_seconds(ours), cpu_seconds(sample)) for _ in range(REPEATS)
    ]
    cold, warm, sampled = map(statistics.median, zip(*runs, strict=True))

    print(f"Every hand against every hand on {FLOP}, median of {REPEATS}")
    print(f"  eval7, exact      {exact:6.2f} s, scaled from {EXACT_HANDS} hands, which agree")
    print(f"  eval7, sampling   {sampled:6.2f} s, off by {np.abs(misses).mean():.1%} for each hand")
    print(f"  Pokersite, cold   {cold:6.2f} s, exact (target {TARGET_SECONDS})")
    print(f"  Pokersite, warm   {warm:6.2f} s, exact")


if __name__ == "__main__":
    main()
