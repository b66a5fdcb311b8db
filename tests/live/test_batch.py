import asyncio
from datetime import timedelta
from functools import partial

import pytest
from django.db import OperationalError, connections

from games.live.dealer import batch
from games.live.dealer.batch import BatchRunner, Command
from games.live.dealer.loop import Dealer
from games.live.updates.hub import Hub
from games.models import Game, Table
from games.selectors.play.table_view import view_of
from games.services.play import turns
from games.services.tables import hosting
from games.services.tables.state import TableState, load_table
from tests.support.packed import stored_actions
from tests.support.room import Room
from tests.support.tables import NOON, Audience, started_table, waiting_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def runner():
    return BatchRunner(Audience())


def after(seconds):
    return NOON + timedelta(seconds=seconds)


def moved(outcome):
    return [update.table_id for update in outcome.updates]


def fail_to_save(monkeypatch, table_id, error):
    """Fails at the end of a step, when the game in memory and some rows have changed."""
    save = TableState.save

    def failing_save(state):
        if state.row.pk == table_id:
            raise error
        save(state)

    monkeypatch.setattr(TableState, "save", failing_save)


def test_each_table_steps_when_its_deadline_comes(runner):
    quick, slow = started_table(pace=1).row.pk, started_table(pace=1.5).row.pk
    outcome = runner.run([], after(0.9))
    assert (moved(outcome), outcome.next_due) == ([], after(1))
    outcome = runner.run([], after(1))
    assert (moved(outcome), outcome.next_due) == ([quick], after(1.5))
    assert moved(runner.run([], after(60))) == [slow, quick]


def test_with_more_due_than_a_batch_takes_none_is_starved(runner, monkeypatch):
    monkeypatch.setattr(batch, "MAX_STEPS_PER_BATCH", 2)
    tables = {started_table(pace=0).row.pk for _ in range(4)}
    assert {*moved(runner.run([], after(1))), *moved(runner.run([], after(2)))} == tables


def test_each_command_gets_its_own_answer(runner):
    row = started_table().row
    pause = Command(row.pk, partial(hosting.pause, by=row.host_id))
    outcome = runner.run([pause, pause, Command("nowhere", pause.step)], after(5))
    assert [each and each.code for each in outcome.refusals] == [
        None,
        "wrong_status",
        "unknown_table",
    ]
    assert (moved(outcome), outcome.next_due) == ([row.pk], None)


def test_a_change_made_elsewhere_replaces_the_copy_in_memory(runner):
    row = started_table(threshold=9).row
    runner.run([], after(1))
    BatchRunner(Audience()).run([], after(2))
    (update,) = runner.run([], after(3)).updates
    assert update.events[0].seat == 2
    assert load_table(row.pk).record.to_act == 3


def test_a_table_that_fails_is_rolled_back_and_paused_while_others_go_on(
    runner, monkeypatch, caplog
):
    broken, sound = started_table().row, started_table().row
    with monkeypatch.context() as patch:
        fail_to_save(patch, broken.pk, RuntimeError("a bug"))
        views = {
            each.table_id: view_of(each.state)["table"] for each in runner.run([], after(1)).updates
        }

    assert (views[broken.pk]["status"], views[broken.pk]["failed"]) == ("paused", True)
    assert views[sound.pk]["game"] == 1
    assert [game.table_id for game in Game.objects.all()] == [sound.pk]
    assert [(each.table, each.game) for each in caplog.records] == [(broken.pk, 0)]

    runner.run([Command(broken.pk, partial(hosting.resume, by=broken.host_id))], after(2))
    assert broken.pk in moved(runner.run([], after(3)))
    assert Table.objects.get(pk=broken.pk).failure == ""


def test_when_the_database_fails_nothing_is_kept_and_the_same_steps_are_taken_again(
    runner, monkeypatch
):
    started_table(pace=1)
    last = started_table(pace=1.1).row
    runner.run([], after(2))
    with monkeypatch.context() as patch:
        fail_to_save(patch, last.pk, OperationalError("disk is full"))
        with pytest.raises(OperationalError):
            runner.run([], after(4))
    assert not stored_actions()
    assert [update.events[0].seat for update in runner.run([], after(5)).updates] == [1, 1]


def test_a_table_is_left_to_the_server_that_has_it_unless_that_one_is_late():
    table_id = started_table(pace=1).row.pk
    first, second = (BatchRunner(Audience(), server_id=name) for name in "AB")
    assert moved(first.run([], after(1), other_servers={"B": NOON})) == [table_id]
    outcome = second.run([], after(2.9), other_servers={"A": NOON})
    assert (moved(outcome), outcome.next_due) == ([], None)
    assert moved(second.run([], after(3), other_servers={"A": NOON})) == [table_id]
    assert moved(first.run([], after(4), other_servers={"B": NOON})) == []
    assert moved(first.run([], after(4))) == [table_id], "nobody waits for a server that is gone"


