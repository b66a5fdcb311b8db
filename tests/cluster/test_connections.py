"""A server's six connections to PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.support.faults import fold, players_turn
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.cluster

OURS = """from pg_stat_activity
    where datname = current_database() and application_name = 'pokersite'"""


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
