"""What `connect` makes of a server that has it wait."""

from unittest.mock import Mock

import httpx
import pytest
from websockets import ConnectionClosed
from websockets.frames import Close

from games.bots.remote.address import address_of
from games.bots.remote.client import Api, TableSocket
from games.bots.remote.errors import RemoteError, UnreachableError
from games.bots.remote.seat import Seat, SeatRequest
from games.bots.remote.session import Session, retry_while_busy


@pytest.fixture
def sleeps(monkeypatch):
    monkeypatch.setattr("time.sleep", (slept := []).append)
    return slept


def api_that_is_told(*statuses_and_waits):
    def response(status, wait):
        body = {"table": {"id": "a"}} if status == 200 else {"code": "busy", "message": "Later."}
        return httpx.Response(status, json=body, headers={"Retry-After": wait})

    api = Api(address_of("http://127.0.0.1:1/tables/a/"))
    server = httpx.MockTransport(Mock(side_effect=[response(*each) for each in statuses_and_waits]))
    api._http = httpx.Client(base_url=api.address.site, transport=server)
    return api


def test_it_waits_as_long_as_it_is_asked_to(sleeps):
    api, notices = api_that_is_told((429, "5"), (503, "soon"), (200, "")), []
    assert retry_while_busy(api.table, notices.append) == {"id": "a"}
    assert (sleeps, notices) == ([5, 1], ["Waiting: Later."])


def test_it_gives_the_reason_in_place_of_a_long_wait(sleeps):
    with pytest.raises(RemoteError, match="Later"):
        retry_while_busy(api_that_is_told((429, "3000")).table, print)
    assert sleeps == []


@pytest.mark.parametrize(("code", "cause"), [(1001, "stopping"), (4503, "database"), (1, "lost")])
def test_a_close_is_worth_another_try_and_its_cause_is_named(code, cause):
    socket = TableSocket(api_that_is_told())
    socket._socket = Mock(recv=Mock(side_effect=ConnectionClosed(Close(code, ""), None)))
    with pytest.raises(UnreachableError, match=cause):
        socket.receive(None)


def test_it_waits_longer_each_time_that_it_is_turned_away(sleeps):
    def error(code):
        return [{"type": "error", "code": code, "message": code}]

    closed, notices = UnreachableError("closed"), []
    held = [{"type": "held", "on": True, "message": "Held."}]
    heard = [held, *[error("too_many"), closed, error("unavailable"), closed] * 3, error("removed")]
    socket, seat = Mock(receive=Mock(side_effect=heard)), Seat(SeatRequest(), "Bot", notices.append)
    with pytest.raises(RemoteError, match="removed"):
        Session(socket, seat, Mock(), notices.append).run()
    assert (notices, sleeps[-1] >= 2.5) == (["Held.", "Reconnecting: closed"], True)
