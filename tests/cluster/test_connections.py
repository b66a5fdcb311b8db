"""A server's six connections to PostgreSQL."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from games.live.connections import SECONDS_TO_WAIT_IN_OUTAGE
from tests.support.faults import fold, players_turn, wait_for_health
from tests.support.site import Site, csrf_token, session_cookie, wait_until

pytestmark = pytest.mark.cluster

OURS = """from pg_stat_activity
    where datname = current_database() and application_name = 'pokersite'"""


def with_pool(size):
    """The `pokersite` program, whose pool outwaits a test, so that a wait in vain fails it."""
    options = {"min_size": size, "max_size": size, "timeout": 3600}
    setting = f"from pokersite.server import cluster; cluster._POOL.update({options})"
    return [sys.executable, "-c", f"{setting}; from pokersite.cli import main; main()"]


@contextmanager
def slow_pages(site, database_url, count):
    """They fill the pool until the block ends."""
    with ThreadPoolExecutor(count) as visitors, psycopg.connect(database_url) as delay:
        delay.execute("LOCK games_arenarun")  # the arena's page reads it, and no step does
        pages = [visitors.submit(site.http.get, "/arena/") for _ in range(count)]
        waiting = f"select count(*) {OURS} and wait_event_type = 'Lock'"
        wait_until(lambda: site.query(waiting)[0][0] >= 4, "pages to fill the pool")
        yield pages


def test_pages_queue_for_four_connections_and_never_for_the_dealers(tmp_path, database_url):
    with Site(tmp_path, DATABASE_URL=database_url) as site:
        site.serve()
        site.http.get("/arena/")  # the first request loads the templates
        with slow_pages(site, database_url, 20) as pages:
            assert site.query(f"select count(*) {OURS}") == [(6,)]
        assert {page.result().status_code for page in pages} == {200}

        with players_turn(site) as (player, turn), slow_pages(site, database_url, 4) as pages:
            dealers = f"{OURS} and query !~ 'games_arenarun|advisory'"
            assert site.query(f"select pg_terminate_backend(pid) {dealers}") == [(True,)]
            assert [player.next_of("held")["on"] for _ in range(2)] == [True, False]
            fold(player, turn)
            player.until(lambda table: table["game_over"])
            assert not any(page.done() for page in pages)


def test_one_connection_is_enough_for_a_clubs_pages_and_sockets(tmp_path, database_url):
    with Site(tmp_path, with_pool(1), DATABASE_URL=database_url) as site:
        site.serve("--no-demo")
        host = site.guest()
        club = site.http.post("/api/clubs/", json={"name": "Thursdays"}, headers=host).json()
        choices, home = {"club": club["id"], "bots": 0}, f"/clubs/{club['id']}/"
        table_id = site.table(host, **choices)
        tournament = site.http.post("/api/tournaments/", json=choices, headers=host).json()

        def post(page, **fields):
            token = {"X-CSRFToken": csrf_token(site.http.cookies)}
            assert site.http.post(home + page, data=fields, headers=token).status_code == 302

        site.http.get(home + (invitation := f"join/{club['invitation']}/"))
        post(invitation, your_name="Ann")
        ann = {"Cookie": session_cookie(site.http.cookies), "Origin": site.url}
        with (
            site.socket(table_id, ann) as at_table,
            site.tournament_socket(tournament["id"], ann) as at_tournament,
        ):
            assert at_table.next()["type"] == at_tournament.next()["type"] == "update"
            assert at_table.ask("sit", name="Ann")["you"]
            for page in ("", "members/", "leaderboard.csv"):
                assert site.http.get(home + page).status_code == 200
            post("do/leave/")  # it waits for a check of the sockets, which needs a connection too
            for socket in (at_table, at_tournament):
                with pytest.raises(ConnectionClosed, match="4403"):
                    socket.next_of("pong")
        assert site.http.get(home).status_code == 403


def test_pages_wait_for_a_busy_pool_but_not_for_a_dead_database(tmp_path, postgres, database_url):
    with Site(tmp_path, with_pool(4), DATABASE_URL=database_url) as site:
        site.serve("--no-demo")
        postgres.crash()
        try:
            wait_for_health(site, 503, "held")
            assert [site.http.get(page).status_code for page in ("/", "/arena/")] == [503, 503]
        finally:
            postgres.start()
        wait_for_health(site, 200, "ok")
        with slow_pages(site, database_url, 8) as pages:
            time.sleep(3 * SECONDS_TO_WAIT_IN_OUTAGE)  # long enough for a short wait to run out
        assert {page.result().status_code for page in pages} == {200}
