import pytest

from games.engine import StartingHand, account_of, parse_cards
from tests.support.holdem import ALL_IN, CALL, FOLD, call_down, deal, play, play_round


def starting(cards):
    return StartingHand(parse_cards(cards))


def test_moves_say_what_each_action_cost_and_what_it_left():
    game = deal({7: 100, 4: 40}, ante=1)
    play_round(game, 14, CALL)
    play_round(game, 6, 12, ALL_IN, CALL)
    moves = [
        [(move.player.seat, move.action.kind, move.paid, move.money_left) for move in moves]
        for _, moves in account_of(game.record()).rounds
    ]
    assert moves[0] == [
        (4, "small_blind", 3, 37),
        (7, "big_blind", 6, 94),
        (4, "ante", 1, 36),
        (7, "ante", 1, 93),
        (4, "raise", 11, 25),
        (7, "call", 8, 85),
    ]
    assert moves[1] == [
        (7, "bet", 6, 79),
        (4, "raise", 12, 13),
        (7, "raise", 79, 0),
        (4, "call", 13, 0),
        (7, "uncalled", -60, 60),
        (7, "show", 0, 60),
        (4, "show", 0, 0),
    ]


def test_a_move_is_all_in_only_if_it_pays_the_last_dollar():
    game = deal({4: 30, 7: 5, 2: 31})
    play_round(game, 30, CALL)
    ((_, moves),) = account_of(game.record()).rounds
    all_ins = [(move.player.seat, move.action.kind) for move in moves if move.is_all_in]
    assert all_ins == [(7, "big_blind"), (4, "call")]


def test_the_pot_counts_this_rounds_bets_and_is_empty_at_the_end():
    game = deal({4: 50, 7: 50, 2: 50}, ante=1)
    play(game, 20, FOLD)
    assert (game.record().pot, game.record().pots) == (32, ())
    call_down(game)
    assert game.record().pot == 0


def test_those_still_to_act_can_call_what_they_lack_or_all_that_they_have():
    game = deal({4: 50, 7: 15, 9: 50, 2: 50})
    play(game, 20)
    record = game.record()
    prices = {player.seat: record.to_call_for(player) for player in record.players}
    assert prices == {4: 17, 7: 9, 9: None, 2: 20}


@pytest.mark.parametrize(
    ("cards", "rank", "description"),
    [("7h 7c", 8, "one pair, sevens"), ("4d Kd", 9, "high card, king")],
)
def test_before_the_flop_a_hand_is_a_pair_or_a_high_card(cards, rank, description):
    hand = deal({1: 50, 2: 50}, hands=[cards, "As 3s"]).record().players[0].hand
    assert (hand.rank, hand.description) == (rank, description)
    assert list(hand.cards) == parse_cards(cards)


def test_starting_hands_compare_by_pair_then_value_and_never_by_suit():
    assert starting("3c3d") > starting("2c2d") > starting("KdAh") > starting("AhQh")
    assert starting("2cAh") > starting("KhQh") == starting("QsKd")
