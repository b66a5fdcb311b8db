"""What is tuned for crowds, on a real server."""

import shutil
import signal
import sys
from contextlib import ExitStack

import pytest

from games.live.updates.fan_out import SOCKETS_AT_ONCE
from tests.support.site import Site, free_port, wait_until


def test_a_first_view_comes_from_memory_only_while_the_database_agrees(server):
    table_id = server.table(server.guest(), name="Before")

    def name_for_a_newcomer():
        with server.socket(table_id) as socket:
            return socket.next()["table"]["name"]

    assert name_for_a_newcomer() == "Before"
    server.query(f"update games_table set name = 'After' where id = '{table_id}'")
    assert name_for_a_newcomer() == "Before"
    server.query(f"update games_table set version = version + 1 where id = '{table_id}'")
    assert name_for_a_newcomer() == "After"


def test_a_racing_table_waits_for_its_crowd_which_misses_nothing(server):
    host = server.guest()
    table_id = server.table(host, n_games=2, pace=0)
    with ExitStack() as stack:
        crowd = [stack.enter_context(server.socket(table_id)) for _ in range(SOCKETS_AT_ONCE + 1)]
        assert [socket.next()["version"] for socket in crowd] == [0] * len(crowd)
        stack.enter_context(server.socket(table_id, host)).send("start")
        seen = [[update["version"] for update in socket.until_finished()] for socket in crowd]
    assert seen == [list(range(1, server.view(table_id)["version"] + 1))] * len(crowd)


@pytest.mark.long
def test_a_table_plays_on_a_plain_asgi_server(tmp_path):
    with Site(tmp_path / "site") as site:
        site.run("audit")
        site.program, site.port = [sys.executable, "-m", "daphne"], free_port()
        # Its dealer starts with the first socket, so /healthz is not content until then.
        site.listen("--port", str(site.port), "pokersite.asgi:application", ready_at="/")
        host = site.guest()
        with site.socket(site.table(host, n_games=1, pace=0), host) as socket:
            socket.send("start")
            versions = [update["version"] for update in socket.until_finished()]
    assert versions == list(range(len(versions)))


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_a_closed_socket_is_freed_without_the_garbage_collector(tmp_path, migrated_folder):
    """The server seldom collects old objects, so they would pile up."""
    counting = """if True:
        import gc, signal
        from pokersite.cli import main
        def count(*_):
            names = [type(each).__name__ for each in gc.get_objects()]
            print("alive:", names.count("Socket"), names.count("TableConsumer"), flush=True)
        signal.signal(signal.SIGUSR1, count)
        gc.disable()
        main()"""

    def counts(text):
        site.process.send_signal(signal.SIGUSR1)
        return f"alive: {text}" in site.output

    folder = shutil.copytree(migrated_folder, tmp_path / "data")
    with Site(folder, [sys.executable, "-c", counting], POKERSITE_RATE_LIMITS="on") as site:
        site.serve("--no-demo")
        host = site.guest()
        with site.socket(site.table(host, bots=0), host) as socket:
            socket.next()
            assert socket.ask("sit")["you"]
            wait_until(lambda: counts("1 1"), "the open socket to be counted")
        wait_until(lambda: counts("0 0"), "it to be freed")
