"""The guard, around small applications and on a clock that stands still."""

import asyncio
import json
from collections import Counter
from unittest.mock import Mock

import pytest

from games import limits
from games.live.sockets import protocol
from pokersite.guard import allowance, bucket
from pokersite.guard.middleware import guarded

FOLD = {"type": "act", "turn": 1, "action": "fold"}


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.RATE_LIMITS = True
    now = [0.0]
    monkeypatch.setattr(bucket, "monotonic", lambda: now[0])
    allowance.allowance_of.cache_clear()
    allowance._in_use.clear()
    return now


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def consumer(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": '{"type":"update"}'})
    while (event := await receive())["type"] == "websocket.receive":
        is_wrong = "wrong" in event["text"]
        answer = '{"type":"error","code":"wrong"}' if is_wrong else '{"type":"done"}'
        await send({"type": "websocket.send", "text": answer})


class Visit:
    def __init__(self, application=consumer, kind="websocket", path="/", address="192.0.2.1"):
        self.inbox, self.sent = asyncio.Queue(), []
        self.inbox.put_nowait({"type": f"{kind}.connect"})
        scope = {"type": kind, "path": path, "client": (address, 1)}
        self.task = asyncio.create_task(guarded(application)(scope, self.inbox.get, self._send))

    async def _send(self, event):
        self.sent.append(event)

    async def say(self, times=0, **message):
        """Counts what has come since the last time, by its code or type."""
        for _ in range(times):
            self.inbox.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})
        await settle()
        sent, self.sent = [each for each in self.sent if each["type"] != "websocket.accept"], []
        answers = [json.loads(each["text"]) if "text" in each else each for each in sent]
        return Counter(each.get("code", each["type"]) for each in answers)

    async def hang_up(self):
        self.inbox.put_nowait({"type": "websocket.disconnect"})
        await self.task


def test_a_socket_that_sends_too_fast_is_refused_and_then_closed(clock):
    async def scene():
        visit = Visit()
        assert await visit.say(201, type="chat") == {"update": 1, "done": 200, "too_fast": 1}
        clock[0] += 1
        assert await visit.say(20, type="chat") == {"done": 20}
        assert await visit.say(1000, type="chat") == {"too_fast": 100, "too_many": 1, 4429: 1}
        assert visit.task.done()

    asyncio.run(scene())


def test_a_flood_is_closed_and_its_commands_are_dropped_while_the_consumer_is_busy():
    async def scene():
        may_go_on, taken = asyncio.Event(), []

        async def busy(scope, receive, send):
            await receive()
            await may_go_on.wait()
            taken.append((await receive())["type"])

        visit = Visit(busy)
        assert await visit.say(1000, type="start") == {"too_fast": 100, "too_many": 1, 4429: 1}
        may_go_on.set()
        await visit.task
        assert taken == ["websocket.disconnect"]

    asyncio.run(scene())


def test_the_guard_and_the_consumer_share_one_parse_of_a_message(monkeypatch):
    async def scene():
        async def reading(scope, receive, send):
            await receive()
            assert protocol.message_in(await receive()).action == "fold"

        await (visit := Visit(reading)).say(1, **FOLD)
        await visit.task

    monkeypatch.setattr(protocol, "parse_message", parse := Mock(wraps=protocol.parse_message))
    asyncio.run(scene())
    assert parse.call_count == 1


def test_moves_count_only_when_refused_whatever_the_rest_of_the_address_does():
    async def scene():
        for _ in range(5):
            await Visit().say(200, type="chat")
        visit = Visit()
        await visit.say()
        for _ in range(50):
            assert await visit.say(5, **FOLD) == {"done": 5}
        assert await visit.say(11, **FOLD, reason="wrong") == {"wrong": 10, "too_fast": 1}
        assert (await Visit(address="192.0.2.2").say(200, type="chat"))["done"] == 200

    asyncio.run(scene())


def test_sockets_a_client(monkeypatch, settings):
    async def scene():
        first, second, third = Visit(), Visit(), Visit()
        assert await third.say() == {"too_many": 1, 4429: 1}
        assert await Visit(address="192.0.2.2").say() == await second.say() == {"update": 1}
        await first.hang_up()
        assert await Visit().say() == {"update": 1}
        settings.RATE_LIMITS = False
        assert await Visit().say(300, type="chat") == {"update": 1, "done": 300}

    monkeypatch.setattr(limits, "SOCKETS", 2)
    asyncio.run(scene())


def test_a_loop_of_reconnections_is_slowed(monkeypatch, clock):
    async def scene():
        for _ in range(3):
            await Visit().hang_up()
        assert await Visit().say() == {"too_many": 1, 4429: 1}
        clock[0] += 1
        assert await Visit().say() == {"update": 1}

    monkeypatch.setattr(limits, "NEW_SOCKETS", limits.Rate(1, 3))
    asyncio.run(scene())


@pytest.mark.parametrize(
    ("kind", "path", "at_once"),
    [
        ("http", "/", limits.REQUESTS_AT_ONCE),
        ("http", "/api/tables/a/export/", limits.DOWNLOADS_AT_ONCE),
        ("websocket", "/", limits.SOCKETS_OPENING_AT_ONCE),
    ],
)
def test_a_clients_work_takes_turns_and_anothers_passes_it(kind, path, at_once):
    async def scene():
        begun, may_end = Counter(), asyncio.Event()

        async def slow(scope, receive, send):
            await receive()
            begun[scope["client"][0]] += 1
            await may_end.wait()

        visits = [Visit(slow, kind, path, address) for address in ["busy"] * 20 + ["other"]]
        await settle()
        assert begun == {"busy": at_once, "other": 1}
        may_end.set()
        await asyncio.gather(*(visit.task for visit in visits))
        assert begun["busy"] == 20

    asyncio.run(scene())


def test_a_clients_commands_take_turns_and_its_moves_pass_them():
    async def scene():
        begun = Counter()

        async def slow(scope, receive, send):
            await receive()
            begun[json.loads((await receive())["text"])["type"]] += 1
            await asyncio.Future()

        visits = {Visit(slow): kind for kind in ["start"] * 10 + ["act", "ping"]}
        for visit, kind in visits.items():
            await visit.say(1, **FOLD | {"type": kind})
        assert begun == {"start": limits.COMMANDS_AT_ONCE, "act": 1, "ping": 1}

    asyncio.run(scene())


def test_too_many_waiting_requests_are_refused(monkeypatch):
    async def scene():
        *_, last = (Visit(lambda *_: asyncio.Future(), "http", "/api/tables/") for _ in range(3))
        await last.task
        start, body = last.sent
        assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (429, b"5")
        assert json.loads(body["body"])["code"] == "too_many"

    monkeypatch.setattr(limits, "WAITING_REQUESTS", 2)
    asyncio.run(scene())
