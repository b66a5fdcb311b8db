import numpy as np
import pytest

from games.bots import View
from games.bots.shark import HoldemShark, starting_hands
from games.bots.shark.starting_hands import EXAMPLES, NAMES
from games.engine import ALL_CARDS
from games.odds import CLASSES, COMBOS, equity
from tests.support import holdem
from tests.support.holdem import ALL_IN, CALL, FOLD

BLINDS = (10, 20)
HANDS = [tuple(ALL_CARDS[index] for index in combo) for combo in COMBOS]


def choices(game):
    """What the shark does on this turn with each starting hand."""
    view = View.of(game)
    return [HoldemShark().act(view._replace(cards=HANDS[combo])) for combo in EXAMPLES]


def pushes_and_calls(money, **antes):
    game = holdem.deal(money, blinds=BLINDS, **antes)
    holdem.play(game, *[FOLD] * (len(money) - 2))
    all_in, opening = game.to_act.bet + game.to_act.money, choices(game)
    assert {(each.kind, each.amount) for each in opening} == {("raise", all_in), (FOLD, 0)}
    holdem.play(game, ALL_IN)
    calls = [each.kind == CALL for each in choices(game)]
    return np.array([each.kind != FOLD for each in opening]), np.array(calls)


def exploitability(pushes, calls, stack, antes=0):
    """In big blinds per 100 hands: what the best answers to both ranges gain, added together.

    The equilibrium's value lies between the two, so neither seat is further from it than this.
    """
    deals = starting_hands.deals()
    showdown = starting_hands.equities() * (2 * stack + antes) - stack
    if_called, if_not = deals * showdown, deals * (1 + antes)
    if_folded = -0.5 * deals.sum(axis=1)
    best_pusher = np.maximum(if_called @ calls + if_not @ ~calls, if_folded).sum()
    best_caller = np.minimum(pushes @ if_called, pushes @ if_not).sum() + if_folded @ ~pushes
    return 100 * (best_pusher - best_caller)


@pytest.mark.parametrize("stack", [2, 3, 4.5, 6, 7.35, 8, 9, 10])
def test_it_is_within_a_tenth_of_a_big_blind_per_100_of_the_equilibrium(stack):
    pushes, calls = pushes_and_calls({1: round(20 * stack), 2: 2000})
    assert 0 <= exploitability(pushes, calls, stack) < 0.1


def test_the_measure_sees_a_player_who_is_a_little_too_tight():
    pushes, calls = pushes_and_calls({1: 200, 2: 200})
    assert exploitability(pushes & (starting_hands.best(0.4) > 0), calls, 10) > 1


def test_at_ten_big_blinds_it_has_the_well_known_ranges():
    shares = [starting_hands.WAYS @ each / 1326 for each in pushes_and_calls({1: 200, 2: 200})]
    assert shares == pytest.approx([0.58, 0.37], abs=0.01)


@pytest.mark.parametrize("seats", [2, 6])
def test_antes_count_and_so_do_the_blinds_of_a_full_table(seats):
    pushes, calls = pushes_and_calls(dict.fromkeys(range(1, seats + 1), 163), ante=3)
    assert 0 <= exploitability(pushes, calls, 8, antes=seats * 3 / 20) < 0.1


@pytest.mark.parametrize("names", ["AA KK", "AKs QQ", "72o 22", "JTs J9s", "A2o KQs"])
def test_the_stored_matchups_are_the_average_over_every_two_combinations(names):
    first, second = names.split()
    pairs = [(HANDS[a], HANDS[b]) for a in CLASSES[first] for b in CLASSES[second]]
    shares = [equity(pair)[0] for pair in pairs if len({*pair[0], *pair[1]}) == 4]
    at = NAMES.index(first), NAMES.index(second)
    assert starting_hands.equities()[at] == pytest.approx(np.mean(shares), abs=1e-6)
    assert starting_hands.deals()[at] == pytest.approx(len(shares) / (1326 * 1225))
