"""The referee fails on any difference that it cannot name. `make differential` plays many more."""

from tests.support.differential import AGREED, departures_in, tally
from tests.support.referee import Departure


def test_random_games_differ_from_pokerkit_only_where_it_departs_from_our_rules():
    seeds = range(400)
    counts = tally(map(departures_in, seeds))
    assert counts[AGREED] > len(seeds) / 2
    # A kind that never turns up means that the games no longer reach that edge.
    assert [kind for kind in Departure if not counts[kind]] == []


def test_an_ante_that_nobody_matches_goes_back_in_both():
    assert departures_in(77460) == set()
