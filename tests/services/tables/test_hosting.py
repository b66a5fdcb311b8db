from functools import partial

import pytest

from games.models import Table
from games.services.errors import RefusedError
from games.services.tables import hosting
from tests.support.tables import (
    NOON,
    finished_table,
    is_between_games,
    is_in_round_two,
    started_table,
    step_until,
    waiting_table,
)

pytestmark = pytest.mark.django_db

double_speed = partial(hosting.set_speed, speed=2)
COMMANDS = [hosting.start, hosting.pause, hosting.resume, hosting.step, double_speed]


def as_host(command, state, **arguments):
    return [event.type for event in command(state, NOON, by=state.row.host_id, **arguments)]


def seconds_to_wait(state):
    due_at = Table.objects.get(pk=state.row.pk).due_at
    return due_at and (due_at - NOON).total_seconds()


def refusal(command, state, by):
    before = Table.objects.values().get(pk=state.row.pk)
    with pytest.raises(RefusedError) as refused:
        command(state, NOON, by=by)
    assert Table.objects.values().get(pk=state.row.pk) == before
    return refused.value.code


@pytest.mark.parametrize("command", COMMANDS)
def test_only_the_host_commands(command):
    state = waiting_table()
    assert refusal(command, state, by=state.seats[1].player_id) == "not_host"
    state.row.host_id = None
    assert refusal(command, state, by=None) == "not_host"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_finished_table_takes_no_commands(command):
    state = finished_table(n_games=1)
    assert refusal(command, state, by=state.row.host_id) == "wrong_status"


def test_a_start_needs_two_players_but_not_full_seats():
    lonely = waiting_table(bots=1)
    assert refusal(hosting.start, lonely, by=lonely.row.host_id) == "too_few_players"
    state = step_until(started_table(bots=2), is_between_games)
    assert [player.seat for player in state.record.players] == [5, 6]


def test_a_paused_table_has_no_deadline_until_it_resumes():
    state = started_table(pace=3)
    assert (as_host(hosting.pause, state), seconds_to_wait(state)) == (["pause"], None)
    assert (as_host(hosting.resume, state), seconds_to_wait(state)) == (["resume"], 3)


def test_a_step_takes_one_step_and_leaves_the_table_paused():
    state = started_table(threshold=9)
    assert as_host(hosting.step, state) == ["pause", "deal", "round"]
    assert as_host(hosting.step, state) == ["bet"]
    assert (state.row.status, seconds_to_wait(state)) == ("paused", None)


@pytest.mark.parametrize(
    ("pace", "speed", "between_bets", "after_showdown"),
    [(1, 1, 1, 4), (1, 0.5, 2, 8), (1, 4, 0.25, 2.5), (0.1, 4, 0.025, 0.4), (0, 1, 0, 0)],
)
def test_speed_hurries_the_bets_but_a_showdown_stays(pace, speed, between_bets, after_showdown):
    state = started_table(pace=pace, threshold=9)
    as_host(hosting.set_speed, state, speed=speed)
    assert seconds_to_wait(step_until(state, is_in_round_two)) == between_bets
    assert seconds_to_wait(step_until(state, is_between_games)) == after_showdown


@pytest.mark.parametrize("speed", [0, -1, 3, float("nan"), float("inf")])
def test_only_the_listed_speeds_are_taken(speed):
    state = started_table()
    assert refusal(partial(hosting.set_speed, speed=speed), state, state.row.host_id) == "invalid"
