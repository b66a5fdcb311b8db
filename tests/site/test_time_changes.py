"""Tables go on when the clock is set. Only the servers' own processes see another time."""

from contextlib import ExitStack, contextmanager

import pytest

from tests.support import altered
from tests.support.site import ROOT, Site, wait_until

HOUR = 3600


class Clock:
    def __init__(self, site):
        self._file = site.folder.with_suffix(".clock")
        self.set(0)
        site.program = list(altered.PROGRAM)
        site.environment |= {"CLOCK_FILE": str(self._file), "PYTHONPATH": str(ROOT)}

    def set(self, seconds_ahead):
        (draft := self._file.with_suffix(".draft")).write_text(str(seconds_ahead))
        draft.replace(self._file)


def table_of_bots(site):
    host = site.guest()
    table_id = site.table(host, pace=0.3, money=10**6, n_games=1000)
    with site.socket(table_id, host) as hosting:
        hosting.send("start")
        hosting.until(lambda table: table["game"] == 1)
    return table_id


def plays_on(site, table_id):
    before = site.view(table_id)["version"]
    return wait_until(lambda: site.view(table_id)["version"] > before + 2, "three more steps")


@contextmanager
def player_on_the_clock(site):
    ann = site.guest("Ann")
    settings = {"n_player": 2, "bots": 1, "pace": 0, "turn_seconds": 60}
    table_id = site.table(ann, **settings, time_bank=30, money=10**6)
    with site.socket(table_id, ann) as socket:
        socket.send("sit")
        socket.send("start")
        socket.table_id, socket.view = table_id, socket.until(lambda table: table["clock"])[-1]
        yield socket


def has_whole_turn(view, turn):
    """The same decision, with its 60 seconds and its bank, and at most five to reconnect."""
    clock = view["table"]["clock"]
    bank = clock["ends_at"] - clock["bank_from"]
    return (view["you"]["turn"], round(bank)) == (turn, 30) and (
        30 < clock["bank_from"] - view["now"] <= 65
    )


@pytest.mark.long
@pytest.mark.parametrize("change", [-HOUR, HOUR, 50 * HOUR])
def test_tables_go_on_and_nobody_loses_a_turn(site, change):
    clock = Clock(site)
    site.serve("--no-demo")
    with player_on_the_clock(site) as ann:  # with nothing else to wake the dealer
        clock.set(change)
        assert has_whole_turn(ann.next_of("update"), ann.view["you"]["turn"])
        bots = table_of_bots(site)
        clock.set(2 * change)
        assert plays_on(site, bots)
        assert plays_on(site, bots)  # by now the server has looked for sockets that are too old
        ann.send("ping")
        assert ann.next_of("pong")
    assert "Traceback" not in site.output


@pytest.mark.long
def test_so_they_do_if_the_clock_is_set_back_while_the_server_is_off(site):
    clock = Clock(site)
    site.serve("--no-demo")
    bots = table_of_bots(site)
    with player_on_the_clock(site) as ann:
        site.kill()
    clock.set(-HOUR)
    site.serve("--no-demo")
    assert plays_on(site, bots)
    with site.socket(ann.table_id) as watching:
        view = watching.next()
    assert 30 < view["table"]["clock"]["bank_from"] - view["now"] <= 65


@pytest.mark.long
def test_chat_is_not_held_up_by_lines_from_the_future(site):
    clock = Clock(site)
    del site.environment["POKERSITE_RATE_LIMITS"]
    site.serve("--no-demo")
    host = site.guest()
    with site.socket(site.table(host), host) as socket:
        socket.next()
        assert [socket.ask("chat", text="Hi")["type"] for _ in range(5)] == ["update"] * 5
        clock.set(-HOUR)
        assert socket.ask("chat", text="Hi")["type"] == "update"


@pytest.mark.long
def test_a_day_that_the_clock_skips_does_not_count_towards_abandonment(site):
    clock = Clock(site)
    site.serve("--no-demo")
    site.table(site.guest())
    clock.set(50 * HOUR)
    hours = "select round((julianday(active_at) - julianday('now')) * 24) from games_table"
    wait_until(lambda: site.query(hours) == [(50,)], "the last visit to move with the clock")


@pytest.mark.cluster
def test_servers_go_by_the_databases_clock(tmp_path, database_url, redis):
    with ExitStack() as stack:
        shared = {"DATABASE_URL": database_url, "REDIS_URL": redis.url()}
        first, second = (stack.enter_context(Site(tmp_path / name, **shared)) for name in "ab")
        first.query(
            f"""create table ahead as select interval '0' as by;
            create function public.clock_timestamp() returns timestamptz language sql
                as 'select pg_catalog.clock_timestamp() + by from public.ahead';
            alter database {database_url.split("/")[-1]} set search_path = public, pg_catalog"""
        )
        own_clock = Clock(second)
        for site in (first, second):
            site.serve("--no-demo")
        bots = table_of_bots(second)
        with player_on_the_clock(second) as ann:
            turn = ann.view["you"]["turn"]
            for seconds in (HOUR, -HOUR):
                own_clock.set(seconds)
                assert plays_on(second, bots)
            for hours in (-1, 1):
                first.query(f"update ahead set by = interval '{hours} hours'")
                while (
                    abs((view := ann.next_of("update"))["now"] - ann.view["now"] - hours * HOUR)
                    > 99
                ):
                    pass
                assert has_whole_turn(view, turn)
                assert plays_on(first, bots)
        second.kill()
        first.query("update ahead set by = interval '0'")
        wait_until(lambda: len(first.query("select id from games_server")) == 1, "a strike-off")
        assert plays_on(first, bots)
