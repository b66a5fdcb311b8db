"""Real sockets, against a real server."""

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.site import PATIENCE, csrf_token, session_cookie, wait_until


@pytest.fixture(scope="module")
def host(server):
    return server.guest()


def test_a_table_is_announced_step_by_step_and_agrees_with_its_history(server, host):
    table_id = server.table(host, n_player=3, n_games=3, threshold=9, money=50, pace=0)
    with server.socket(table_id, host) as hosting, server.socket(table_id) as watching:
        first = watching.next()
        assert (first["type"], first["events"], first["you"]) == ("update", [], None)
        assert (first["table"]["status"], first["table"]["game"]) == ("waiting", 0)
        hosting.send("start")
        updates = watching.until_finished()

    assert [update["version"] for update in updates] == list(range(1, len(updates) + 1))
    for table in (update["table"] for update in updates):
        assert table["pot"] + sum(seat["money"] for seat in table["seats"]) == 150
    events = [event for update in updates for event in update["events"]]
    assert [(f"Player {e['seat']}", e["amount"]) for e in events if e["type"] == "bet"] == [
        (action["player"], action["amount"])
        for game in server.games(table_id)
        for round_ in game["rounds"]
        for action in round_["actions"]
    ]
    about_viewer = ("you", "is_host", "is_removed", "may_watch", "left_with", "request", "entry")
    assert server.view(table_id) == {
        key: updates[-1][key] for key in ("version", "table", *about_viewer)
    }


def test_a_table_plays_on_when_every_socket_has_closed(server, host):
    table_id = server.table(host, n_games=2, money=50, pace=0.01)
    with server.socket(table_id, host) as socket:
        socket.next()
        socket.ask("start")
    wait_until(lambda: server.view(table_id)["table"]["status"] == "finished", "the table's end")
    assert len(server.games(table_id)) == 2


def test_the_host_pauses_steps_and_changes_the_speed(server, host):
    table_id = server.table(host, pace=1000)
    with server.socket(table_id, host) as socket:
        socket.next()
        assert socket.ask("start")["table"]["status"] == "running"
        assert socket.ask("pause")["table"]["status"] == "paused"
        assert socket.ask("step")["table"]["game"] == 1
        assert socket.ask("speed", speed=4)["table"]["speed"] == 4
        assert socket.ask("resume")["table"]["status"] == "running"


def test_nobody_else_can_start(server, host):
    table_id = server.table(host)
    for visitor in (None, server.guest("Somebody else")):
        with server.socket(table_id, visitor) as socket:
            socket.next()
            assert socket.ask("start")["code"] == "not_host"
    assert server.view(table_id)["version"] == 0


@pytest.mark.parametrize(
    ("message", "code", "cause"),
    [
        ("not json", "malformed", "not valid JSON"),
        ("", "malformed", "not valid JSON"),
        ("[" * 4000, "malformed", "not valid JSON"),
        ("[1, 2]", "malformed", "a JSON object"),
        ("null", "malformed", "a JSON object"),
        ("{}", "malformed", '"type"'),
        ('{"type": "dance"}', "unknown_type", "dance"),
        ('{"type": ["start"]}', "unknown_type", "start"),
        ('{"type": null}', "unknown_type", "type null"),
        ('{"type": "speed"}', "malformed", "speed is missing"),
        ('{"type": "speed", "speed": "2"}', "malformed", "speed must be a number"),
        ('{"type": "speed", "speed": NaN}', "invalid", "speed must be one of"),
        (b"\x00\x01", "malformed", "binary"),
        (" " * 100_000, "malformed", "at most 4096"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_message_gets_its_cause_and_the_socket_stays_open(server, host, message, code, cause):
    with server.socket(server.table(host), host) as socket:
        socket.next()
        socket.connection.send(message)
        error = socket.next()
        assert (error["type"], error["code"]) == ("error", code)
        assert cause in error["message"]
        assert socket.ask("ping") == {"type": "pong", "watching": 1, "spectators": 1}
        assert socket.ask("start")["version"] == 1


@pytest.mark.parametrize(
    ("table_id", "headers", "code", "close_code"),
    [
        ("nosuchtable", None, "unknown_table", 4404),
        ("No-Such/Table", None, "unknown_table", 4404),
        (None, {"Authorization": "Bearer wrong"}, "bad_token", 4401),
        (None, {"Authorization": "Bearer"}, "bad_token", 4401),
    ],
)
def test_an_unknown_table_or_token_gets_an_error_and_a_close(
    server, host, table_id, headers, code, close_code
):
    with server.socket(table_id or server.table(host), headers) as socket:
        assert socket.next()["code"] == code
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    assert closed.value.rcvd.code == close_code


def test_a_cookie_counts_only_from_this_sites_origin(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as browser:
        csrf = {"X-CSRFToken": csrf_token(browser.get("/").cookies)}
        table_id = browser.post("/api/tables/", json={}, headers=csrf).json()["id"]
        cookie = {"Cookie": session_cookie(browser.cookies)}

    def answer_to_start(origin):
        with server.socket(table_id, cookie | ({"Origin": origin} if origin else {})) as socket:
            socket.next()
            return socket.ask("start").get("code", "started")

    other_port, other_scheme = "http://127.0.0.1:1", server.url.replace("http", "https")
    for origin in (None, "null", "http://other.example", other_port, other_scheme):
        assert answer_to_start(origin) == "not_host"
    assert answer_to_start(server.url) == "started"


def test_an_order_with_an_id_is_answered_once_it_is_carried_out(server):
    host = server.guest()
    with server.socket(server.table(host, bots=0), host) as socket:
        socket.next()
        assert socket.ask("sit", id=7)["you"]["seat"] == 1
        assert socket.next() == {"type": "done", "id": 7}
        assert socket.ask("sit", id=8)["code"] == "already_seated"
        assert socket.ask("ping")["type"] == "pong"
