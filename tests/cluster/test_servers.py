"""Two servers on PostgreSQL and Redis."""

import signal

import psycopg
import pytest
from websockets import ConnectionClosed

from tests.support.cluster import servers
from tests.support.devices import check_a_dropped_device_is_shut_out, check_one_racer_gets_the_code
from tests.support.faults import (
    assert_same_turn_with_new_clock,
    fold,
    health,
    players_turn,
    wait_for_health,
)
from tests.support.site import CASES, Site, session_cookie, wait_until

pytestmark = pytest.mark.cluster


@pytest.fixture
def pair(tmp_path, database_url, redis):
    with servers(2, tmp_path, DATABASE_URL=database_url, REDIS_URL=redis.url()) as sites:
        wait_until(lambda: sites[0].query("select count(*) from games_server") == [(2,)], "both")
        yield sites


def without_count(updates):
    return [{**update, "watching": None, "spectators": None} for update in updates]


def caught_up(socket, version):
    while (update := socket.next_of("update"))["version"] < version:
        pass
    return update


def test_a_code_works_once_and_a_dropped_device_is_shut_out_on_every_server(pair):
    check_one_racer_gets_the_code(*pair)
    check_a_dropped_device_is_shut_out(*pair)


def test_any_server_serves_any_player(pair, subtests):
    first, second = pair

    with subtests.test("both send every version, with its events, and odds"):
        host = first.guest()
        table_id = second.table(host, n_player=2, n_games=1, threshold=9, pace=0.05)
        with (
            first.socket(table_id, host) as hosting,
            first.socket(table_id) as near,
            second.socket(table_id) as far,
            second.socket(table_id, odds=True) as curious,
        ):
            near.next(), far.next(), curious.next()
            wait_until(lambda: near.ask("ping")["watching"] == 4, "all sockets to be counted")
            hosting.send("start")
            updates = far.until_finished()
            assert without_count(updates) == without_count(near.until_finished())
            assert [each["version"] for each in updates] == list(range(1, len(updates) + 1))
            assert len(curious.next_of("odds")["seats"]) == 2

    with subtests.test("an action that is sent to both is taken once, and cards stay hidden"):
        with (
            players_turn(first) as (here, before),
            second.socket(here.table_id, here.guest) as there,
            second.socket(here.table_id) as watcher,
        ):
            assert there.next()["you"] == before["you"]
            watcher.next()
            for socket in (here, there):
                fold(socket, before)
            for update in watcher.until_finished():
                assert [seat["cards"] for seat in update["table"]["seats"]] == [None, None]
            assert there.next_of("update")["you"]["cards"] == before["you"]["cards"]
        actions = first.games(here.table_id)[0]["rounds"][0]["actions"]
        assert [each["action"] for each in actions if each["player"] == "Ann"] == ["fold"]

    def leaves_the_table_where_it_is():
        with (
            players_turn(first) as (here, turn),
            second.socket(here.table_id, here.guest) as there,
        ):
            there.next()
            here.send("chat", text="This step tells the other server who has the table")
            there.next()
            dealer = f"select dealt_by from games_table where id = '{here.table_id}'"
            before = first.query(dealer)
            there.send("act", turn=turn["you"]["turn"], action="fold", id=1)
            assert there.next()["type"] == "update", "the update comes before `done`"
            there.next_of("done")
            return first.query(dealer) == before

    with subtests.test("an action is forwarded to the server that has the table"):
        wait_until(leaves_the_table_where_it_is, "a try in which that server is not late")

    with subtests.test("a cookie from one is good at the other"):
        table_id = first.table(first.guest(), n_player=2, bots=0)
        cookie = session_cookie(first.http.get(f"/tables/{table_id}/").cookies)
        browser = {"Cookie": cookie, "Origin": second.url}
        with second.socket(table_id, browser) as socket:
            socket.next()
            assert socket.ask("sit", name="Ann")["you"]["seat"] == 1

    with subtests.test("there is one demo, which plays for a watcher at either"):
        (demo,) = first.query("select id from games_table where origin = 'demo'")
        for site in pair:
            with site.socket(*demo) as watcher:
                assert watcher.next()["version"] < watcher.next_of("update")["version"]


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_other_carries_the_tables_of_one_that_is_gone(pair, fate):
    first, second = pair
    host = first.guest()
    table_id = first.table(host, n_games=100_000, money=10**6, pace=0)
    with (
        players_turn(first) as (player, before),
        first.socket(table_id, host) as hosting,
        second.socket(player.table_id, player.guest) as moved,
    ):
        moved.next()
        player.send("chat", text="From now on, the second server forwards actions to the first")
        moved.next()
        hosting.send("start")
        hosting.until(lambda table: table["game"] == 2)
        first.process.send_signal(fate)
        game = second.view(table_id)["table"]["game"]
        wait_until(lambda: second.view(table_id)["table"]["game"] > game + 1, "the next games")
        assert_same_turn_with_new_clock(before, moved.next_of("update"))
        fold(moved, before)
        moved.until_finished()
        first.process.send_signal(signal.SIGCONT)
        wait_for_health(second, 200, "ok")
    assert second.run("audit").returncode == 0


