from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import ClassicRules, Deck, Ending, Player, PokerError, Table, parse_cards
from tests.support.scenario import DRY_BOARD, FOLD, action, play_round


def table_of(*money, n_games=10, fixed_bet=None):
    players = [Player(seat, f"Player {seat}", each) for seat, each in enumerate(money, start=1)]
    return Table(ClassicRules(fixed_bet), players, n_games)


def begin(table, hands="Ah Ad Kh Kd Qh Qd"):
    game = table.next_game(Deck(parse_cards(f"{hands} {DRY_BOARD}")))
    game.advance()
    return game


def test_the_first_turn_moves_one_occupied_seat_on():
    table = table_of(10, 1, 10)
    game = begin(table)
    play_round(game, 1, 1, FOLD)
    play_round(game, 1)
    assert [(player.seat, player.money) for player in table.players] == [(1, 11), (3, 10)]

    first_seats = [game.first_seat]
    for _ in range(3):
        game = begin(table, "Ah Ad Kh Kd")
        play_round(game, FOLD, FOLD)
        first_seats.append(game.first_seat)
    assert first_seats == [1, 3, 1, 3]


@pytest.mark.parametrize(
    ("n_games", "ending"), [(1, Ending.ALL_GAMES_PLAYED), (2, Ending.ONE_PLAYER_LEFT)]
)
def test_a_table_ends_after_its_games_or_when_one_player_has_all_the_money(n_games, ending):
    table = table_of(1, 1, 1, n_games=n_games)
    game = begin(table)
    play_round(game, 1, 1, 1)
    assert table.ending is None
    with pytest.raises(PokerError, match="game 1 is not over"):
        begin(table)
    play_round(game)
    assert table.ending is ending
    with pytest.raises(PokerError, match="has ended"):
        begin(table)


@settings(max_examples=200)
@given(
    money=st.lists(st.integers(1, 30), min_size=2, max_size=23),
    n_games=st.integers(1, 12),
    fixed_bet=st.none() | st.integers(1, 8),
    fold_chance=st.sampled_from([0, 0.2, 0.8]),
    seed=st.integers(),
)
def test_any_table_conserves_money_deals_no_card_twice_and_ends(
    money, n_games, fixed_bet, fold_chance, seed
):
    random = Random(seed)
    table = table_of(*money, n_games=n_games, fixed_bet=fixed_bet)
    for _ in range(n_games):
        game = table.next_game(Deck.shuffled(random))
        most_steps = 2 * len(game.players) + 3
        for _ in range(most_steps):
            if game.to_act:
                limits = game.legal_actions()["bet"]
                bet = random.randint(limits["min"], limits["max"])
                game.act(action(FOLD if random.random() < fold_chance else bet))
            elif not game.is_over:
                game.advance()
            assert game.pot + sum(player.money for player in game.players) == sum(money)
            assert all(player.money >= 0 for player in game.players)
        assert game.is_over

        dealt = [*game.board, *(card for player in game.players for card in player.cards)]
        assert len(set(dealt)) == len(dealt) == len(game.board) + 2 * len(game.players)
        for player in game.record().players:
            assert player.net >= 0 if player.has_won else player.net == -player.staked
        if table.ending:
            break
    assert table.ending
