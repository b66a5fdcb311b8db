"""Talks to a Pokersite server: three HTTP routes, and a table's WebSocket."""

import json
import logging
import re
import ssl
from contextlib import ExitStack, suppress
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.bots.remote.address import Address
from games.bots.remote.errors import BusyError, RemoteError, UnreachableError

Json = dict[str, Any]

TIMEOUT_SECONDS = 15
MAX_ANSWER_BYTES = 64_000_000

_CLOSE_REASONS = {
    1001: "the server is stopping",
    4429: "the server has had too much from this address",
    4500: "the server cannot show the table",
    4503: "the server cannot read its database",
}
# websockets would log a dropped socket with a traceback. The session reports it in one line.
_silent_logger = logging.Logger(__name__, logging.CRITICAL + 1)


class Api:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.token = ""
        try:
            self._http = httpx.Client(
                base_url=f"{address.site}/api/",
                headers={"User-Agent": "pokersite"},
                timeout=TIMEOUT_SECONDS,
                verify=ssl.create_default_context(),  # the system's certificates, as on the socket
                trust_env=not address.is_this_machine,
            )
        except (ValueError, httpx.InvalidURL) as error:
            raise RemoteError(f"cannot use {address.site} or its proxy: {error}") from None

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def table(self) -> Json:
        return dict(self._request(f"tables/{self.address.table_id}/", "table", dict))

    def tournament(self) -> Json:
        return self._answer(f"tournaments/{self.address.tournament_id}/", "players", list)

    def look(self) -> Json:
        """Whichever the link was to: the tournament, or the table."""
        return self.tournament() if self.address.tournament_id else self.table()

    def enter(self, name: str | None) -> None:
        route = f"tournaments/{self.address.tournament_id}/entries/"
        self._request(route, "players", list, body={"name": name, "bot": True})

    def games_after(self, number: int) -> list[Json]:
        route = f"tables/{self.address.table_id}/games/?after={number}"
        return list(self._request(route, "games", list))

    def become_new_guest(self, name: str) -> None:
        self.token = ""
        self.token = self._request("players/", "token", str, body={"name": name})

    def _request(self, route: str, field: str, kind: type, body: Json | None = None) -> Any:
        return self._answer(route, field, kind, body)[field]

    def _answer(self, route: str, field: str, kind: type, body: Json | None = None) -> Json:
        """The answer must have this field. It follows no redirect, so the token stays here."""
        site, method = self.address.site, "POST" if body else "GET"
        try:
            with self._http.stream(method, route, json=body, headers=self.headers) as response:
                answer = _as_object(next(response.iter_bytes(MAX_ANSWER_BYTES), b""))
        except httpx.HTTPError as error:
            raise _unreachable(site, error) from None
        if isinstance(answer.get(field), kind):
            return answer
        status = response.status_code
        if {"code", "message"} <= answer.keys():
            if status in (429, 503):
                wait = response.headers.get("Retry-After", "")
                seconds = max(1, int(wait)) if wait.isdecimal() else 1
                raise BusyError(answer["message"], answer["code"], seconds)
            if status < 500:
                raise RemoteError(answer["message"], answer["code"])
        if elsewhere := response.headers.get("Location"):
            raise UnreachableError(f"{site} redirects to {elsewhere}. Use the table's link there")
        raise UnreachableError(f"{site} does not answer as Pokersite does (HTTP {status})")


class TableSocket:
    """The library's own threads read the socket and answer pings while the bot thinks."""

    _socket: ClientConnection

    def __init__(self, api: Api) -> None:
        self._api = api
        self._closing = ExitStack()

    def open(self) -> None:
        self.close()
        address = self._api.address
        try:
            opening = connect(
                address.socket,
                additional_headers=self._api.headers,
                proxy=None if address.is_this_machine else True,
                open_timeout=TIMEOUT_SECONDS,
                close_timeout=1,
                max_size=MAX_ANSWER_BYTES,
                max_queue=None,  # a full queue would stop the reading, and with it the pongs
                logger=_silent_logger,
            )
            self._socket = self._closing.enter_context(opening)
        except (OSError, WebSocketException, ImportError) as error:  # SOCKS needs a package
            raise _unreachable(address.socket, error) from None

    def close(self) -> None:
        self._closing.close()

    def send(self, message: Json) -> None:
        # `receive` reports a closed socket, once it has returned the messages that came before.
        with suppress(ConnectionClosed):
            self._socket.send(json.dumps(message))

    def receive(self, timeout: float | None) -> list[Json]:
        """Waits for a message, and returns all the messages that have come."""
        messages = []
        try:
            while True:
                messages.append(_as_object(self._socket.recv(timeout)))
                timeout = 0
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            if not messages:
                cause = _CLOSE_REASONS.get(closed.rcvd.code) if closed.rcvd else None
                raise UnreachableError(cause or "the connection was lost") from None
        return messages


def _as_object(text: str | bytes) -> Json:
    """The result is empty unless the text is a JSON object."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _unreachable(url: str, error: Exception) -> UnreachableError:
    cause = re.sub(r"^\[Errno -?\d+\] ", "", str(error))
    return UnreachableError(f"cannot reach {url}: {cause}")
