"""Unless a test says otherwise, the blinds are $3 and $6."""

import pytest

from games.engine import (
    Action,
    ActionKind,
    HoldemRules,
    IllegalActionError,
    PokerError,
    Positions,
    Stakes,
)
from tests.support.holdem import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    action,
    call_down,
    deal,
    forced_bets,
    limits,
    money,
    on_the_flop,
    play,
    play_round,
    price,
    step,
)

THREE = {4: 100, 7: 100, 2: 100}
FIVE = {8: 100, 9: 100, 1: 100, 3: 100, 6: 100}


def refusal(game, attempt):
    before = game.record()
    with pytest.raises(IllegalActionError) as refused:
        game.act(attempt if isinstance(attempt, Action) else action(game, attempt))
    assert game.record() == before
    return str(refused.value)


def test_the_first_turn_is_left_of_the_big_blind_and_later_left_of_the_button():
    game = deal(FIVE)
    assert forced_bets(game) == [(8, "small_blind", 3), (9, "big_blind", 6)]
    assert play(game, CALL, FOLD, CALL, CALL, CHECK) == [1, 3, 6, 8, 9]
    for cards in (3, 4, 5):
        step(game)
        assert (len(game.board), play(game, *[CHECK] * 4)) == (cards, [8, 9, 1, 6])


@pytest.mark.parametrize("blinds", [(3, 6), (6, 6)])
@pytest.mark.parametrize(("big_blind", "button"), [(2, 9), (9, 2)])
def test_heads_up_the_button_is_first_before_the_flop_and_last_after(big_blind, button, blinds):
    game = deal({big_blind: 80, button: 80}, blinds=blinds)
    assert forced_bets(game) == [(button, "small_blind", blinds[0]), (big_blind, "big_blind", 6)]
    assert play(game, 12, CALL) == [button, big_blind]
    for _ in range(3):
        step(game)
        assert play(game, CHECK, CHECK) == [big_blind, button]


@pytest.mark.parametrize(
    ("players", "before"),
    [({5: 100, 3: 100}, [CALL]), (THREE, [CALL, FOLD]), (FIVE, [FOLD, FOLD, FOLD, CALL])],
)
def test_the_big_blind_has_the_option_and_the_flop_waits_for_it(players, before):
    game = deal(players)
    play(game, *before)
    assert game.legal_actions() == {"fold": {}, "check": {}, "raise": {"min": 12, "max": 100}}
    with pytest.raises(IllegalActionError, match=f"{game.setup.positions.big_blind} has yet to"):
        game.advance()


def test_the_board_waits_for_every_answer_to_an_all_in():
    game = deal({4: 40, 7: 100, 2: 100})
    play(game, 15, ALL_IN, FOLD)
    with pytest.raises(IllegalActionError, match="Player 2 has yet to act"):
        game.advance()
    assert (game.board, game.legal_actions()) == ((), {"fold": {}, "call": {"amount": 25}})


def test_with_a_dead_small_blind_the_big_blind_is_first_after_the_flop():
    game = deal({6: 50, 8: 50, 2: 50}, at=Positions(button=2, small_blind=4, big_blind=6))
    assert forced_bets(game) == [(6, "big_blind", 6)]
    assert play(game, CALL, CALL, CHECK) == [8, 2, 6]
    step(game)
    assert (game.to_act.seat, game.pot) == (6, 18)


def test_with_a_dead_button_the_player_before_it_is_last():
    game = on_the_flop({5: 50, 6: 50, 2: 50}, at=Positions(button=3, small_blind=5, big_blind=6))
    assert play(game, CHECK, CHECK, CHECK) == [5, 6, 2]


def test_a_latecomers_post_is_a_live_bet_that_leaves_the_order_alone():
    game = deal(FIVE, posting=[3])
    assert play(game, CALL) == [1]
    assert game.legal_actions() == {"fold": {}, "check": {}, "raise": {"min": 12, "max": 100}}


