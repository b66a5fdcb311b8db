"""One server on SQLite, when it is killed or frozen, or its database is locked or full."""

import resource
import signal
import sqlite3
import sys
import time
from contextlib import closing

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.faults import (
    assert_same_turn_with_new_clock,
    fold,
    health,
    players_turn,
    wait_for_health,
)
from tests.support.site import ADMIN_PASSWORD, PATIENCE, csrf_token, wait_until

pytestmark = pytest.mark.long

SHORT_TURN = {"turn_seconds": 4, "time_bank": 0}


def outlast(update, *, by=0.0):
    time.sleep(max(0, update["table"]["clock"]["ends_at"] + by - time.time()))


def test_nobody_loses_a_turn_to_a_crash(site):
    site.serve("--no-demo")
    with players_turn(site) as (socket, before):
        site.kill()
    site.query(  # it stays down for an hour
        "update games_table set due_at = datetime(due_at, '-1 hour'),"
        " clock_started_at = datetime(clock_started_at, '-1 hour')"
    )
    site.serve("--no-demo")
    with site.socket(socket.table_id, socket.guest) as again:
        after = again.next()
        assert_same_turn_with_new_clock(before, after)
        fold(again, after)
        folded = again.until(lambda table: table["rounds"] != after["table"]["rounds"])[-1]
        assert folded["events"][0]["type"] == "fold"


def test_nor_to_a_machine_that_slept(site):
    site.serve("--no-demo")
    with players_turn(site, **SHORT_TURN) as (socket, before):
        socket.ask("ping")  # the dealer sends the turn just before it begins to wait
        site.process.send_signal(signal.SIGSTOP)
        outlast(before, by=3.2)
        site.process.send_signal(signal.SIGCONT)
        assert_same_turn_with_new_clock(before, socket.next_of("update"))


def test_a_locked_database_holds_the_tables_and_says_so_until_it_passes(site):
    site.serve("--no-demo")
    with players_turn(site, **SHORT_TURN) as (socket, before):
        with closing(sqlite3.connect(site.folder / "pokersite.sqlite3")) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            wait_for_health(site, 503, "held")
            assert "locked" in site.http.get("/healthz").json()["message"]
            assert socket.next_of("held")["on"]
            with site.socket(socket.table_id) as latecomer:
                assert [latecomer.receive()["type"] for _ in range(2)] == ["update", "held"]
            outlast(before)
        assert not socket.next_of("held")["on"]
        assert_same_turn_with_new_clock(before, socket.next_of("update"))
        assert health(site) == (200, "ok")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit: use Linux")
def test_a_full_disk_holds_the_tables_and_loses_nothing(site):
    site.serve("--no-demo")
    with (
        players_turn(site) as (socket, before),
        httpx.Client(base_url=site.url, trust_env=False, timeout=PATIENCE) as admin,
    ):
        csrf = csrf_token(admin.get("/admin/login/").cookies)
        form = {"username": "admin", "password": ADMIN_PASSWORD, "csrfmiddlewaretoken": csrf}
        admin.post("/admin/login/", data=form)
        room = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4000, room[1]))
        fold(socket, before)
        assert socket.next_of("error")["code"] == "unavailable"
        assert "disk" in site.http.get("/healthz").json()["message"]
        refused = site.http.post("/api/players/", json={"name": "Ben"})
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        page = site.http.get(f"/tables/{socket.table_id}/")
        assert (page.status_code, "Nothing is lost" in page.text) == (503, True)
        assert "the disk is full" in admin.get("/admin/").text

        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, room)
        assert not socket.next_of("held")["on"]
        assert_same_turn_with_new_clock(before, socket.next_of("update"))
        fold(socket, before)
        socket.until_finished()
    actions = site.games(socket.table_id)[0]["rounds"][0]["actions"]
    assert [each["action"] for each in actions if each["player"] == "Ann"] == ["fold"]


def test_a_table_that_cannot_be_loaded_is_put_aside_and_its_sockets_are_told(site):
    site.serve("--no-demo")
    with players_turn(site) as (socket, before), players_turn(site) as (other, others_turn):
        site.query(f"update games_game set deck = 'torn' where table_id = '{socket.table_id}'")
        site.query(f"update games_table set version = version + 1 where id = '{socket.table_id}'")
        fold(socket, before)
        assert socket.next()["code"] == "table_failed"
        with pytest.raises(ConnectionClosed, match="4500"):
            socket.next_of("update")
        fold(other, others_turn)
        other.until_finished()
    assert site.query("select id from games_table where failure != ''") == [(socket.table_id,)]
    assert f"[table {socket.table_id[:6]}, game 1] A step failed" in site.output


def test_so_is_one_that_a_visitor_finds_damaged(site):
    site.serve("--no-demo")
    with players_turn(site, turn_seconds=3600) as (socket, _):
        site.kill()
    site.query("update games_game set deck = 'torn'")
    site.serve("--no-demo")
    page = site.http.get(f"/tables/{socket.table_id}/")
    assert (page.status_code, "paused until the admin" in page.text) == (409, True)
    wait_until(lambda: site.query("select id from games_table where failure != ''"), "the dealer")
    assert site.view(socket.table_id)["code"] == "table_failed"
