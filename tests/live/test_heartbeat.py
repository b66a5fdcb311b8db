from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games.live.dealer.worker import BatchWorker
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.models import Audience
from games.services.servers import DEAD_AFTER, Heartbeat
from tests.support.tables import NOON

pytestmark = pytest.mark.django_db

SOON = NOON + timedelta(seconds=1)


def stored():
    return sorted(Audience.objects.values_list("server", "table_id", "sockets", "members"))


@pytest.fixture
def shared(monkeypatch):
    """Lets several servers share SQLite too, so that these tests run on both databases."""
    monkeypatch.setattr("games.services.servers.connection", type("Shared", (), {"vendor": ""}))


def test_on_sqlite_the_server_before_this_one_is_not_waited_for():
    Heartbeat("old").send({}, NOON)
    others = Heartbeat("new").send({}, SOON)
    assert list(others.heartbeats) == ([] if connection.vendor == "sqlite" else ["old"])


def test_a_server_reads_who_is_at_its_own_tables_and_no_others(shared):
    Heartbeat("A").send({f"far{n}": (1, [n]) for n in range(50)} | {"both": (2, [7])}, NOON)
    Heartbeat("B").send({"both": (3, []), "far0": (1, [])}, NOON)
    others = Heartbeat("C").send({"both": (1, [8]), "near": (1, [9])}, SOON)
    assert others.heartbeats == {"A": NOON, "B": NOON}
    assert sorted(each.pop("both") for each in others.audiences) == [(2, [7]), (3, [])]
    assert others.audiences == [{}, {}]


def test_a_server_that_holds_a_seat_hears_of_its_player_though_it_has_no_socket_there(shared):
    worker = BatchWorker(Hub())
    Heartbeat("other").send({"held": (1, [7]), "far": (1, [8])}, now := site_time.read())
    worker.runner.waiting_lists.deadlines["held"] = now + timedelta(minutes=2)
    with patch.object(site_time, "read", lambda: now):
        assert worker.work([], {}, ()).other_servers.audiences == [{"held": (1, [7])}]


def test_only_the_audiences_that_change_are_written():
    heartbeat = Heartbeat("A")
    heartbeat.send({"same": (1, [1]), "grows": (1, []), "leaves": (1, [])}, NOON)
    same = Audience.objects.get(table_id="same")
    later = {"same": (1, [1]), "grows": (2, [5]), "comes": (1, [])}
    heartbeat.send(later, NOON)
    assert stored() == [("A", "comes", 1, []), ("A", "grows", 2, [5]), ("A", "same", 1, [1])]
    assert Audience.objects.get(table_id="same") == same
    with CaptureQueriesContext(connection) as queries:
        heartbeat.send(dict(later), SOON)
    assert not [each for each in queries if "games_audience" in each["sql"]]


def test_a_silent_server_loses_its_audiences_and_writes_them_again_if_it_wakes(shared):
    slow, other, audiences = Heartbeat("slow"), Heartbeat("other"), {"table": (1, [7])}
    slow.send(audiences, NOON)
    others = other.send({"table": (1, [])}, SOON + DEAD_AFTER)
    assert (others.has_lost_server, others.heartbeats, others.audiences) == (True, {}, [])
    assert stored() == [("other", "table", 1, [])]
    slow.send(audiences, SOON + DEAD_AFTER)
    others = other.send({"table": (1, [])}, SOON + DEAD_AFTER)
    assert (others.has_lost_server, others.audiences) == (False, [audiences])


def test_a_commit_that_was_never_confirmed_leaves_no_stale_audience(monkeypatch):
    heartbeat = Heartbeat("A")
    heartbeat.send({}, NOON)
    write = heartbeat._write

    def write_and_lose_the_connection(*arguments):
        write(*arguments)
        raise OperationalError

    monkeypatch.setattr(heartbeat, "_write", write_and_lose_the_connection)
    with pytest.raises(OperationalError):
        heartbeat.send({"table": (1, [7])}, NOON)
    monkeypatch.undo()
    heartbeat.send({}, SOON)
    assert stored() == []