def test_the_least_bet_is_the_big_blind_whatever_was_raised_before():
    game = deal(THREE)
    play_round(game, 40, CALL, CALL)
    assert game.legal_actions() == {"fold": {}, "check": {}, "bet": {"min": 6, "max": 60}}


def test_the_least_raise_is_the_last_raise_again_and_not_double_the_bet():
    game = deal(FIVE)
    for total, least_next in [(17, 28), (28, 39), (45, 62), (62, 79)]:
        play(game, total)
        assert limits(game) == (least_next, 100)
        assert refusal(game, least_next - 1).endswith(f"the minimum raise is to ${least_next}")


def test_all_in_for_less_is_allowed_as_a_bet_a_raise_or_a_call():
    game = on_the_flop({1: 4, 3: 7, 5: 2, 8: 90, 9: 90})
    assert limits(game) == (4, 4)
    play(game, 4)
    assert limits(game) == (7, 7)
    play(game, 7)
    assert game.legal_actions() == {"fold": {}, "call": {"amount": 2}}
    play(game, CALL)
    assert (price(game), limits(game)) == (7, (13, 90))


def test_a_player_yet_to_act_may_raise_a_short_all_in_by_the_last_full_bet():
    game = on_the_flop({2: 200, 4: 33, 8: 200})
    play(game, 24, ALL_IN)
    assert limits(game) == (57, 200)
    play(game, 57)
    assert limits(game) == (81, 200)


@pytest.mark.parametrize(("all_in", "expected"), [(25, None), (47, None), (48, (72, 200))])
def test_only_a_full_all_in_reopens_the_betting_to_the_bettor_and_the_callers(all_in, expected):
    game = on_the_flop({2: 200, 3: 200, 6: all_in, 8: 200})
    play(game, 24, CALL, ALL_IN, CALL)
    for _ in ("the bettor", "the caller"):
        assert (price(game), limits(game)) == (all_in - 24, expected)
        play(game, CALL)


@pytest.mark.parametrize(
    ("all_ins", "expected"),
    [
        ([27, 39], None),
        ([27, 40], (60, 300)),
        ([25, 31, 39], None),
        ([25, 31, 40], (60, 300)),
        ([30, 41, 43], (63, 300)),
    ],
)
def test_short_all_ins_reopen_the_betting_once_they_add_up_to_a_raise(all_ins, expected):
    game = on_the_flop({1: 300, **dict(enumerate(all_ins, start=3)), 9: 300})
    play(game, 20, *all_ins, CALL)
    assert (game.to_act.seat, limits(game)) == (1, expected)


def test_short_all_ins_add_up_for_each_player_from_their_own_last_turn():
    game = on_the_flop({1: 300, 2: 32, 4: 300, 6: 41, 7: 300})
    play(game, 20, ALL_IN, CALL, ALL_IN, CALL)
    assert limits(game) == (61, 300)
    play(game, CALL)
    assert (game.to_act.seat, price(game), limits(game)) == (4, 9, None)


def test_an_all_in_below_the_least_bet_does_not_reopen_it_to_one_who_checked():
    game = on_the_flop({3: 90, 5: 5, 6: 90})
    play(game, CHECK, ALL_IN, CALL)
    assert game.legal_actions() == {"fold": {}, "call": {"amount": 5}}


def test_a_short_all_in_leaves_the_big_blind_its_option_but_not_a_caller():
    game = deal({1: 100, 3: 100, 5: 100, 7: 9})
    play(game, CALL, ALL_IN, FOLD)
    assert limits(game) == (15, 100)
    play(game, CALL)
    assert game.legal_actions() == {"fold": {}, "call": {"amount": 3}}


@pytest.mark.parametrize("short", [1, 3, 5])
def test_a_short_big_blind_has_no_turn_and_does_not_lower_the_price(short):
    game = deal({4: 100, 7: short, 2: 100})
    assert (price(game), limits(game)) == (6, (12, 100))
    assert (play(game, CALL, CALL), game.to_act) == ([2, 4], None)
    call_down(game)
    assert money(game) == {4: 106 + short, 7: 0, 2: 94}


