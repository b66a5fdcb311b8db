"""The referee fails on any difference that it cannot name. `make differential` plays many more."""

import pytest

from tests.support.differential import AGREED, departures_in, tally
from tests.support.random_holdem import EVERY_GAME
from tests.support.referee import Departure

OF_OTHER_GAMES = {Departure.SMALL_POT, Departure.CAP, Departure.SHORT_FIXED_BET, Departure.HALVED}


def test_random_games_differ_from_pokerkit_only_where_it_departs_from_our_rules():
    seeds = range(400)
    counts = tally(map(departures_in, seeds))
    assert counts[AGREED] > len(seeds) / 2
    # A kind that never turns up means that the games no longer reach that edge.
    assert {kind for kind in Departure if not counts[kind]} == OF_OTHER_GAMES


@pytest.mark.parametrize("name", EVERY_GAME)
@pytest.mark.parametrize("n_games", [16, pytest.param(200, marks=pytest.mark.exhaustive)])
def test_so_does_each_variant_under_each_structure(name, n_games):
    counts = tally(departures_in(seed, EVERY_GAME[name]) for seed in range(n_games))
    assert counts[AGREED] > n_games / 4
    assert bool(counts[Departure.SMALL_POT]) == name.endswith("pot_limit")
    assert bool(counts[Departure.CAP]) == name.endswith("fixed_limit")


def test_an_ante_that_nobody_matches_goes_back_in_both():
    assert departures_in(77460) == set()
