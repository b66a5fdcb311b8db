import asyncio

import pytest

from games.live.dealer import loop
from games.live.dealer.commit_delay import MAX_SECONDS, CommitDelay
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.models import Seat, Table
from games.services.tables.state import TableState


def delay_after_a_second_of(tables, strategies=("shark", "")):
    seats = {number: Seat(strategy=each) for number, each in enumerate(strategies)}
    states = [TableState(Table(pk=str(number)), seats, []) for number in range(tables)]
    delay = CommitDelay(now=0)
    for batch in range(1, 101):
        delay.count(states, now=batch / 100)
    return delay


@pytest.mark.parametrize(("tables", "seconds"), [(1, 0.0001), (100, 0.01), (2000, MAX_SECONDS)])
def test_batches_are_spaced_by_how_many_tables_move_and_not_by_how_fast(tables, seconds):
    assert delay_after_a_second_of(tables).seconds == pytest.approx(seconds)


def test_no_guest_waits_for_the_sake_of_tables_of_bots():
    assert delay_after_a_second_of(240, ["shark", "shark"]).seconds == 0


def test_the_delay_goes_when_the_tables_do():
    delay = delay_after_a_second_of(500)
    delay.count([], now=2)
    assert delay.seconds == 0


@pytest.mark.parametrize(("slept", "is_down_time"), [(MAX_SECONDS, False), (10, True)])
def test_a_server_that_freezes_during_the_delay_restarts_the_turn_clocks(
    monkeypatch, slept, is_down_time
):
    dealer, clock = loop.Dealer(Hub()), [0]
    dealer._work_arrived, dealer._may_be_clustered = asyncio.Event(), False
    dealer._worker.was_interrupted = False

    async def sleep(seconds):
        clock[0] += slept

    monkeypatch.setattr(loop, "monotonic", lambda: clock[0])
    monkeypatch.setattr(loop.asyncio, "sleep", sleep)
    asyncio.run(dealer._wait_for_work(site_time.now(), not_before=MAX_SECONDS))
    assert dealer._worker.was_interrupted == is_down_time
