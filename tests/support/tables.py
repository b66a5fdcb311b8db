"""Stored tables, moved on by the services with a clock that the test holds."""

from datetime import UTC, datetime
from random import Random

from games.models import Player
from games.services.play.steps import take_step
from games.services.tables import hosting
from games.services.tables.creation import create_table
from games.services.tables.settings import draft_table
from games.services.tables.state import load_table

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def waiting_table(**settings):
    host = Player.objects.create(name="Host", kind=Player.Kind.GUEST)
    return load_table(create_table(draft=draft_table(**settings), host=host).pk)


def started_table(**settings):
    state = waiting_table(**settings)
    hosting.start(state, NOON, by=state.row.host_id)
    return state


def step_until(state, condition, seed=1):
    random = Random(seed)
    while not condition(state):
        assert not state.row.is_finished, "the table ended before the condition held"
        take_step(state, NOON, random=random)
    return state


def is_finished(state):
    return state.row.is_finished


def is_in_round_two(state):
    return state.running and len(state.record.rounds) == 2


def is_between_games(state):
    return state.record and state.record.is_over


def finished_table(seed=1, **settings):
    return step_until(started_table(**settings), is_finished, seed)


class Audience:
    """Stands where the hub does, for tests that have no sockets."""

    def __init__(self, *present):
        self.present = set(present)

    def is_watched(self, table_id):
        return bool(self.present)

    def is_present(self, table_id, player_id):
        return player_id in self.present
