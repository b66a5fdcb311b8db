"""Bots that think: in batches on the test's clock, and then with the real dealer and workers."""

import asyncio
import gc
import os
import threading
import weakref
from datetime import timedelta
from functools import partial
from queue import Queue

import pytest
from django.db import OperationalError, connections
from django.utils import timezone

from games.bots import BUILT_INS
from games.bots.built_in import BuiltIn
from games.live.dealer import bot_pool
from games.live.dealer.batch import ASK_AGAIN_AFTER, BatchRunner, Command
from games.live.dealer.loop import Dealer
from games.live.updates.hub import Hub
from games.models import Table
from games.services.play.steps import play_bot_decision
from games.services.players import moderation, seating
from games.services.players.chat import say
from games.services.tables import admin_actions, hosting
from games.services.tables.state import TableState
from tests.support.packed import stored_actions
from tests.support.site import PATIENCE, wait_until
from tests.support.tables import NOON, Audience, finished_table, started_table, waiting_table
from tests.support.thinkers import Broken, Quick, Slow


def reasons(**which_games):
    return {action.reason for action in stored_actions(**which_games)}


@pytest.fixture(autouse=True)
def slow(monkeypatch, tmp_path):
    """Adds built-ins that think: `quick`, `broken`, and `slow`, which waits to be let go."""
    for name, bot in {"quick": Quick, "slow": partial(Slow, tmp_path), "broken": Broken}.items():
        monkeypatch.setitem(BUILT_INS, name, BuiltIn("", bot, bot, is_slow=lambda view: True))
    yield (slow := Slow(tmp_path))
    slow.let_go()


def two(strategy):
    return {"n_player": 2, "n_games": 2, "pace": 0, "strategies": (strategy, strategy)}


class Asked:
    """A table whose first bot has been asked, and has yet to answer."""

    def __init__(self):
        self.row = started_table(**two("quick")).row
        self.restart()
        self.run()
        self.outcome = self.run()
        (self.bot_turn,) = self.outcome.bot_turns

    def restart(self):
        self.runner = BatchRunner(Audience(), has_bot_pool=True)

    def run(self, *commands, at=NOON):
        return self.runner.run(commands, at)

    def order(self, service, decisions=None, **fields):
        step = partial(service, by=self.row.host_id, **fields)
        return self.run(Command(self.row.pk, step, decisions or {}))

    @property
    def decisions(self):
        return {self.bot_turn.turn: self.bot_turn.think()}

    def answer(self):
        return self.run(Command(self.row.pk, play_bot_decision, self.decisions))


@pytest.fixture
def asked(db):
    return Asked()


def test_without_a_bot_pool_a_bot_thinks_within_the_step(db):
    finished_table(**two("quick"))
    assert reasons() == {"Thought over"}


def test_the_dealer_rests_while_a_bot_thinks_even_at_pace_0(asked):
    assert (asked.outcome.updates, asked.outcome.next_due) == ([], NOON + ASK_AGAIN_AFTER)
    assert asked.run().bot_turns == []
    outcome = asked.answer()
    assert [update.events[0].seat for update in outcome.updates] == [1]
    assert [bot_turn.turn for bot_turn in outcome.bot_turns] == [asked.bot_turn.turn + 1]


def test_neither_a_bot_that_thinks_nor_a_refusal_keeps_its_batch_alive(db):
    row = started_table(**two("quick")).row
    runner = BatchRunner(Audience(), has_bot_pool=True)
    runner.run([], NOON)
    gc.disable()
    try:
        outcome = runner.run([Command(row.pk, partial(say, by=None, text="Hi"))], NOON)
        kept, batch = [*outcome.bot_turns, *outcome.refusals], weakref.ref(outcome)
        del outcome
        assert [each.code for each in kept] == ["unavailable", "not_seated"]
        assert batch() is None
    finally:
        gc.enable()


def test_a_bot_thinks_during_the_pace_and_so_moves_as_soon_as_it_is_due(db):
    row = started_table(**two("quick") | {"pace": 1}).row
    runner = BatchRunner(Audience(), has_bot_pool=True)
    dealt = runner.run([], row.due_at)
    asyncio.run(bot_pool.BotPool().decide_early(*dealt.early_turns[0]))
    chat = Command(row.pk, partial(say, by=row.host_id, text="Hurry up"))
    too_soon = runner.run([chat], row.due_at)
    assert (too_soon.refusals, too_soon.early_turns) == ([None], [])

    moved = runner.run([], dealt.next_due)
    assert (moved.bot_turns, [update.events[0].seat for update in moved.updates]) == ([], [1])
    # The next bot has not answered in time, and is waited for.
    ((coming, _),) = moved.early_turns
    assert [each.turn for each in runner.run([], moved.next_due).bot_turns] == [coming.turn]


def test_an_answer_counts_once(asked):
    asked.answer()
    assert asked.answer().updates == []
    assert len(stored_actions()) == 1


def test_an_answer_in_a_pause_is_dropped_and_asked_for_again(asked):
    asked.order(hosting.pause)
    assert asked.answer().updates == []
    assert [each.turn for each in asked.order(hosting.resume).bot_turns] == [asked.bot_turn.turn]


def test_the_hosts_step_waits_for_the_decision_too(asked):
    (refusal,) = asked.order(hosting.step).refusals
    assert (refusal.turn, Table.objects.get().status) == (asked.bot_turn.turn, "running")
    asked.order(hosting.step, asked.decisions)
    assert Table.objects.get().status == "paused"
    asked.order(hosting.resume)
    assert asked.answer().updates == []
    assert len(stored_actions()) == 1


