"""Trains the shark's strategy, or counts the starting hands' matchups, and saves the result."""

import argparse
import time
from pathlib import Path

import numpy as np

from games.bots.shark.network import STRATEGY_FILE, save
from games.bots.shark.starting_hands import MATCHUPS_FILE
from games.bots.shark.training.matchups import count_matchups
from games.bots.shark.training.self_play import HEADS_UP_HANDS, OTHER_HANDS, SelfPlay

SEED, SESSIONS = 1, 4_800
BOLDNESS = 0.3
"""Bolder wins more from plain players, and less from exploiters. `benchmarks.shark` checks both."""
_SESSIONS_BETWEEN_SAVES = 50


def main() -> None:
    parser = argparse.ArgumentParser("python -m games.bots.shark.training", description=__doc__)
    parser.add_argument("what", choices=["strategy", "matchups"])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--sessions", type=int, default=SESSIONS)
    parser.add_argument("--boldness", type=float, default=BOLDNESS, help="from 0 to 1")
    parser.add_argument("--out", type=Path, help="by default, the file that the shark plays from")
    args = parser.parse_args()
    if args.what == "matchups":
        np.save(args.out or MATCHUPS_FILE, count_matchups())
        return
    self_play = SelfPlay(args.seed)
    for session in self_play.train(args.sessions):
        if session % _SESSIONS_BETWEEN_SAVES == 0 or session == args.sessions:
            save(self_play.strategy(args.boldness), args.out or STRATEGY_FILE)
            hands = session * (HEADS_UP_HANDS + OTHER_HANDS)
            print(f"{hands:,} hands in {time.process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
