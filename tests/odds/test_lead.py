import pytest

from games.engine import CardError, parse_cards
from games.odds import lead_changers, leaders
from tests.odds import hands_of


def changers(hands, board, dead=""):
    found = lead_changers(hands_of(hands), parse_cards(board), parse_cards(dead))
    return [(str(card), new_leaders) for card, new_leaders in found.items()]


def test_the_best_made_hands_lead_whatever_the_others_are_drawing_to():
    hands = hands_of("AhKh 9s8d 9d8s")
    assert leaders(hands, parse_cards("2h 7h 9c")) == [1, 2]
    assert leaders(hands, parse_cards("2h 7h 9c Kd")) == [0]
    assert leaders(hands, parse_cards("2h 7h 9c Kd 8c")) == [1, 2]


def test_lead_changers_come_in_deck_order_and_are_never_dead():
    assert changers("AhAd KsKd 5c5d", "2c 7d 9h") == [
        ("5h", [2]),
        ("5s", [2]),
        ("Kc", [1]),
        ("Kh", [1]),
    ]
    assert changers("AhAd KsKd", "2c 7d 9h 3s", dead="Kc") == [("Kh", [1])]


def test_making_or_breaking_a_tie_changes_the_lead():
    assert changers("AhAd KsKd", "3c 4d 6h 7s", dead="Kc Kh 5c 5d 5h") == [("5s", [0, 1])]
    assert changers("AhKh AsKd", "2h 7h 9c Jc", dead="3h 4h 5h 6h 8h 9h Th Jh") == [("Qh", [0])]


@pytest.mark.parametrize("board", ["", "2c", "2c 7d", "2c 7d 9h 3s 4s"])
def test_only_the_turn_and_the_river_can_change_a_lead(board):
    assert changers("AhAd KsKd", board) == []


def test_impossible_deals_are_refused():
    with pytest.raises(CardError, match="three to five cards, not 2"):
        leaders(hands_of("AhAd KsKd"), parse_cards("2c 7d"))
    with pytest.raises(CardError, match=r"ace of hearts .* twice"):
        leaders(hands_of("AhAd AhKd"), parse_cards("2c 7d 9h"))
    with pytest.raises(CardError, match="at most five cards, not 6"):
        changers("AhAd KsKd", "2c 3c 4c 5c 6c 7c")
