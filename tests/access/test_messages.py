"""Tries every row of messages.txt, on a real server's sockets."""

import json
from contextlib import ExitStack
from functools import cache

import pytest

from tests.access.roles import HEALTH, MESSAGES, ROLES, foreign_origins
from tests.access.scenes import Scene

pytestmark = pytest.mark.long

AT_HOME = ROLES[:-1]
MEMBERS = {"player", "rival", "host"}
# Each use needs a new table. These are the ones that let somebody in, or have something to tell.
ALSO_WHEN_CLOSED = {"sit", "seat_moved", "call", "show", "chat"}

every_row = pytest.mark.parametrize("row", MESSAGES, ids=lambda row: row["message"])
open_and_closed = pytest.mark.parametrize("watchers", [True, False], ids=["open", "closed"])


@pytest.fixture(scope="module")
def shared_scene(cast):
    """A refusal changes nothing, so one table in each state serves for all of them."""
    with ExitStack() as stack:
        yield cache(
            lambda name, watchers: stack.enter_context(Scene(cast, name, watchers=watchers))
        )


def message_of(row, scene):
    type, *fields = row["message"].format_map(scene.values).split()
    pairs = (field.split("=") for field in fields)
    return {"type": type} | {name: json.loads(value) for name, value in pairs}


def check_what_was_heard(
    scene, watchers, *, newcomer=None, has_moved=False, has_shown=False, rabbit=()
):
    """Seats 1 and 2 hear of their own cards and of a shown hand, and outsiders of no play."""
    own = {"player": scene.dealt_to(1), "rival": scene.dealt_to(2)}
    if has_moved:
        own[newcomer] = own["player"]
    for (role, origin), line in scene.lines.items():
        role = role if origin == "own" else "elsewhere"
        is_let_in = watchers or role in MEMBERS or role == newcomer
        shown = own["player"] if has_shown and is_let_in else set()
        shown = shown | set(rabbit if is_let_in else ())
        assert line.cards_heard() == own.get(role, set()) | shown, (role, origin)
        if not is_let_in:
            for update in line.updates:
                table = update["table"]
                assert (table["seats"], table["game"], update["events"]) == ([], 0, []), role


@open_and_closed
@every_row
def test_who_is_refused_a_message(cast, shared_scene, row, watchers):
    scene = shared_scene(row["scene"], watchers)
    expected = {(role, "own"): row[role] for role in AT_HOME if row[role] != "ok"}
    if row["elsewhere"] != "ok":
        origins = foreign_origins("127.0.0.1", cast.site.port)
        if not (watchers and row["scene"] == "turn"):  # each is one more socket for each scene
            origins = origins[:1]
        # The player's cookie proves little where the player is refused too.
        for role in {"player", next((role for role in AT_HOME if row[role] == "ok"), "player")}:
            expected |= {(role, origin): row["elsewhere"] for origin in origins}
    before = cast.stored()
    found = {who: scene.line(*who).refusal(**message_of(row, scene)) for who in expected}
    assert found == expected
    assert cast.stored() == before
    check_what_was_heard(scene, watchers)


@pytest.mark.parametrize(
    ("row", "role", "watchers"),
    [
        pytest.param(row, role, watchers, id=f"{row['message']}-{role}-{table}")
        for row in MESSAGES
        for role in AT_HOME
        if row[role] == "ok" and row["proof"] != "pong"
        for watchers, table in ((True, "open"), (False, "closed"))
        if watchers or (role in ("watcher", "player") and row["proof"] in ALSO_WHEN_CLOSED)
    ],
)
def test_who_may_send_a_message(cast, row, role, watchers):
    with Scene(cast, row["scene"], watchers=watchers) as scene:
        scene.line("stranger")
        sender, message = scene.line(role), message_of(row, scene)
        version = sender.view()["version"]
        answers = sender.say(**message)
        events = [event for answer in answers for event in answer.get("events", [])]
        assert row["proof"] in [each["type"] for each in answers + events], answers
        assert cast.site.view(scene.id)["version"] > version
        check_what_was_heard(
            scene,
            watchers,
            newcomer=role if message["type"] in ("sit", "claim_seat") else None,
            has_moved=message["type"] == "claim_seat",
            has_shown=message["type"] == "show",
            rabbit=scene.undealt_board() if message["type"] == "rabbit" else (),
        )
        for token in (answer["token"] for answer in answers if "token" in answer):
            told = [line for line in scene.lines.values() if token in json.dumps(line.heard)]
            assert told == [sender]


@open_and_closed
def test_anybody_may_ping(cast, shared_scene, watchers):
    (row,) = (row for row in MESSAGES if row["proof"] == "pong")
    scene = shared_scene(row["scene"], watchers)
    lines = {role: scene.line(role) for role in AT_HOME}
    lines["elsewhere"] = scene.line("player", "http://elsewhere.example")
    found = {role: line.refusal("ping") or "ok" for role, line in lines.items()}
    assert found == {role: row[role] for role in ROLES}


def test_anybody_may_ask_after_the_servers_health(cast):
    found = {role: cast.request(role, "GET", "/healthz").json()["status"] for role in AT_HOME}
    assert found == {role: HEALTH[role] for role in AT_HOME}
