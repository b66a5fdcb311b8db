from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from games.bots import View
from games.bots.view import CHANCE_SAMPLES
from games.engine import ALL_CARDS, CardError, evaluate, parse_cards
from games.odds import estimate
from tests.support.scenario import FOLD, action, deal

STANDARD_ERROR = 0.5 / CHANCE_SAMPLES**0.5


def view_of(cards, board=()):
    return View.of(deal("AhAd", "KhKd"))._replace(cards=tuple(cards), board=tuple(board))


def exact_chance(cards, board):
    """By the engine, over every card to come and every hand that one opponent can hold."""
    unseen = [card for card in ALL_CARDS if card not in (*cards, *board)]
    if len(board) < 5:
        return fmean(exact_chance(cards, (*board, card)) for card in unseen)
    own = evaluate((*cards, *board)).strength
    rivals = [evaluate((*hand, *board)).strength for hand in combinations(unseen, 2)]
    return fmean(((own > rival) + (own >= rival)) / 2 for rival in rivals)


@pytest.mark.parametrize(("on_board", "deals"), [(5, 40), (4, 3)])
def test_it_is_within_its_stated_error_of_the_exact_figure(on_board, deals):
    random, errors = Random(on_board), []
    for _ in range(deals):
        dealt = random.sample(ALL_CARDS, 2 + on_board)
        errors.append(view_of(dealt[:2], dealt[2:]).chance() - exact_chance(dealt[:2], dealt[2:]))
    assert max(map(abs, errors)) < 4 * STANDARD_ERROR
    assert fmean(error**2 for error in errors) ** 0.5 < 1.5 * STANDARD_ERROR


@pytest.mark.parametrize("opponents", [1, 2, 9, 22])
@pytest.mark.parametrize("hand", ["AhAd", "7c2d", "JsTs"])
def test_before_the_flop_it_agrees_with_the_full_estimate(hand, opponents):
    cards = parse_cards(hand)
    (full,) = estimate([cards], strangers=opponents)
    assert view_of(cards).chance(opponents) == pytest.approx(full, abs=4 * STANDARD_ERROR)


def test_certainties_are_exact():
    assert view_of(parse_cards("AsKs"), parse_cards("QsJsTs")).chance(22) == 1
    assert view_of(parse_cards("2c3d"), parse_cards("AsKsQsJsTs")).chance(22) == 1 / 23


def test_it_counts_the_opponents_still_in_and_never_changes_its_mind():
    game = deal("AhAd", "KhKd", "QhQd")
    first = View.of(game)
    assert first.chance() == first.chance(2) < first.chance(1) == first.chance(1)
    game.act(action(FOLD))
    assert View.of(game).chance() == View.of(game).chance(1)
    game.act(action(FOLD))
    assert View.of(game).chance() == 1


@pytest.mark.parametrize("count", [0, -1, 23, 1.5, "2"])
def test_a_bad_count_is_named(count):
    with pytest.raises(CardError, match=f"takes 1 to 22 opponents, not {count!r}"):
        view_of(parse_cards("AhAd")).chance(count)