def test_play_outlasts_the_loss_of_redis_and_a_restart_of_postgresql(pair, redis, postgres):
    first, second = pair
    with players_turn(first) as (player, _), second.socket(player.table_id) as watcher:
        watcher.next()

        redis.crash()
        wait_for_health(second, 200, "degraded")
        said = player.ask("chat", text="Without Redis")
        late = watcher.next()
        assert (late["version"], late["events"]) == (said["version"], [])
        redis.start()
        for site in pair:
            wait_for_health(site, 200, "ok")

        postgres.crash()
        try:
            assert [socket.next_of("held")["on"] for socket in (player, watcher)] == [True, True]
            assert health(first) == (503, "held")
            with second.socket(player.table_id) as turned_away:
                assert turned_away.next()["code"] == "unavailable"
        finally:
            postgres.start()
        assert [socket.next_of("held")["on"] for socket in (player, watcher)] == [False, False]
        # Both have restarted the clock. A catch-up still to come could overtake the fold's events.
        version = first.view(player.table_id)["version"]
        after, _ = (caught_up(socket, version) for socket in (player, watcher))
        assert_same_turn_with_new_clock(said, after)
        fold(player, after)
        events = [
            event["type"] for update in watcher.until_finished() for event in update["events"]
        ]
        assert "fold" in events, "Redis carries updates again"
        assert [site.http.get("/").status_code for site in pair] == [200, 200]


def test_one_that_alone_has_lost_the_database_sends_its_sockets_to_the_others(
    tmp_path, postgres, database_url, redis
):
    postgres.query("CREATE ROLE unlucky LOGIN SUPERUSER")
    urls = [database_url, database_url.replace("poker@", "unlucky@")]
    well, cut_off = (
        Site(tmp_path / str(n), DATABASE_URL=url, REDIS_URL=redis.url())
        for n, url in enumerate(urls)
    )
    with well, cut_off:
        well.serve()
        cut_off.serve()
        with players_turn(cut_off) as (player, before):
            postgres.query("ALTER ROLE unlucky NOLOGIN")
            postgres.query(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'unlucky'"
            )
            assert player.next_of("held")["on"]
            with pytest.raises(ConnectionClosed, match="4503"):
                player.next_of("update")
        with well.socket(player.table_id, player.guest) as moved:
            assert_same_turn_with_new_clock(before, moved.next())


def test_a_file_that_is_imported_twice_at_once_is_stored_once(tmp_path, database_url):
    site = Site(tmp_path, DATABASE_URL=database_url)
    waiting = "select count(*) from pg_stat_activity where wait_event_type = 'Lock'"
    with psycopg.connect(database_url) as delay:
        delay.execute("LOCK games_table IN SHARE MODE")  # they can start, but not write
        runs = [site.launch("import_hands", CASES / "legal" / "side-pot.phh") for _ in range(2)]
        wait_until(lambda: site.query(waiting) == [(2,)], "both imports to be under way")
    assert [run.wait() for run in runs] == [0, 0]
    assert site.query("select count(*) from games_game") == [(1,)]
