"""Sends a player's action to the server that has the table in memory, which saves loading it.

This is only a short cut: an action that the other server does not take is run here. It cannot be
taken twice, because the other server takes it only at the version that this one last saw.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from itertools import count

from games.engine import Event
from games.formats.record import Json
from games.live.dealer.batch import Command
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.live.updates.relay import Relay
from games.services.errors import RefusedError
from games.services.play.turns import act
from games.services.tables.state import TableState

SECONDS_TO_ANSWER = 1.0
# Later in a turn, waiting for an answer could run the player out of time.
LEAST_SECONDS_ON_CLOCK = 3

Reply = asyncio.Future[RefusedError | None]


class Forwarder:
    def __init__(self, relay: Relay, hub: Hub, enqueue: Callable[[Command], Reply]) -> None:
        self._relay, self._hub, self._enqueue = relay, hub, enqueue
        self._numbers = count()
        self._answers: dict[int, asyncio.Future[bool]] = {}
        relay.on_message = self._receive

    async def submit(
        self, table_id: str, arguments: Json, run_here: Callable[[], Awaitable[None]]
    ) -> None:
        """`arguments` are for `act`. Returns once it is committed, or raises its refusal."""
        last = self._relay.remote_steps.get(table_id)
        if not last or last.due_at < site_time.now().timestamp() + LEAST_SECONDS_ON_CLOCK:
            return await run_here()
        number = next(self._numbers)
        answer = self._answers[number] = asyncio.Future()
        action = {"number": number, "table": table_id, "version": last.version, "act": arguments}
        self._relay.post(last.server, _encode(action), partial(self._settle, number, False))
        try:
            if not await _is_taken(answer):
                await run_here()
        except RefusedError:
            if not await _is_taken(answer):  # a slow server may have got there first
                raise
        finally:
            del self._answers[number]
        return None

    def _receive(self, server: bytes, data: bytes) -> None:
        message = json.loads(data)
        if "act" not in message:
            self._settle(message["number"], message["is_taken"])
            return

        def answer(is_taken: bool) -> None:
            self._relay.post(server, _encode({"number": message["number"], "is_taken": is_taken}))

        if self._hub.has_sockets_at(message["table"]):
            step = partial(_act_at_version, version=message["version"], arguments=message["act"])
            reply = self._enqueue(Command(message["table"], step))
            reply.add_done_callback(lambda _: answer(reply.result() is None))
        else:  # the table moves to where its players are
            answer(False)

    def _settle(self, number: int, is_taken: bool) -> None:
        if (answer := self._answers.get(number)) and not answer.done():
            answer.set_result(is_taken)


async def _is_taken(answer: asyncio.Future[bool]) -> bool:
    await asyncio.wait([answer], timeout=SECONDS_TO_ANSWER)
    return answer.done() and answer.result()


def _act_at_version(state: TableState, now: datetime, version: int, arguments: Json) -> list[Event]:
    if state.row.version != version:
        raise RefusedError("stale_turn", "The table has changed since the action was sent.")
    return act(state, now, **arguments)


def _encode(message: Json) -> bytes:
    """Not with orjson, which refuses the huge number that a client may send as its turn."""
    return json.dumps(message).encode()
