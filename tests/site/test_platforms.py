"""What other systems need, as far as this one can show it."""

import socket
from contextlib import ExitStack

import pytest
from django.db import connection

from tests.support import altered
from tests.support.site import ROOT


def alter(site, variable):
    site.program = list(altered.PROGRAM)
    site.environment |= {variable: "1", "PYTHONPATH": str(ROOT)}


@pytest.mark.django_db
def test_sqlite_is_told_to_flush_a_macs_drive():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.long
@pytest.mark.parametrize("command", ["serve --port 0", "play 2 1", "migrate"])
def test_an_sqlite_that_is_too_old_is_named(site, command):
    alter(site, "OLD_SQLITE")
    done = site.run(*command.split())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "has SQLite 3.34.1, and Pokersite needs 3.35 or later" in done.stderr


@pytest.mark.long
def test_the_server_takes_more_connections_than_windows_can_select_from(site):
    alter(site, "WINDOWS_SELECT")
    site.serve("--no-demo")
    host = site.guest()
    table_id = site.table(host, n_games=1, pace=0)
    with ExitStack() as stack:
        first = stack.enter_context(site.socket(table_id))
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        last = stack.enter_context(site.socket(table_id, host))
        last.send("start")
        assert first.until_finished()[-1]["version"] == last.until_finished()[-1]["version"]
    assert "Traceback" not in site.output
