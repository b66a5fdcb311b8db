"""Seven-card ranking, one hand at a time, beside treys."""

import statistics
import time
from collections.abc import Callable
from random import Random

import treys

from games.engine import ALL_CARDS, evaluate

HANDS = 50_000
REPEATS = 7
TARGET = 10


def microseconds_per_hand(rank_all: Callable[[], None]) -> float:
    start = time.perf_counter()
    rank_all()
    return (time.perf_counter() - start) / HANDS * 1e6


def main() -> None:
    random = Random(1)
    hands = [random.sample(ALL_CARDS, 7) for _ in range(HANDS)]
    # treys gets its cards converted, and its tables built, before the clock starts.
    converted = [[treys.Card.new(str(card)) for card in hand] for hand in hands]
    their_hands = [(hand[:2], hand[2:]) for hand in converted]
    their_evaluate = treys.Evaluator().evaluate

    def ours() -> None:
        for hand in hands:
            evaluate(hand)

    def theirs() -> None:
        for own, board in their_hands:
            their_evaluate(own, board)

    cold = microseconds_per_hand(ours)
    # In turns, so that a busy moment on the machine falls on both.
    runs = [(microseconds_per_hand(ours), microseconds_per_hand(theirs)) for _ in range(REPEATS)]
    warm, peer = (statistics.median(times) for times in zip(*runs, strict=True))

    print(f"Ranking {HANDS:,} seeded seven-card hands, median of {REPEATS}")
    print(f"  treys            {peer:6.2f} µs a hand")
    print(f"  Pokersite, cold  {cold:6.2f} µs a hand  {peer / cold:5.1f} times as fast")
    print(f"  Pokersite, warm  {warm:6.2f} µs a hand  {peer / warm:5.1f} times (target {TARGET})")


if __name__ == "__main__":
    main()
