"""A server's six connections to PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.faults import fold, health, players_turn
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.cluster

PAGES = 30
OURS = """from pg_stat_activity
    where datname = current_database() and application_name = 'pokersite'"""


def test_pages_queue_for_four_connections_and_never_for_the_dealers(tmp_path, database_url):
    with Site(tmp_path, DATABASE_URL=database_url) as site, ThreadPoolExecutor(PAGES) as visitors:
        site.serve()
        with players_turn(site) as (player, turn), psycopg.connect(database_url) as delay:
            delay.execute("LOCK games_arenarun")  # the arena's page reads it, and no step does
            pages = [visitors.submit(site.http.get, "/arena/") for _ in range(PAGES)]
            waiting = f"select count(*) {OURS} and wait_event_type = 'Lock'"
            wait_until(lambda: site.query(waiting) == [(4,)], "pages to fill the pool")

            # The dealer must even be able to connect again.
            site.query(f"select pg_terminate_backend(pid) {OURS} and query ~ 'games_tournament'")
            assert [player.next_of("held")["on"] for _ in range(2)] == [True, False]
            fold(player, turn)
            player.until(lambda table: table["game_over"])
            assert health(site) == (200, "ok")
            assert site.query(f"select count(*) {OURS}") == [(6,)]
        assert [page.result().status_code for page in pages] == [200] * PAGES
