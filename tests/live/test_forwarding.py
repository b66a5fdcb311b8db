"""Two servers' forwarders, joined by a relay that the test controls, at one real table."""

import asyncio
from collections import deque
from functools import partial
from types import SimpleNamespace

import pytest

from games.live.dealer import forwarding
from games.live.dealer.forwarding import Forwarder
from games.live.updates.relay import RemoteStep
from games.services.errors import RefusedError
from games.services.play import turns
from tests.support.room import Room

pytestmark = pytest.mark.django_db(transaction=True)


class Pair:
    """It is Ann's turn. Her socket is here, and the table's last step was taken there."""

    def __init__(self, monkeypatch):
        monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # steps run in the event loop
        monkeypatch.setattr(forwarding, "SECONDS_TO_ANSWER", 0.01)
        self.room = room = Room("Ann", "Ben").start()
        monkeypatch.setattr(forwarding, "site_time", SimpleNamespace(now=lambda: room.now))
        self.taken, self.in_transit = [], deque()
        self.is_there_awake = self.has_sockets_there = True
        self.wakes_during_fallback = False
        step = RemoteStep(b"there", room.row.version, room.row.due_at.timestamp())
        self.here = SimpleNamespace(remote_steps={room.id: step}, post=self._post_there)
        self.there = SimpleNamespace(post=lambda _, data: self.here.on_message(b"there", data))
        hub = SimpleNamespace(has_sockets_at=lambda _: self.has_sockets_there)
        self._forwarder = Forwarder(self.here, None, None)
        Forwarder(self.there, hub, self._enqueue_there)

    def act(self, **changes):
        """The refusal's code, if there is one."""
        bet = {"by": self.room.id_of("Ann"), "turn": self.room.row.turn, "action": "bet"}
        arguments = bet | {"amount": 1} | changes

        async def run_here():
            if self.wakes_during_fallback:
                self._wake()
            if refusal := self._run("here", partial(turns.act, **arguments)):
                raise refusal

        try:
            asyncio.run(self._forwarder.submit(self.room.id, arguments, run_here))
        except RefusedError as refusal:
            return refusal.code
        return None

    def wake_later(self):
        async def wake():
            self._wake()

        asyncio.run(wake())

    def _wake(self):
        while self.in_transit:
            self.there.on_message(b"here", self.in_transit.popleft())

    def _post_there(self, server, data, if_unheard):
        self.in_transit.append(data)
        if self.is_there_awake:
            self._wake()

    def _enqueue_there(self, command):
        (reply := asyncio.Future()).set_result(self._run("there", command.step))
        return reply

    def _run(self, where, step):
        (refusal,) = self.room._run(step).refusals
        if not refusal:
            self.taken.append(where)
        return refusal


@pytest.fixture
def pair(monkeypatch):
    return Pair(monkeypatch)


def test_the_server_that_has_the_table_takes_the_action(pair):
    assert (pair.act(), pair.taken) == (None, ["there"])


@pytest.mark.parametrize(
    ("changes", "code"), [({"turn": 10**30}, "stale_turn"), ({"by": None}, "not_seated")]
)
def test_a_refusal_is_the_one_that_a_single_server_gives(pair, changes, code):
    assert (pair.act(**changes), pair.taken) == (code, [])


def test_a_table_moves_to_its_players_from_a_server_that_has_none_of_them(pair):
    pair.has_sockets_there = False
    assert (pair.act(), pair.taken) == (None, ["here"])


def test_an_action_that_gets_no_answer_is_taken_here_and_never_again(pair):
    pair.is_there_awake = False
    assert pair.act() is None
    pair.wake_later()
    assert pair.taken == ["here"]


def test_a_slow_server_that_gets_there_first_causes_no_refusal(pair):
    pair.is_there_awake, pair.wakes_during_fallback = False, True
    assert (pair.act(), pair.taken) == (None, ["there"])


def test_an_action_that_was_refused_is_not_taken_later(pair):
    pair.is_there_awake = False
    pair.room.send("Host", "pause")
    assert pair.act() == "wrong_status"
    pair.room.send("Host", "resume")
    pair.wake_later()
    assert pair.taken == []


def test_the_last_seconds_of_a_turn_are_not_spent_waiting_for_another_server(pair):
    pair.room.wait(pair.room.due_in - 2)
    assert (pair.act(), pair.taken) == (None, ["here"])
