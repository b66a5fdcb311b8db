"""Tables that only bots play pause when their maker's budget is spent, or the disk is low."""

import shutil

import pytest
from django.test import Client

from games import limits
from games.models import Hand, Round, Table
from games.selectors.audit import audit
from games.web import quotas
from tests.support.packed import stored_actions
from tests.support.room import Room, browser_of, shuffled

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60
MOVES_A_GAME = 4 + 2 * (1 + 4)  # four hands, and two rounds in which nobody folds


@pytest.fixture(autouse=True)
def budget_of_three_games(monkeypatch):
    monkeypatch.setattr(limits, "BOT_MOVES", limits.Quota(3 * MOVES_A_GAME - 1, DAY // 60))


@pytest.fixture
def leave_free(monkeypatch):
    def pretend(free, total=100 * 2**30):
        usage = shutil.disk_usage(".")._replace(total=total, free=free)
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)

    return pretend


def table_of_bots(address="192.0.2.1", room=None, **body):
    room = room or Room(deck=shuffled(1))
    host = browser_of(room, "Host")
    body = {"n_player": 4, "n_games": 20, "threshold": 9, "money": 1000, "pace": 0} | body
    room.id = host.post("/api/tables/", body, "application/json", REMOTE_ADDR=address).json()["id"]
    return room


def run(room, order="start"):
    room.send("Host", order)
    room.until(lambda: room.row.due_at is None)
    reason = room.table["pause_reason"]
    return room.table["game"], reason["code"] if reason else ""


def test_the_budget_is_for_all_of_an_addresss_tables_outlasts_a_restart_and_refills():
    room = table_of_bots()
    assert run(room) == (3, "bot_budget")
    assert Hand.objects.count() + Round.objects.count() + len(stored_actions()) == 3 * MOVES_A_GAME

    room.restart()
    quotas.forget_all()
    for order in ("resume", "step"):
        assert room.refuses("Host", order, "daily budget") == "bot_budget"
    assert run(table_of_bots()) == (0, "bot_budget")
    assert run(table_of_bots("192.0.2.2")) == (3, "bot_budget")

    room.wait(DAY / 3)
    assert run(room, "resume") == (4, "bot_budget")
    room.wait(30 * DAY)  # it never holds more than a day's
    assert run(room, "resume") == (7, "bot_budget")
    assert audit() == []


def test_a_clock_that_was_a_year_ahead_does_not_keep_the_budget_spent_for_a_year():
    room = table_of_bots()
    run(room)
    room.wait(-365 * DAY)
    assert run(room, "resume") == (6, "bot_budget")


def test_the_setting_lifts_the_budget(settings):
    room = table_of_bots()
    run(room)
    settings.RATE_LIMITS = False
    assert run(room, "resume") == (20, "")


def test_a_table_that_its_host_pauses_or_ends_afterwards_gives_no_stale_reason():
    ended, room = table_of_bots(), table_of_bots()
    run(ended)
    ended.send("Host", "end")
    assert run(room) == (0, "bot_budget")
    room.wait(DAY)
    room.send("Host", "resume")
    room.send("Host", "pause")
    assert [each.table["pause_reason"] for each in (ended, room)] == [None, None]


def test_a_spectator_and_single_steps_are_no_way_round():
    room = table_of_bots()
    room.arrive("Host")
    room.send("Host", "start")
    while not (refusal := room.attempt("Host", "step")):
        pass
    assert (refusal.code, room.row.game_number) == ("bot_budget", 3)


def test_a_table_that_people_left_to_added_bots_pauses_until_a_person_plays():
    room = table_of_bots(bots=0, fixed_bet=1)
    room.send("Host", "sit")
    room.send("Host", "leave")
    for _ in range(4):
        room.send("Host", "add_bot")
    assert run(room) == (3, "bot_budget")

    room.send("Host", "remove", seat=1)
    room.send("Ann", "sit")
    room.send("Host", "resume")
    for _ in range(2):
        room.step()
        room.play_out()
    assert (room.row.game_number, room.row.status, room.row.pause_reason) == (5, "running", "")


def test_play_again_draws_on_the_budget_of_whoever_presses_it():
    room = table_of_bots()
    run(room)
    page = Client(REMOTE_ADDR="192.0.2.1").post(f"/tables/{room.id}/again/", follow=True)
    room.id = page.context["table"]["id"]
    Table.objects.filter(pk=room.id).update(due_at=room.now)
    room.step()
    assert (room.row.game_number, room.row.pause_reason) == (0, "bot_budget")


@pytest.mark.parametrize(("total", "floor"), [(100 * 2**30, 2**30), (2**30, 2**28)])
def test_on_a_low_disk_bots_and_programs_pause_and_people_play_on(
    leave_free, settings, total, floor
):
    settings.RATE_LIMITS = False
    leave_free(floor - 1, total)
    bots, programs = table_of_bots(n_games=1), Room(bots=1)
    programs.send("Robin", "sit", bot=True)
    assert run(bots) == run(programs) == (0, "low_disk")
    assert bots.refuses("Host", "resume", "low on disk space") == "low_disk"
    assert Room("Ann", bots=3).start().row.game_number == 1

    leave_free(floor, total)
    assert run(bots, "resume") == (1, "")
