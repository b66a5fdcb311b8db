from random import Random

import pytest

from games.bots import HoldemBot, Strategy, View, play_game
from games.bots.chances import outs, share_as_good
from games.engine import Deck, HoldemRules, Player, parse_cards
from tests.support.holdem import CALL, CHECK, FOLD, deal, on_the_flop, on_the_river, play

SIX = dict.fromkeys(range(1, 7), 600)
OTHERS = ["2h3h", "2d3d", "2s3s", "5h6h", "5d6d"]


def view_of(cards, board=""):
    view = View.of(deal(SIX))
    return view._replace(cards=tuple(parse_cards(cards)), board=tuple(parse_cards(board)))


def choice(game):
    return HoldemBot().act(View.of(game)).kind


def first_in(hand, folds):
    """The bot's choice when this many have folded before it, at a table of six."""
    hands = [*OTHERS[: folds + 2], hand, *OTHERS[folds + 2 :]]
    game = deal(SIX, hands=hands)
    play(game, *[FOLD] * folds)
    return choice(game)


def test_starting_hands_are_in_a_sensible_order():
    best_first = ["AhAd", "QhQd", "AhKh", "AhKd", "7h7d", "KhTd", "9h8h", "Jh4d", "7h2d"]
    shares = [share_as_good(view_of(hand)) for hand in best_first]
    assert shares == sorted(set(shares))
    assert shares[0] == 6 / 1326


@pytest.mark.parametrize(
    ("hand", "board", "count"),
    [
        ("AhKh", "2h 7h Jc", 9),
        ("9c8d", "7h 6s Kd", 8),
        ("9h8h", "7h 6h Kd", 15),
        ("AcKd", "2h 7h Jh 4h", 0),
        ("AhKh", "2h 7h Jc 3d 9s", 0),
    ],
)
def test_outs_are_the_cards_that_make_a_straight_or_better(hand, board, count):
    assert outs(view_of(hand, board)) == count


def test_it_plays_by_its_cards_and_its_position():
    assert [first_in("AhAd", 0), first_in("7h3c", 0), first_in("7h3c", 3)] == [
        "raise",
        *["fold"] * 2,
    ]
    assert [first_in("Kh9d", 0), first_in("Kh9d", 3)] == ["fold", "raise"]


@pytest.mark.parametrize(("bet", "expected"), [(6, "call"), (200, "fold")])
def test_it_calls_with_a_draw_only_at_the_right_price(bet, expected):
    game = on_the_flop(
        {1: 600, 2: 600, 3: 600}, hands=["QsQh", "5c3c", "KhKd"], board="Ac Jc 9h 2d 7s"
    )
    play(game, bet)
    assert choice(game) == expected


def test_it_bets_and_raises_the_best_hand_and_does_not_take_the_boards_for_its_own():
    board = "Ac Ad 9h 9s Kd"
    game = on_the_river({1: 600, 2: 600}, hands=["AhAs", "3h2d"], board=board)
    assert choice(game) == "bet"
    play(game, 24)
    assert choice(game) == "fold"
    game = on_the_river({1: 600, 2: 600}, hands=["3h2d", "AhAs"], board=board)
    play(game, 12)
    assert choice(game) == "raise"


def test_it_never_folds_for_free():
    game = deal({1: 600, 2: 600}, hands=["7h2d", "AhAd"])
    play(game, CALL)
    assert choice(game) == CHECK


class Caller(Strategy):
    def act(self, view):
        return view.call() if view.to_call else view.check()


class Maniac(Strategy):
    def act(self, view):
        if "raise" in view.legal:
            return view.raise_to(view.legal["raise"]["max"])
        return view.bet(view.money) if "bet" in view.legal else Caller().act(view)


@pytest.mark.parametrize("rival", [Caller(), Maniac()])
def test_it_beats_a_rival_who_ignores_their_cards(rival):
    random, net = Random(1), 0
    for number in range(1000):
        seat = 1 + number % 2
        players = [Player(1, "North", 200), Player(2, "South", 200)]
        game = HoldemRules().next_game(players, Deck.shuffled(random), number=1, last=None)
        play_game(game, {seat: HoldemBot(), 3 - seat: rival})
        net += game.players[seat - 1].money - 200
    assert net > 0


@pytest.mark.parametrize("n_player", [2, 5, 10])
def test_it_always_finds_a_legal_action(n_player):
    random = Random(n_player)
    for _ in range(100):
        money = [random.choice([1, 2, 3, 7, 30, 200]) for _ in range(n_player)]
        players = [Player(seat, str(seat), each) for seat, each in enumerate(money, start=1)]
        game = HoldemRules().next_game(players, Deck.shuffled(random), number=1, last=None)
        play_game(game, dict.fromkeys(range(1, 11), HoldemBot()))
        assert sum(player.money for player in game.players) == sum(money)
