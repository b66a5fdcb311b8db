"""The socket to a table. Threads of its own read it and answer pings while the bot thinks."""

import json
import logging
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.bots.remote.api import (
    MAX_ANSWER_BYTES,
    PATIENCE_SECONDS,
    Api,
    Json,
    as_object,
    unreachable,
)
from games.bots.remote.errors import UnreachableError

# The library would log a dropped socket with a traceback, and the stay tells of it in a line.
_unheard = logging.Logger(__name__, logging.CRITICAL + 1)

_CLOSED_BECAUSE = {
    1001: "the server is stopping",
    4429: "the server has had too much from this address",
    4500: "the server cannot show the table",
    4503: "the server cannot read its database",
}


class Line:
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
                open_timeout=PATIENCE_SECONDS,
                close_timeout=1,
                max_size=MAX_ANSWER_BYTES,
                max_queue=None,  # a full queue would stop the reading, and so the pongs
                logger=_unheard,
            )
            self._socket = self._closing.enter_context(opening)
        except (OSError, WebSocketException, ImportError) as error:  # SOCKS needs a package
            raise unreachable(address.socket, error) from None

    def close(self) -> None:
        self._closing.close()

    def send(self, message: Json) -> None:
        with suppress(ConnectionClosed):  # `receive` will tell, after what has come already
            self._socket.send(json.dumps(message))

    def receive(self, timeout: float | None) -> list[Json]:
        """Waits for a message, and returns all that have come."""
        messages = []
        try:
            while True:
                messages.append(as_object(self._socket.recv(timeout)))
                timeout = 0
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            if not messages:
                cause = _CLOSED_BECAUSE.get(closed.rcvd.code) if closed.rcvd else None
                raise UnreachableError(cause or "the connection was lost") from None
        return messages
