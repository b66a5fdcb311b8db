import json
import re

import pytest

from games.formats.record import game_json
from games.selectors.history.games import games_after
from games.selectors.play.table_view import view_of
from games.services.play.steps import take_step
from tests.support.tables import NOON, finished_table, is_in_round_two, started_table, step_until

pytestmark = pytest.mark.django_db


def cards_in(data):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(data)))


def public_cards(record):
    shown = [card for each in record.players if each.has_shown for card in each.hand.cards]
    return set(map(str, [*record.board, *shown]))


def test_a_bet_is_this_rounds_and_the_pot_is_both():
    state = step_until(started_table(n_player=3, threshold=9, fixed_bet=2), is_in_round_two)
    take_step(state, NOON)
    table = view_of(state)["table"]
    assert (table["pot"], table["to_act"], len(table["board"])) == (8, 2, 5)
    assert [(seat["bet"], seat["money"]) for seat in table["seats"]] == [(2, 6), (0, 8), (0, 8)]


def test_with_hidden_cards_a_watcher_gets_the_board_and_the_showdown_only():
    def check(state):
        if state.record:
            view = view_of(state)
            assert cards_in(view) == public_cards(state.record)
            for seat in view["table"]["seats"]:
                assert (seat["cards"] is None) == (seat["rank"] is None) == (seat["hand"] is None)
        return state.row.is_finished

    table = step_until(started_table(n_player=3, n_games=12, money=50, open_cards=False), check).row
    whole = [game.record() for game in table.games.order_by("number")]
    assert {record.had_showdown for record in whole} == {True, False}
    for seen, record in zip(games_after(table=table, after=0), whole, strict=True):
        assert cards_in(game_json(seen)) == public_cards(record)


def test_with_open_cards_the_undealt_cards_still_go_to_nobody():
    state = finished_table(n_games=1, n_player=2)
    assert len(cards_in(view_of(state))) == 4 + len(state.record.board)
