"""Players and watchers on real sockets. They go to any server that answers, and never give up."""

import asyncio
from contextlib import suppress

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.soak.rig import SoakError
from tests.soak.transcript import Transcript
from tests.support.payouts import cents

RETRY_SECONDS = 0.1
LONGEST_THOUGHT = 0.1
LONGEST_THOUGHTS = {"approve": 0.6, "run_twice": 2}  # so that kills fall while these wait
CHANCE_TO_MOVE, CHANCE_TO_CHAT, CHANCE_TO_REPEAT = 0.005, 0.02, 0.05
WEIGHTS = {"fold": 1, "check": 4, "call": 4, "bet": 4, "raise": 1}
# What a command gets if it did arrive the first time.
REPEATS = {"already_seated", "no_rebuy", "not_your_turn", "stale_turn", "wrong_status"}
REPEATS |= {"stale_request", "not_asked", "not_allowed"}


class Watcher:
    expected_errors = REPEATS

    def __init__(self, name, table, random, headers=None):
        self.table, self.random, self.headers = table, random, headers or {}
        self.transcript = Transcript(name)
        self.view = None
        self.connections = 0

    @property
    def is_done(self):
        return bool(self.view) and self.view["table"]["status"] == "finished"

    async def stay(self, servers):
        while not self.is_done:
            url = f"ws://{self.random.choice(servers).address}/ws/tables/{self.table.id}/"
            with suppress(OSError, ConnectionClosed, InvalidHandshake):
                async with connect(
                    url, additional_headers=self.headers, proxy=None, max_queue=None
                ) as self.socket:
                    self.connections += 1
                    await self.listen()
            await asyncio.sleep(RETRY_SECONDS)

    async def listen(self):
        """Reads on after a close, since what was already on its way counts as received."""
        async for text in self.socket:
            message = orjson.loads(text)
            if message["type"] == "update":
                self.view = message
                self.transcript.add(message)
                self.table.notice(message)
                if self.is_done:
                    await self.socket.close()
                    continue
                await self.respond()
                if self.random.random() < CHANCE_TO_MOVE:
                    await self.socket.close()
            elif message.get("code") == "unavailable":
                await self.try_again()
            elif message["type"] == "error" and message["code"] not in self.expected_errors:
                raise SoakError(f"{self.transcript.name} at table {self.table.id} got {text}")

    async def respond(self):
        pass

    async def try_again(self):
        pass


class Player(Watcher):
    async def listen(self):
        self.answered = None
        await super().listen()

    async def try_again(self):
        await asyncio.sleep(RETRY_SECONDS)
        self.answered = None
        if self.view:
            await self.respond()

    async def respond(self):
        order = self._next_order()
        if order and order != self.answered:
            self.answered = order
            longest = LONGEST_THOUGHTS.get(order["type"], LONGEST_THOUGHT)
            await asyncio.sleep(self.random.uniform(0, longest))
            await self._send(order)
            if self.random.random() < CHANCE_TO_REPEAT:
                await self._send(order)
        if not order:
            self.answered = None
        if self.view["you"] and self.random.random() < CHANCE_TO_CHAT:
            text = f"Line {len(self.transcript.said) + 1} from {self.transcript.name}"
            self.transcript.said.add(text)
            await self._send({"type": "chat", "text": text})

    def _next_order(self):
        table, you = self.view["table"], self.view["you"]
        if not you:
            return {"type": "sit"}
        if table["requests"]:
            return {"type": "approve", "request": table["requests"][0]["id"]}
        if table["status"] == "waiting":
            return {"type": "start"} if self.view["is_host"] and not table["free_seats"] else None
        if you["seat"] in table["run_twice_asked"]:
            return {"type": "run_twice", "on": table["game"] % 4 > 0}
        if self.view["is_host"] and table["approve_buy_ins"] and (change := _host_change(table)):
            return change
        if (turn := you["turn"]) is not None:
            choice = self.transcript.acts.setdefault(
                turn, self._choose(you["legal"], table["chip"])
            )
            return {"type": "act", "turn": turn, **choice}
        seat = next(seat for seat in table["seats"] if seat["seat"] == you["seat"])
        is_broke = not seat["money"] and (table["game_over"] or not seat["in_game"])
        if is_broke and table["rebuys"]:
            return {"type": "rebuy"}
        if table["straddle"] and not seat["straddles"]:
            return {"type": "straddle"}
        return {"type": "rabbit"} if you["can_rabbit"] else None

    def _choose(self, legal, chip):
        (action,) = self.random.choices(list(legal), [WEIGHTS[name] for name in legal])
        if "max" not in (limits := legal[action]):
            return {"action": action}
        least, most = limits["min"], limits["max"]
        between = self.random.randrange(cents(least), cents(most) + 1, cents(chip)) / 100
        amount = self.random.choice([least, least, between, most])
        return {"action": action, "amount": amount}

    async def _send(self, message):
        with suppress(ConnectionClosed):
            await self.socket.send(orjson.dumps(message).decode())


def _host_change(table):
    """In each hand of a home game, the host adds to a stack or raises the big blind by 5c."""
    if not table["game"] or table["game_over"] or table["pending"]:
        return None
    if table["game"] % 2:
        return {"type": "adjust", "seat": 1, "amount": 1}
    return {"type": "configure", "big_blind": (cents(table["stakes"]["big_blind"]) + 5) / 100}
