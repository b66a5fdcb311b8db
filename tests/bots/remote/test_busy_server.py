"""What `connect` makes of a server that has it wait."""

import io
import json
from email.message import Message
from unittest.mock import Mock
from urllib.response import addinfourl

import pytest
from websockets import ConnectionClosed
from websockets.frames import Close

from games.bots.remote.address import address_of
from games.bots.remote.api import Api
from games.bots.remote.errors import RemoteError, UnreachableError
from games.bots.remote.joining import patiently
from games.bots.remote.line import Line
from games.bots.remote.seat import Seat, Wishes
from games.bots.remote.stay import Stay


@pytest.fixture
def sleeps(monkeypatch):
    monkeypatch.setattr("time.sleep", (slept := []).append)
    return slept


def api_that_is_told(*statuses_and_waits):
    def response(status, wait):
        headers = Message()
        headers["Retry-After"] = wait
        body = {"table": {"id": "a"}} if status == 200 else {"code": "busy", "message": "Later."}
        return addinfourl(io.BytesIO(json.dumps(body).encode()), headers, "", status)

    api = Api(address_of("http://127.0.0.1:1/tables/a/"))
    api._open = Mock(side_effect=[response(*each) for each in statuses_and_waits])
    return api


def test_it_waits_as_long_as_it_is_asked_to(sleeps):
    api, notices = api_that_is_told((429, "5"), (503, "soon"), (200, "")), []
    assert patiently(api.table, notices.append) == {"id": "a"}
    assert (sleeps, notices) == ([5, 1], ["Waiting: Later."])


def test_it_gives_the_reason_in_place_of_a_long_wait(sleeps):
    with pytest.raises(RemoteError, match="Later"):
        patiently(api_that_is_told((429, "3000")).table, print)
    assert sleeps == []


@pytest.mark.parametrize(("code", "cause"), [(1001, "stopping"), (4503, "database"), (1, "lost")])
def test_a_close_is_worth_another_try_and_its_cause_is_named(code, cause):
    line = Line(api_that_is_told())
    line._socket = Mock(recv=Mock(side_effect=ConnectionClosed(Close(code, ""), None)))
    with pytest.raises(UnreachableError, match=cause):
        line.receive(None)


def test_it_waits_longer_each_time_that_it_is_turned_away(sleeps):
    def error(code):
        return [{"type": "error", "code": code, "message": code}]

    closed, notices = UnreachableError("closed"), []
    held = [{"type": "held", "on": True, "message": "Held."}]
    heard = [held, *[error("too_many"), closed, error("unavailable"), closed] * 3, error("removed")]
    line, seat = Mock(receive=Mock(side_effect=heard)), Seat(Wishes(), "Bot", notices.append)
    with pytest.raises(RemoteError, match="removed"):
        Stay(line, seat, Mock(), notices.append).run()
    assert (notices, sleeps[-1] >= 2.5) == (["Held.", "Reconnecting: closed"], True)
