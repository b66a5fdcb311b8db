"""Many seeded games under the referee. `make differential` runs this."""

import argparse
from collections import Counter
from multiprocessing import Pool
from random import Random

from tests.support.random_holdem import random_deal, random_style
from tests.support.referee import Departure, Referee

AGREED = "agreed wholly"


def departures_in(seed):
    random = Random(seed)
    deal = random_deal(random)
    try:
        return Referee(deal).play(random_style(random))
    except Exception as error:
        error.add_note(f"in the game of seed {seed}: {deal}")
        raise


def tally(games):
    """How many of these games had each departure, and how many had none."""
    return Counter(kind for departures in games for kind in departures or [AGREED])


def main():
    parser = argparse.ArgumentParser(description="Compare Hold'em games with PokerKit's.")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--jobs", type=int, default=0, help="processes; 0 is one for each core")
    options = parser.parse_args()

    seeds = range(options.games)
    if options.jobs == 1:
        counts = tally(map(departures_in, seeds))
    else:
        with Pool(options.jobs or None) as pool:
            counts = tally(pool.imap_unordered(departures_in, seeds, chunksize=100))

    print(f"{options.games:,} seeded games beside PokerKit, with no unexplained difference")
    print(f"{counts[AGREED]:9,}  {AGREED}")
    print("Games in which PokerKit departed from our rules (a game can count more than once)")
    for kind in Departure:
        print(f"{counts[kind]:9,}  {kind}")


if __name__ == "__main__":
    main()
