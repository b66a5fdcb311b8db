import numpy as np
import pytest

from games.bots.shark.ranges import equity_against, ranges_of
from games.odds import ANY_TWO, Range, combo_equities, combo_index, parse_range
from tests.support import holdem
from tests.support.holdem import CALL, CHECK, FOLD

DEEP = {1: 600, 2: 600}
SIX = dict.fromkeys(range(1, 7), 600)


def share(weights, hands):
    return weights @ (parse_range(hands).weights > 0)


def test_only_those_still_in_have_a_range_and_it_has_none_of_the_cards_in_view():
    game = holdem.deal(SIX)
    holdem.play_round(game, 18, FOLD, CALL, FOLD, FOLD, CALL)
    view = game.view()
    ranges, is_unseen = ranges_of(view), ANY_TWO.without(view.cards + view.board).weights > 0
    assert list(ranges) == [3, 5]
    for weights in ranges.values():
        assert weights.sum() == pytest.approx(1)
        assert np.array_equal(weights > 0, is_unseen)


def test_a_raise_from_early_means_more_than_one_from_the_button_and_nothing_is_known_of_the_rest():
    def strong_share(folds):
        game = holdem.deal(SIX, hands=["7c2d", *holdem.BEST_FIRST[:5]])
        holdem.play(game, *[FOLD] * folds, 18, *[FOLD] * (3 - folds))
        ranges = ranges_of(game.view())
        assert share(ranges[2], "AA") == pytest.approx(6 / 1225)
        return share(ranges[3 + folds], "88+, ATs+, AJo+, KQ")

    assert strong_share(0) > 1.5 * strong_share(3)


def test_three_large_bets_mean_better_hands_than_three_checks():
    def equity_of_second_pair(bets):
        game = holdem.on_the_flop(DEEP, hands=["9d3d", "2s3s"])
        for _ in range(2):
            holdem.play_round(game, CHECK, *[game.pot, CALL] if bets else [CHECK])
        view = game.view()
        return equity_against(view, ranges_of(view))

    assert equity_of_second_pair(bets=True) < equity_of_second_pair(bets=False) - 0.2


def test_a_stack_too_large_for_a_float_changes_nothing():
    def after_a_raise(money):
        game = holdem.deal({1: money, 2: money})
        holdem.play(game, 15)
        return ranges_of(game.view())[2]

    assert after_a_raise(10**17) == pytest.approx(after_a_raise(10**5), rel=1e-4)


@pytest.mark.parametrize(("rounds", "error"), [(1, 0.08), (2, 0.005), (3, 1e-9)])
def test_its_quick_equity_is_near_the_exact_one(rounds, error):
    game = holdem.deal(DEEP, hands=["AhTh", "2s3s"], board="Kh 9h 4c Td 2c")
    for _ in range(rounds):
        holdem.call_round(game)
    view = game.view()
    theirs = parse_range("99+, AK, KQ, QJs, 87s").without(view.cards + view.board).weights
    exact = combo_equities(Range(theirs), view.board)[combo_index(view.cards)]
    assert equity_against(view, {2: theirs / theirs.sum()}) == pytest.approx(exact, abs=error)