def test_a_bot_that_is_removed_as_it_thinks_finishes_its_game(asked):
    asked.order(moderation.remove, seat=1)
    assert asked.answer().updates[0].events[0].seat == 1


@pytest.mark.parametrize(
    ("order", "actions"), [(admin_actions.close, 1), (admin_actions.call_off, 0)]
)
def test_the_admin_ends_a_table_as_a_bot_thinks(asked, order, actions):
    asked.run(Command(asked.row.pk, order))
    asked.answer()
    assert (len(stored_actions()), Table.objects.get().failure) == (actions, "")


@pytest.mark.parametrize("mishap", ["restart", "failed save"])
def test_a_lost_answer_is_asked_for_again(asked, monkeypatch, mishap):
    def fail(state):
        raise OperationalError("disk is full")

    if mishap == "restart":
        asked.restart()
    else:
        with monkeypatch.context() as patch:
            patch.setattr(TableState, "save", fail)
            with pytest.raises(OperationalError):
                asked.answer()
    (again,) = asked.run(at=NOON + ASK_AGAIN_AFTER).bot_turns
    assert (again.turn, len(stored_actions())) == (asked.bot_turn.turn, 0)


class Casino:
    """The real dealer, with its event loop on a thread beside the test's."""

    def __init__(self, loop, dealer):
        self.loop, self.dealer = loop, dealer

    def order(self, row, service):
        submit = self.dealer.submit(Command(row.pk, partial(service, by=row.host_id)))
        return asyncio.run_coroutine_threadsafe(submit, self.loop)

    def start(self, strategy):
        row = waiting_table(**two(strategy)).row
        self.order(row, hosting.start).result(PATIENCE)
        return row


@pytest.fixture
def casino(transactional_db):
    dealer, running = Dealer(Hub()), Queue()

    async def serve():
        dealer.start()
        running.put((asyncio.get_running_loop(), closed := asyncio.Event()))
        await closed.wait()

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    loop, closed = running.get()
    yield Casino(loop, dealer)
    loop.call_soon_threadsafe(closed.set)
    thread.join()
    dealer._thread.submit(connections.close_all).result()


def wait_for(row, **fields):
    wait_until(Table.objects.filter(pk=row.pk, **fields).exists, fields)


def test_bots_that_never_answer_hold_up_no_other_table(casino, slow, monkeypatch):
    monkeypatch.setattr(bot_pool, "SECONDS_BEFORE_FREEING_SLOT", 0.01)
    stuck = [casino.start("slow") for _ in range(bot_pool.BOTS_AT_ONCE + 1)]
    wait_until(lambda: len(slow.thinkers) == len(stuck), "the bots to think")
    assert os.getpid() not in slow.thinkers
    stepping = casino.order(stuck[0], hosting.step)
    for row in (casino.start("standard"), casino.start("quick")):
        wait_for(row, status="finished")
    assert not stored_actions(table__in=stuck)
    assert (stepping.done(), len(slow.thinkers)) == (False, len(stuck))

    slow.let_go()
    stepping.result(PATIENCE)
    wait_for(stuck[0], status="paused")
    for row in stuck[1:]:
        wait_for(row, status="finished")


def test_a_bot_thinks_long_before_its_move_is_due(casino, slow):
    row = waiting_table(**two("slow") | {"pace": 3600}).row
    casino.order(row, hosting.start).result(PATIENCE)
    Table.objects.update(due_at=timezone.now())  # the deal
    casino.dealer.wake()
    wait_until(lambda: slow.thinkers, "the bot to think")
    assert Table.objects.get().due_at > timezone.now() + timedelta(minutes=30)


def test_a_person_does_not_queue_behind_tables_of_bots(casino, slow, monkeypatch):
    monkeypatch.setattr(bot_pool, "SECONDS_BEFORE_FREEING_SLOT", 2 * PATIENCE)
    monkeypatch.setattr(bot_pool, "SECONDS_BEFORE_GIVING_UP", 2 * PATIENCE)
    state = waiting_table(n_player=4, pace=0, rules="holdem", strategies=["quick"] * 3)
    row = state.row
    seating.sit(state, NOON, by=row.host_id, name="Ann")
    crowd = [casino.start("slow") for _ in range(bot_pool.BOTS_AT_ONCE + 1)]
    wait_until(lambda: len(slow.thinkers) == bot_pool.BOTS_AT_ONCE, "the slots to fill")

    casino.order(row, hosting.start).result(PATIENCE)
    wait_until(lambda: "Thought over" in reasons(table=row), "its turn")
    assert len(slow.thinkers) == bot_pool.BOTS_AT_ONCE
    slow.let_go()
    for each in crowd:
        wait_for(each, status="finished")


@pytest.mark.parametrize(
    ("strategy", "failure"), [("broken", "ZeroDivisionError"), ("slow", "TimeoutError")]
)
def test_a_bot_that_raises_or_never_answers_pauses_only_its_own_table(
    casino, monkeypatch, strategy, failure
):
    monkeypatch.setattr(bot_pool, "SECONDS_BEFORE_FREEING_SLOT", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(
            bot_pool, "SECONDS_BEFORE_GIVING_UP", 0.01 if strategy == "slow" else PATIENCE
        )
        wait_for(casino.start(strategy), status="paused", failure=failure)
    wait_for(casino.start("quick"), status="finished")
