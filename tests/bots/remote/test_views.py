"""A connected bot is given just what the engine would give it."""

import json
from random import Random

import pytest

from games.bots import FinishedGame, View
from games.bots.remote.session import seconds_to_wait
from games.bots.remote.views import as_python, finished_from, view_from
from games.engine import (
    STRUCTURES,
    ActionKind,
    Chip,
    Decision,
    Stakes,
    Viewer,
    parse_cards,
    rules_named,
    seen_by,
)
from games.formats.record import game_json
from games.selectors.play.table_view import view_of
from games.services.play import turns
from games.services.play.steps import take_step
from games.services.tables.state import load_table
from tests.support.random_holdem import random_style
from tests.support.room import Room

pytestmark = pytest.mark.django_db

TABLES = {
    "classic": {"free_bets": True, "money": 12},
    "fixed bet": {"fixed_bet": 2, "money": 9},
    "antes": {"rules": "holdem", "ante": 1, "money": 25},
    "big-blind ante": {"rules": "holdem", "ante": 2, "is_big_blind_ante": True, "money": 15},
    "sit-and-go": {"rules": "holdem", "format": "sit_and_go", "games_per_level": 2, "money": 30},
    "classic in cents": {"fixed_bet": 0.25, "money": 1.1},
    "home game": {"rules": "holdem", "rotation": ["omaha_hi_lo", "short_deck"], "money": 6.15}
    | {"small_blind": 0.25, "bomb_pot_every": 3, "has_double_board": True, "run_twice": "always"},
    "fixed limit": {"rules": "holdem", "betting": "fixed_limit", "money": 12},
}
NAMES = {"View": View, "FinishedGame": FinishedGame, "Decision": Decision}
NAMES |= {"ActionKind": ActionKind, "parse_cards": parse_cards}
NAMES |= {"STRUCTURES": STRUCTURES, "Chip": Chip, "Stakes": Stakes, "rules_named": rules_named}


def over_the_wire(value):
    return json.loads(json.dumps(value))


def compare_a_table(seed, settings):
    """Returns the views and the finished games that it compared."""
    random, room = Random(seed), Room(n_player=7, n_games=6, **settings)
    for seat in random.sample(range(1, 8), 5):
        room.send(f"Bot {seat}", "sit", seat=seat, bot=True)
    room.send("Host", "start")
    state, choose, views, games = load_table(room.id), random_style(random), [], []
    state.row.open_cards = open_cards = seed % 2 == 0
    while not state.row.is_finished:
        if seat := state.to_act:
            view = view_from(over_the_wire(view_of(state, seat.player_id)))
            assert view._asdict() == View.of(state.running.game)._asdict()
            views.append(view)
            action = choose(view.legal)
            action = action if action.kind in view.legal else view.stay()
            order = {
                "turn": state.row.turn,
                "action": action.kind,
                "amount": view.rules.chip.dollars(action.amount),
            }
            turns.act(state, room.now, by=seat.player_id, **order)
            continue
        take_step(state, room.now, random=random)
        for seat in state.record.players_by_seat if state.record.is_over else ():
            record = over_the_wire(game_json(seen_by(Viewer(seat, open_cards), state.record)))
            games.append(finished_from(record, seat))
            assert games[-1] == FinishedGame.seen_from(seat, state.record)
    return views, games


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize(
    "seeds",
    [range(2), pytest.param(range(2, 6), marks=pytest.mark.exhaustive)],
    ids=["few", "more"],
)
def test_views_and_finished_games_equal_the_engines(kind, seeds):
    compared = [compare_a_table(seed, TABLES[kind]) for seed in seeds]
    views = [view for some, _ in compared for view in some]
    games = [game for _, some in compared for game in some]

    assert any(not player.money for view in views for player in view.players), "no all-in"
    assert len({view.players[0].seat for view in views}) > 2
    assert any(0 < len(game.shown) < len(game.results) - 1 for game in games)
    for given in views + games:  # as a fault's report writes it
        assert eval(as_python(given), dict(NAMES)) == given


@pytest.mark.parametrize(
    ("pace", "speed", "since", "wait"),
    [(0, 1, 0, 0), (1, 1, 0, 1), (1, 4, 0, 0.25), (2, 0.5, 1.5, 2.5), (3600, 1, 0, 15)],
)
def test_it_waits_for_the_pace_but_well_inside_the_clock(pace, speed, since, wait):
    room = Room("Ann", "Bob", pace=pace).start()
    room.send("Host", "speed", speed=speed)
    update = room.view("Ann") | {"now": room.now.timestamp() + since}
    assert seconds_to_wait(update) == wait
