from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import ClassicGame
from games.management.plans import plan_bots
from games.models import Game
from games.selectors.play.table_view import view_of
from games.services.errors import StaleTableError
from games.services.history.stored_game import rebuild_game
from games.services.play.steps import take_step
from games.services.tables.settings import draft_table
from games.services.tables.state import load_table
from tests.support.tables import NOON, finished_table, started_table

pytestmark = pytest.mark.django_db


@settings(max_examples=20)
@given(
    n_player=st.integers(2, 8) | st.just(23),
    n_games=st.integers(1, 4),
    money=st.integers(1, 12),
    threshold=st.integers(7, 9),
    fixed_bet=st.none() | st.integers(1, 4),
    seed=st.integers(),
)
@pytest.mark.long
@pytest.mark.exhaustive
def test_a_table_loaded_afresh_after_every_step_is_the_same_table(seed, **choices):
    state, random = started_table(**choices), Random(seed)
    for _ in range(choices["n_games"] * (2 * choices["n_player"] + 3) + 1):
        if state.row.is_finished:
            break
        take_step(state, NOON, random=random)
        view = view_of(state)
        state = load_table(state.row.pk)
        assert view_of(state) == view
        in_play = view["table"]["pot"] + sum(seat["money"] for seat in view["table"]["seats"])
        assert in_play == choices["n_player"] * choices["money"]
    assert state.row.is_finished

    stored = list(state.row.games.order_by("number"))
    in_memory = [game.record() for game in plan_bots(draft_table(**choices), seed).games]
    assert [game.record() for game in stored] == in_memory
    assert [rebuild_game(game).record() for game in stored] == in_memory


def test_history_does_not_depend_on_the_engine(monkeypatch):
    state = finished_table(n_games=2)
    monkeypatch.setattr(ClassicGame, "_advance", None)
    assert view_of(load_table(state.row.pk)) == view_of(state)


def test_a_stale_copy_cannot_take_a_step():
    state = started_table(n_games=1)
    stale = load_table(state.row.pk)
    state.save()
    with pytest.raises(StaleTableError):
        take_step(stale, NOON)


def test_live_tables_are_shuffled_differently():
    for _ in range(2):
        take_step(started_table(), NOON)
    assert Game.objects.values("deck").distinct().count() == 2


def test_a_table_that_ends_early_says_why_and_ranks_those_who_lasted_longer_higher():
    table = view_of(finished_table(n_player=4, n_games=500, threshold=9))["table"]
    assert (table["ending"], table["game"] < 500) == ("one_player_left", True)
    winner, *others = sorted(table["seats"], key=lambda seat: seat["place"])
    assert (winner["place"], winner["money"], winner["net"]) == (1, 40, 30)
    left_in = [seat["out_in_game"] for seat in others]
    assert left_in == sorted(left_in, reverse=True)
    assert left_in[0] == table["game"] > left_in[-1]
