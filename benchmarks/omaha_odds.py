"""Exact heads-up Omaha equity before the flop, beside phevaluator on every board. In CPU time."""

import statistics
import subprocess
import sys
import time
from functools import partial
from itertools import combinations
from math import comb, isclose

from phevaluator._pheval import evaluate_plo4_cards

from games.engine import ALL_CARDS, OmahaRules, parse_cards

HERO, VILLAIN = "As Ah Ks Qh", "Jc Tc 9d 8d"  # each suit can make a flush, which is our worst case
BOARDS = comb(44, 5)
REPEATS = 5
TARGET_SECONDS = 1


def ours() -> tuple[float, float, float]:
    """The equity, and its cold and warm seconds. Cold includes importing NumPy."""
    hands, start = [parse_cards(HERO), parse_cards(VILLAIN)], time.process_time()
    from games.odds import equity

    ask = partial(equity, hands, rules=OmahaRules())
    share, cold = ask()[0], time.process_time()
    ask()
    return share, cold - start, time.process_time() - cold


def ours_in_a_new_process() -> list[float]:
    code = "from benchmarks.omaha_odds import ours; print(*ours())"
    return list(map(float, subprocess.check_output([sys.executable, "-c", code]).split()))


def theirs() -> tuple[float, float]:
    """phevaluator ranks one hand on one board, so its C function gets each board in turn."""
    hero, villain = ([card.index for card in parse_cards(text)] for text in (HERO, VILLAIN))
    deck = [card.index for card in ALL_CARDS if card.index not in hero + villain]
    start, halves = time.process_time(), 0
    for board in combinations(deck, 5):
        own, other = evaluate_plo4_cards(*board, *hero), evaluate_plo4_cards(*board, *villain)
        halves += (own < other) + (own <= other)
    return halves / (2 * BOARDS), time.process_time() - start


def main() -> None:
    runs = [(*ours_in_a_new_process(), *theirs()) for _ in range(REPEATS)]
    share, cold, warm, their_share, peer = map(statistics.median, zip(*runs, strict=True))
    if not isclose(share, their_share, rel_tol=1e-12):
        raise SystemExit(f"phevaluator finds {their_share}, and Pokersite {share}")
    print(
        f"{HERO} against {VILLAIN} on {BOARDS:,} boards, median of {REPEATS}; both find {share:.6%}"
    )
    print(f"  phevaluator, called for each board  {peer * 1e3:7.1f} ms")
    print(f"  Pokersite, in a new process         {cold * 1e3:7.1f} ms (target {TARGET_SECONDS} s)")
    print(f"  Pokersite, warm                     {warm * 1e3:7.1f} ms")


if __name__ == "__main__":
    main()
