from functools import partial

import pytest
from django.db import OperationalError

from games.live.dealer import batch
from games.live.dealer.batch import Command
from games.live.dealer.cache import MAX_FINISHED_TABLES, MAX_TABLES, TableCache
from games.live.dealer.schedule import TableVersion, version_of
from games.models import Table
from games.services.errors import InvalidError
from games.services.play import turns
from games.services.play.clock_jumps import correct_stored_times
from games.services.players import chat
from games.services.tables.creation import delete_table
from games.services.tables.state import TableState
from tests.fuzz.table import CheckedRoom
from tests.support.tables import NOON


def state_of(table_id, status=Table.Status.RUNNING, version=0):
    return TableState(Table(id=str(table_id), status=status, version=version), {}, [])


def cached(cache, table_id, version=0):
    return cache.get(TableVersion(str(table_id), version, None, 0))


def test_only_the_last_few_tables_to_finish_are_kept_and_they_push_out_no_running_one():
    cache, table_ids = TableCache(), range(MAX_TABLES + 1)
    cache.put(running := state_of("running"))
    for table_id in table_ids:
        cache.put(state_of(table_id))
        cache.put(finished := state_of(table_id, Table.Status.FINISHED))
        assert cached(cache, table_id) is finished
    kept = [each for each in table_ids if cached(cache, each)]
    assert kept == list(table_ids[-MAX_FINISHED_TABLES:])
    assert cached(cache, "running") is running


def test_the_unfinished_table_that_moved_longest_ago_makes_room():
    cache = TableCache()
    for table_id in [*range(MAX_TABLES), 0, MAX_TABLES]:
        cache.put(state_of(table_id))
    kept = [each for each in range(MAX_TABLES + 1) if cached(cache, each)]
    assert kept == [0, *range(2, MAX_TABLES + 1)]


def test_an_older_state_does_not_replace_a_newer_one():
    cache = TableCache()
    cache.put(newer := state_of("table", version=2))
    cache.put(state_of("table", version=1))
    assert [cached(cache, "table", version) for version in (1, 2, 3)] == [None, newer, None]


@pytest.fixture
def room(db):
    return CheckedRoom("Ann", "Ben").start()


def bet(room):
    return partial(turns.act, by=room.id_of("Ann"), turn=room.row.turn, action="bet", amount=1)


def run(room, *steps):
    return room.runner.run([Command(room.id, step) for step in steps], room.now)


def test_refused_commands_load_a_table_once_at_most(room, monkeypatch):
    loads, load_table = [], batch.load_table
    monkeypatch.setattr(batch, "load_table", lambda pk: loads.append(pk) or load_table(pk))
    room.restart()
    assert room.refuses("Ben", "pause") == "not_host"
    assert room.refuses("Ann", "act", turn=room.row.turn, action="bet", amount=999)
    room.act("Ann")
    assert loads == [room.id]


def test_a_step_that_changes_rows_and_then_refuses_leaves_the_cache_as_it_was(room):
    def change_and_refuse(state, now):
        state.row.is_locked, state.seats[1].money = True, 0
        state.departed.append(state.seats.pop(2))
        state.save()
        raise InvalidError("too late")

    before = room.cached()
    assert run(room, change_and_refuse).refusals[0].code == "invalid"
    assert room.cached() is before
    room.assert_sound()


def test_a_step_that_moves_the_game_and_then_refuses_loses_its_move(room):
    def move_and_refuse(state, now):
        bet(room)(state, now)
        raise InvalidError("too late")

    say = partial(chat.say, by=room.id_of("Ben"), text="Hello")
    refusals = run(room, move_and_refuse, say, move_and_refuse, bet(room)).refusals
    assert [each and each.code for each in refusals] == ["invalid", None, "invalid", None]
    assert len(room.assert_sound().record.rounds[0].actions) == 1


def test_a_new_socket_never_finds_a_step_that_is_not_committed(room):
    found = []

    def look_and_fail(state, now):
        found.append(room.runner.cache.get(version_of(room.id)))
        raise OperationalError("disk is full")

    with pytest.raises(OperationalError):
        run(room, bet(room), look_and_fail)
    assert (found, room.cached()) == ([None], None)


def test_a_link_that_is_shortened_after_a_clock_jump_is_shortened_for_the_dealer_too(room):
    room.send("Ben", "seat_link", token="secret")
    jump = NOON.replace(hour=9) - NOON
    correct_stored_times(NOON + jump, jump=jump)
    room.assert_sound()


def test_chat_at_a_finished_table_does_not_bring_back_its_deleted_successor(db):
    room, successor = CheckedRoom("Ann", "Ben"), CheckedRoom().row
    room.send("Host", "end")
    Table.objects.filter(pk=room.id).update(successor=successor)
    room.restart()
    room.refuses("Host", "start")
    delete_table(table=successor)
    room.send("Ann", "chat", text="Good night")
    assert room.row.successor_id is None
