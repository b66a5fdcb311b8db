"""The `pokersite` program, whose live tables deal the same cards on every run.

A hand's deck follows from its number alone, so a test that shares a server gets the same cards
whichever tests ran before it. Set TEST_SEED to try other cards.
"""

import os
from random import Random

from django.db.backends.signals import connection_created

from pokersite import cli

SEED = os.environ.get("TEST_SEED", "")


def seed_the_dealer(**_):
    """The services can be imported only once the program has set Django up."""
    from games.live.dealer import tournaments
    from games.services.play import dealing, steps
    from games.services.tournaments import director
    from games.services.tournaments.floor import lock_floor

    def deal(state, now, random):
        return dealing.deal(state, now, random or Random(f"{SEED}{state.row.game_number}"))

    def lock_seeded_floor(tournament_id, now, load, _, **options):
        return lock_floor(tournament_id, now, load, Random(SEED), **options)

    steps.deal = director.deal = deal
    tournaments.lock_floor = lock_seeded_floor


def main():
    connection_created.connect(seed_the_dealer)
    cli.main()