def test_racing_bots_get_only_the_time_that_other_tables_leave(runner):
    with_guest = Room("Ann", bots=1, pace=0)
    racing, unhurried = started_table(pace=0.5).row.pk, started_table(pace=2).row.pk
    Table.objects.filter(pk=with_guest.id).update(status="running", due_at=after(3))
    batches = [moved(runner.run([], after(9), is_time_up=lambda: True)) for _ in range(3)]
    assert batches == [[unhurried], [with_guest.id], [racing]]


def test_racing_built_ins_wait_up_to_a_second_for_a_crowd_while_others_go_on(runner):
    crowded, other = started_table(pace=0.5).row, started_table(pace=1).row
    outcome = runner.run([], after(1), lagging={crowded.pk})
    assert (moved(outcome), outcome.next_due) == ([other.pk], after(2))
    assert moved(runner.run([], after(1))) == [crowded.pk]
    assert moved(runner.run([], after(2), lagging={crowded.pk})) == [other.pk]
    assert moved(runner.run([], after(2.5), lagging={crowded.pk})) == [crowded.pk]
    pause = Command(crowded.pk, partial(hosting.pause, by=crowded.host_id))
    assert moved(runner.run([pause], after(2.5), lagging={crowded.pk})) == [crowded.pk]


def test_no_other_table_waits_for_its_crowd(runner):
    with_people = Room("Ann", "Ben", pace=0).start().row
    paced = started_table(pace=1).row
    lagging = {paced.pk, with_people.pk}
    assert runner.run([], NOON, lagging=lagging).next_due == after(1)
    assert moved(runner.run([], after(1), lagging=lagging)) == [paced.pk]
    assert with_people.pk in moved(runner.run([], with_people.due_at, lagging=lagging))


def test_a_time_out_waits_until_every_server_is_known_to_have_outlived_it(runner):
    room = Room("Ann", "Ben").start()
    ends_at = room.row.due_at
    later, earlier = ends_at + timedelta(seconds=2), ends_at - timedelta(seconds=1)
    assert moved(runner.run([], later, other_servers={"A": later, "B": earlier})) == []
    assert moved(runner.run([], later, other_servers={"A": later, "B": ends_at})) == [room.id]


def test_a_batch_that_is_out_of_time_leaves_commands_for_the_next(runner):
    rows = [started_table().row for _ in range(3)]
    pauses = [Command(row.pk, partial(hosting.pause, by=row.host_id)) for row in rows]
    outcome = runner.run(pauses, NOON, is_time_up=lambda: True)
    assert (outcome.refusals, moved(outcome)) == ([None], [rows[0].pk])


def test_due_steps_get_as_many_turns_as_the_commands_that_used_up_the_time(runner):
    tables = [started_table().row.pk for _ in range(4)]
    done = []
    looks = [Command(tables[0], lambda state, now: done.append(state) or [])] * 3
    outcome = runner.run(looks, after(1), is_time_up=lambda: len(done) == len(looks))
    assert len(moved(outcome)) == 3


def test_a_row_that_the_database_refuses_fails_only_its_own_table(runner):
    broken, sound = started_table().row, started_table().row

    def save_a_bad_seat(state, now):
        state.seats[1].number = 0
        state.seats[1].save()

    outcome = runner.run([Command(broken.pk, save_a_bad_seat)], after(1))
    assert outcome.refusals[0].code == "table_failed"
    assert [game.table_id for game in Game.objects.all()] == [sound.pk]


def test_an_action_that_waits_for_the_next_batch_does_not_lose_to_its_time_out():
    room = Room("Ann", "Ben").start()
    bet = partial(turns.act, by=room.id_of("Ann"), turn=room.row.turn, action="bet", amount=1)
    commands = [Command("nowhere", bet), Command(room.id, bet)]
    outcome = room.runner.run(commands, room.row.due_at, is_time_up=lambda: True)
    assert (len(outcome.refusals), outcome.updates) == (1, [])
    assert room.runner.run(commands[1:], room.row.due_at).refusals == [None]


@pytest.mark.django_db(transaction=True)
def test_the_dealer_answers_each_command_when_every_batch_runs_out_of_time(monkeypatch):
    monkeypatch.setattr("games.live.dealer.worker.SECONDS_FOR_BATCH", -1)
    rows = [waiting_table().row for _ in range(2)]
    steps = [hosting.start, hosting.start, hosting.pause]
    commands = [Command(r.pk, partial(step, by=r.host_id)) for step in steps for r in rows]

    async def submit_all():
        dealer = Dealer(Hub())
        dealer.start()
        answers = await asyncio.gather(*map(dealer.submit, commands), return_exceptions=True)
        await dealer.stop()
        dealer._thread.submit(connections.close_all).result()
        return [answer and answer.code for answer in answers]

    assert asyncio.run(submit_all()) == [None, None, "wrong_status", "wrong_status", None, None]
