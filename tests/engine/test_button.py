from dataclasses import astuple
from random import Random

import pytest

from games.engine import (
    Deck,
    HoldemRules,
    Latecomers,
    Level,
    PokerError,
    Stakes,
    Table,
    parse_cards,
)
from tests.support.holdem import (
    ACES,
    ALL_IN,
    CALL,
    FOLD,
    KINGS,
    QUEENS,
    call_down,
    forced_bets,
    play,
    seated,
)
from tests.support.scenario import DRY_BOARD


def next_game(seats, after=None, **late):
    """The blinds are $1 and $2."""
    players, last = seated(dict.fromkeys(seats, 200)), after and after.setup
    deck = Deck.shuffled(Random(1))
    game = HoldemRules().next_game(players, deck, number=1, last=last, late=Latecomers(**late))
    game.advance()
    return game


def positions(game):
    """The button, the small blind and the big blind."""
    return astuple(game.setup.positions)


def dealt_in(game):
    return [player.seat for player in game.players]


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        ([3, 8], [(3, 3, 8), (8, 8, 3), (3, 3, 8)]),
        ([2, 5, 9], [(2, 5, 9), (5, 9, 2), (9, 2, 5), (2, 5, 9)]),
        ([1, 4, 6, 10], [(1, 4, 6), (4, 6, 10), (6, 10, 1), (10, 1, 4), (1, 4, 6)]),
    ],
)
def test_the_button_and_the_blinds_move_one_player_on(seats, expected):
    game = None
    for each in expected:
        game = next_game(seats, game)
        assert positions(game) == each


def test_when_the_button_of_three_goes_broke_the_big_blind_does_not_pay_twice():
    table = Table(HoldemRules(), seated({1: 20, 2: 200, 3: 200}))
    game = table.next_game(Deck(parse_cards(f"{QUEENS} {KINGS} {ACES} {DRY_BOARD}")))
    game.advance()
    play(game, ALL_IN, FOLD, CALL)
    call_down(game)
    assert positions(game) == (1, 2, 3)
    game = table.next_game(Deck.shuffled(Random(1)))
    game.advance()
    assert (positions(game), game.to_act.seat) == ((3, 3, 2), 3)
    assert forced_bets(game) == [(3, "small_blind", 1), (2, "big_blind", 2)]


@pytest.mark.parametrize(("left", "expected"), [([2, 9], (9, 9, 2)), ([2, 5], (5, 5, 2))])
def test_when_a_blind_of_three_leaves_the_big_blind_still_moves_on(left, expected):
    assert positions(next_game(left, next_game([2, 5, 9]))) == expected


def test_when_the_big_blind_leaves_the_small_blind_is_dead_and_then_the_button():
    game = next_game([1, 3, 7, 9], next_game([1, 3, 5, 7, 9]))
    assert (positions(game), forced_bets(game)) == ((3, 5, 7), [(7, "big_blind", 2)])
    game = next_game([1, 3, 7, 9], game)
    assert (positions(game), game.turn_order[-1].seat) == ((5, 7, 9), 3)
    assert positions(next_game([1, 3, 7, 9], game)) == (7, 9, 1)


def test_when_the_small_blind_leaves_the_last_button_acts_last_again():
    game = next_game([1, 5, 7], next_game([1, 3, 5, 7]))
    assert (positions(game), game.turn_order[-1].seat) == ((3, 5, 7), 1)


def test_when_both_blinds_leave_the_button_and_the_small_blind_are_dead():
    game = next_game([1, 7, 9], next_game([1, 3, 5, 7, 9]))
    assert (positions(game), forced_bets(game)) == ((3, 5, 7), [(7, "big_blind", 2)])


@pytest.mark.parametrize("seat", [2, 4, 9])
def test_a_latecomer_who_posts_is_dealt_in_from_any_position(seat):
    game = next_game([1, 3, 5, 7, seat], next_game([1, 3, 5, 7]), posting=[seat])
    assert forced_bets(game) == [(5, "small_blind", 1), (7, "big_blind", 2), (seat, "post", 2)]


def test_a_latecomer_in_the_small_blinds_seat_posts_one_big_blind_and_no_more():
    game = next_game([1, 3, 5, 7], next_game([1, 3, 5, 7]), posting=[5])
    assert forced_bets(game) == [(7, "big_blind", 2), (5, "post", 2)]


@pytest.mark.parametrize("choice", ["posting", "waiting"])
def test_a_latecomer_whom_the_big_blind_reaches_pays_just_that(choice):
    game = next_game([1, 3, 5, 6], next_game([1, 3, 5]), **{choice: [6]})
    assert forced_bets(game) == [(5, "small_blind", 1), (6, "big_blind", 2)]


def test_a_latecomer_who_waits_is_left_out_until_the_big_blind_comes():
    game = next_game([1, 3, 5])
    for expected in [(3, 5, 1), (5, 1, 3)]:
        game = next_game([1, 3, 4, 5], game, waiting=[4])
        assert (positions(game), dealt_in(game)) == (expected, [1, 3, 5])
    game = next_game([1, 3, 4, 5], game, waiting=[4])
    assert (positions(game), dealt_in(game)) == ((1, 3, 4), [1, 3, 4, 5])


@pytest.mark.parametrize(("seat", "expected"), [(8, (2, 6, 8)), (4, (4, 6, 2))])
def test_when_a_third_joins_two_the_three_positions_part(seat, expected):
    assert positions(next_game([2, 6, seat], next_game([2, 6]), posting=[seat])) == expected


def test_nobody_posts_or_waits_once_fewer_than_two_owe_nothing():
    game = next_game([2, 4, 6, 8], next_game([2, 6]), posting=[2], waiting=[4])
    assert forced_bets(game) == [(6, "small_blind", 1), (8, "big_blind", 2), (2, "post", 2)]
    game = next_game([2, 4, 6, 8], next_game([2, 6]), posting=[2], waiting=[4, 8])
    assert forced_bets(game) == [(6, "small_blind", 1), (8, "big_blind", 2)]
    assert dealt_in(game) == [2, 4, 6, 8]


def test_only_the_seats_that_the_big_blind_jumps_have_missed_it():
    first = next_game([2, 4, 8])
    second = next_game([2, 4, 8], first)
    away = [1, 3, 5, 7, 9, 10]
    assert [seat for seat in away if second.setup.passes_over(seat, first.setup)] == [1, 9, 10]
    assert not any(first.setup.passes_over(seat, None) for seat in away)


def test_ten_can_play_but_not_eleven():
    assert len(next_game(range(1, 11)).players) == 10
    with pytest.raises(PokerError, match="at most 10 players"):
        next_game(range(1, 12))


def test_a_table_plays_each_level_in_turn_and_stays_at_the_last():
    levels = [Level(Stakes(small, 2 * small), hands=2) for small in (1, 2, 3)]
    table, big_blinds = Table(HoldemRules(), seated({1: 200, 2: 200}), levels=levels), []
    for _ in range(8):
        game = table.next_game(Deck.shuffled(Random(1)))
        call_down(game)
        big_blinds.append(forced_bets(game)[1][2])
    assert big_blinds == [2, 2, 4, 4, 6, 6, 6, 6]