def test_a_player_whom_nobody_can_outbid_has_no_turn():
    game = deal({4: 5, 7: 100, 2: 100})
    play(game, FOLD, CALL)
    assert game.to_act is None


def test_an_ante_does_not_count_towards_a_call():
    game = deal(THREE, ante=2)
    assert (game.pot, price(game), limits(game)) == (15, 6, (12, 98))


def test_a_player_short_of_both_pays_the_blind_before_the_ante():
    game = deal({4: 2, 7: 7, 2: 100}, ante=2)
    blinds = [(4, "small_blind", 2), (7, "big_blind", 6)]
    assert forced_bets(game) == [*blinds, (2, "ante", 2), (7, "ante", 1)]


@pytest.mark.parametrize(("has", "ante"), [(100, 6), (8, 2)])
def test_the_big_blind_alone_pays_a_big_blind_ante_out_of_what_the_blind_leaves(has, ante):
    game = deal({4: 100, 7: has, 2: 100}, ante=6, is_big_blind_ante=True)
    assert forced_bets(game) == [(4, "small_blind", 3), (7, "big_blind", 6), (7, "ante", ante)]


def test_a_player_out_of_time_checks_if_that_is_free_and_otherwise_folds():
    game = deal(THREE)
    assert game.default_action() == Action(ActionKind.FOLD)
    play(game, CALL, CALL)
    assert game.default_action() == Action(ActionKind.CHECK)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (CHECK, "cannot check, only fold or call or raise"),
        (Action(ActionKind.BET, 40), "cannot bet, only fold or call or raise"),
        (Action(ActionKind.SHOW), "cannot show, only fold or call or raise"),
        (23, "cannot raise to $23: the minimum raise is to $24"),
        (
            101,
            "cannot raise to $101: that is more than the $97 they have left "
            "and the $3 they have bet",
        ),
        (Action(ActionKind.CALL, 15), "cannot call $15: the call is $12"),
        (Action(ActionKind.FOLD, 1), "cannot fold $1: a fold has no amount"),
    ],
)
def test_a_refusal_says_who_cannot_do_what_and_why(attempt, words):
    game = deal(THREE)
    play(game, 15)
    assert refusal(game, attempt) == f"Player 4 {words}"


@pytest.mark.parametrize(
    ("players", "before", "rule"),
    [
        ({1: 90, 5: 30, 6: 90}, [30], "a call takes their whole stack"),
        ({1: 30, 5: 90}, [30], "nobody could call any more"),
        (
            {5: 90, 6: 25, 1: 90},
            [20, 25, CALL],
            "an all-in of less than a full raise does not reopen the betting",
        ),
    ],
)
def test_a_raise_that_is_not_legal_is_refused_with_the_rule(players, before, rule):
    game = on_the_flop(players)
    play(game, *before)
    assert refusal(game, 60) == f"Player 5 cannot raise, only fold or call: {rule}"


def test_a_bet_below_the_big_blind_or_in_cents_is_refused():
    game = on_the_flop(THREE)
    assert refusal(game, 5) == "Player 4 cannot bet $5: the minimum is $6"
    assert refusal(game, 6.5) == "an amount is whole dollars, not 6.5"


def test_nobody_acts_between_rounds_or_after_the_game():
    game = deal(THREE)
    play(game, FOLD, FOLD)
    assert refusal(game, CHECK) == "it is nobody's turn"
    step(game)
    assert refusal(game, CHECK) == "the game is over"


@pytest.mark.parametrize("stakes", [(0, 0), (-1, 2), (1, 2, -1)])
def test_stakes_need_a_big_blind_and_nothing_negative(stakes):
    with pytest.raises(PokerError, match="the big blind is at least"):
        HoldemRules(Stakes(*stakes))
