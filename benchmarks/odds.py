"""Ranking in bulk beside phevaluator, and an exact figure before the flop beside eval7."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, starmap
from math import comb, isclose

import eval7
import numpy as np
from phevaluator._pheval import evaluate_7cards, evaluate_plo4_cards

from games.engine import ALL_CARDS, HoldemRules, OmahaRules, Rules, parse_cards
from games.odds import equity, patterns, rankings, strengths, tables

HANDS = 500_000
REPEATS = 7
HERO, VILLAIN = "Ah Kh", "Qs Qd"
BOARDS = comb(48, 5)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def forget_tables() -> None:
    """Leaves every lookup table still to be built, as in a new process."""
    for module in (patterns, tables, rankings):
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()


def cold_seconds(work: Callable[[], object]) -> float:
    forget_tables()
    return seconds(work)


def medians(repeats: int, ours: Callable[[], object], *theirs: Callable[[], object]) -> list[float]:
    """Ours cold, ours warm, then theirs. In turns, so that a busy moment falls on all."""
    runs = [(cold_seconds(ours), seconds(ours), *map(seconds, theirs)) for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def compare_ranking(rules: Rules, their_function: Callable[..., int], target: int) -> None:
    decks = np.tile(np.arange(len(ALL_CARDS), dtype=np.uint8), (HANDS, 1))
    hands = np.random.default_rng(1).permuted(decks, axis=1)[:, : rules.hole_cards + 5]
    ours = partial(strengths, hands.astype(np.int64), rules=rules)
    # phevaluator numbers cards as we do, and takes the board first. Its C function gets
    # ready-made tuples, from a loop in C.
    their_hands = list(map(tuple, hands[:, ::-1].tolist()))

    def theirs() -> list[int]:
        return list(starmap(their_function, their_hands))

    our_places = np.unique_inverse(ours()).inverse_indices
    their_places = np.unique_inverse(np.negative(theirs())).inverse_indices
    if not np.array_equal(our_places, their_places):
        raise SystemExit("phevaluator orders the hands differently")

    times = medians(REPEATS, ours, theirs)
    cold, warm, peer = (total / HANDS * 1e9 for total in times)
    print(
        f"Ranking {HANDS:,} seeded {rules.label} hands, median CPU of {REPEATS}; the orders agree"
    )
    print(f"  phevaluator's C  {peer:6.1f} ns a hand")
    print(f"  Pokersite, cold  {cold:6.1f} ns a hand  {peer / cold:5.1f} times as fast")
    print(f"  Pokersite, warm  {warm:6.1f} ns a hand  {peer / warm:5.1f} times (target {target})")


def eval7_equity() -> float:
    """eval7's exact function deals no cards: it needs a whole board, so it gets each in turn."""
    hero, villain = (tuple(map(eval7.Card, text.split())) for text in (HERO, VILLAIN))
    deck = [card for card in eval7.Deck().cards if card not in hero + villain]
    on_board = partial(eval7.py_hand_vs_range_exact, hero, [(villain, 1.0)])
    return float(sum(map(on_board, combinations(deck, 5)))) / BOARDS


def compare_equity() -> None:
    ours = partial(equity, [parse_cards(HERO), parse_cards(VILLAIN)])
    share, their_share = ours()[0], eval7_equity()
    if not isclose(share, their_share, rel_tol=1e-12):
        raise SystemExit(f"eval7 finds {their_share}, and Pokersite {share}")

    cold, warm, peer = (total * 1e3 for total in medians(3, ours, eval7_equity))
    print(f"{HERO} against {VILLAIN} on {BOARDS:,} boards, median of 3; both find {share:.6%}")
    print(f"  eval7, called for each board  {peer:7.1f} ms")
    print(f"  Pokersite, cold               {cold:7.1f} ms  {peer / cold:5.0f} times as fast")
    print(f"  Pokersite, warm               {warm:7.1f} ms  {peer / warm:5.0f} times")


def main() -> None:
    compare_ranking(HoldemRules(), evaluate_7cards, target=4)
    compare_ranking(OmahaRules(), evaluate_plo4_cards, target=3)
    compare_equity()


if __name__ == "__main__":
    main()
