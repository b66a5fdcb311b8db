import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from games.live.dealer import background_jobs
from games.live.dealer.batch import BatchRunner, Command
from games.live.updates.hub import Hub
from games.live.updates.subscriber import Subscriber
from games.models import Table
from games.services.tables.abandoned import (
    abandoned_tables,
    close_if_abandoned,
    record_visit,
    record_visits,
)
from games.services.tables.demo import ensure_demo
from games.services.tables.state import load_table
from tests.support.room import Room
from tests.support.tables import NOON, Audience

pytestmark = pytest.mark.django_db

NEXT_DAY = NOON + timedelta(hours=25)


def sweep(table_id, now=NEXT_DAY):
    BatchRunner(Audience()).run([Command(table_id, close_if_abandoned)], now)
    return Table.objects.get(pk=table_id)


def test_a_table_that_was_never_started_closes_after_a_day():
    room = Room("Ann")
    assert not sweep(room.id, NOON + timedelta(hours=23)).is_finished
    assert sweep(room.id).ending == "abandoned"


@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_a_paused_game_is_played_out_and_kept(rules):
    room = Room("Ann", "Ben", rules=rules).start()
    room.send("Host", "pause")
    assert load_table(room.id).is_mid_game
    table = sweep(room.id)
    assert (table.ending, table.games.exclude(finished_at=None).count()) == ("abandoned", 1)
    assert sum(seat.net for seat in table.seats.all()) == 0


def test_a_visit_puts_the_end_off():
    glanced_at, left_open = Room("Ann"), Room("Ben")
    evening = NOON + timedelta(hours=8)
    record_visit(load_table(glanced_at.id), evening)
    record_visits(table_ids=[left_open.id], now=evening)
    assert not abandoned_tables(NEXT_DAY)
    assert len(abandoned_tables(evening + timedelta(hours=24))) == 2


def test_a_table_that_moves_or_has_failed_is_left_alone_and_so_is_the_demo():
    Room("Ann", "Ben").start()
    Table.objects.filter(pk=Room("Cy").id).update(status="paused", failure="KeyError")
    ensure_demo()
    assert not abandoned_tables(NEXT_DAY + timedelta(days=9999))


@pytest.mark.django_db(transaction=True)
def test_the_sweep_closes_those_that_nobody_has_open(monkeypatch):
    monkeypatch.setattr(background_jobs, "SECONDS_BETWEEN_SWEEPS", 0)
    left_open, forgotten, hub = Room("Ann"), Room("Ben"), Hub()
    Table.objects.update(active_at=timezone.now() - timedelta(hours=25))
    hub.join(left_open.id, Subscriber(None, None))

    async def first_order():
        orders = asyncio.Queue()
        sweeping = asyncio.create_task(background_jobs.close_abandoned_tables(hub, orders.put))
        order = await orders.get()
        sweeping.cancel()
        return order

    assert asyncio.run(first_order()) == Command(forgotten.id, close_if_abandoned)
    assert [table.pk for table in abandoned_tables(timezone.now())] == [forgotten.id]
