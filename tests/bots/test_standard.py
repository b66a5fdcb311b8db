import pytest

from games.bots import StandardBot, Strategy, View, play_game
from tests.support.scenario import FOLD, action, deal, money

HIGH_CARD, ONE_PAIR, TWO_PAIR, THREE_OF_A_KIND = "Ah 3d", "Ah Ad", "7h 9d", "9s 9d"


@pytest.mark.parametrize(
    ("cards", "threshold", "table", "choice"),
    [
        (HIGH_CARD, 8, {}, FOLD),
        (HIGH_CARD, 9, {}, 1),
        (ONE_PAIR, 8, {}, 2),
        (ONE_PAIR, 7, {}, FOLD),
        (TWO_PAIR, 7, {}, 3),
        (THREE_OF_A_KIND, 8, {}, 4),
        (THREE_OF_A_KIND, 8, {"money": [3, 10]}, 3),
        (THREE_OF_A_KIND, 8, {"fixed_bet": 1}, 1),
        (ONE_PAIR, 8, {"fixed_bet": 5}, 5),
        (ONE_PAIR, 8, {"fixed_bet": 5, "money": [4, 10]}, 4),
    ],
)
def test_the_standard_bot_bets_by_its_rank(cards, threshold, table, choice):
    assert StandardBot(threshold).act(View.of(deal(cards, "Kh Kd", **table))) == action(choice)


def test_a_strategy_of_ones_own_plays_a_game():
    class Careful(Strategy):
        def act(self, view):
            return view.bet(1) if view.rank <= 8 else view.fold()

    game = deal(ONE_PAIR, "Kh Kd")
    play_game(game, {1: Careful(), 2: StandardBot()})
    assert money(game) == [14, 6]
