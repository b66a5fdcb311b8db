"""Many seeded games under the referee. `make differential` runs this."""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool
from random import Random

from tests.support.holdem import HOLDEM
from tests.support.random_holdem import EVERY_GAME, random_deal, random_style
from tests.support.referee import Departure, Referee

AGREED = "agreed wholly"


def departures_in(seed, rules=HOLDEM):
    random = Random(seed)
    deal = random_deal(random, rules)
    try:
        return Referee(deal).play(random_style(random))
    except Exception as error:
        error.add_note(f"in the game of seed {seed}: {deal}")
        raise


def tally(games):
    """How many of these games had each departure, and how many had none."""
    return Counter(kind for departures in games for kind in departures or [AGREED])


def main():
    parser = argparse.ArgumentParser(description="Compare random games with PokerKit's.")
    parser.add_argument("--games", type=int, default=20_000, help="of each variant and structure")
    parser.add_argument("--jobs", type=int, default=0, help="processes; 0 is one for each core")
    parser.add_argument("--only", default="", help="such as omaha5, or 'holdem pot_limit'")
    options = parser.parse_args()

    totals = Counter()
    print(f"{options.games:,} seeded games of each kind beside PokerKit")
    with Pool(options.jobs or None) as pool:
        for name, rules in EVERY_GAME.items():
            if options.only in name:
                play = partial(departures_in, rules=rules)
                counts = tally(pool.imap_unordered(play, range(options.games), chunksize=100))
                print(f"{counts[AGREED]:9,}  {AGREED} in {name}", flush=True)
                totals += counts
    print("No difference is unexplained. Games in which PokerKit departed from our rules:")
    for kind in Departure:
        print(f"{totals[kind]:9,}  {kind}")


if __name__ == "__main__":
    main()
