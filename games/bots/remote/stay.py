"""A bot's stay at a table, from opening the socket to the summary."""

import random
import time
from collections.abc import Callable
from contextlib import suppress

from games.bots.remote.api import Json
from games.bots.remote.errors import RemoteError, UnreachableError
from games.bots.remote.line import Line
from games.bots.remote.play import Play
from games.bots.remote.seat import Seat

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 5
SECONDS_TO_REPEAT = 2
SECONDS_TO_LEAVE = 3


class Stay:
    """What it sends follows from the latest update alone, so a lost message is sent again."""

    def __init__(self, line: Line, seat: Seat, play: Play, notify: Callable[[str], None]) -> None:
        self._line = line
        self._seat = seat
        self._play = play
        self._notify = notify
        self._heard_at = self._lost_at = 0.0
        self._last_sent: Json | None = None
        self._sent_at = 0.0
        self._retry_in = 0.0
        """Above 0 while the server cannot be reached."""

    def run(self) -> None:
        """Returns when the table or the money has ended. However else it ends, the bot leaves."""
        self._line.open()
        try:
            self._attend()
        except BaseException:
            self._leave()
            raise
        finally:
            self._line.close()
            if self._seat.name:
                self._play.sum_up(self._seat.table, self._seat.name)

    def _attend(self) -> None:
        seat = self._seat
        patience: float | None = None
        while True:
            try:
                self._listen(patience)
                if seat.name:
                    self._play.catch_up(seat.table, seat.name)
            except UnreachableError as error:
                self._reconnect(error)
                patience = None
                continue
            if self._retry_in and self._heard_at >= self._lost_at:  # a refusal is no welcome
                self._retry_in = 0
                self._notify("Connected again")
            if seat.name and self._is_over():
                return
            patience = self._answer() if seat.update else None

    def _listen(self, patience: float | None) -> None:
        seat = self._seat
        for message in self._line.receive(patience):
            if message.get("type") == "error":
                seat.accept(message)
            elif message.get("type") == "held":
                self._notify(message["message"])
            elif message.get("type") == "update":
                if not seat.name:
                    # It may have been dealt in since the last update, if that showed the games.
                    has_seen_games = seat.update and seat.table["watchers"]
                    self._play.skip_games_so_far(seat.table if has_seen_games else message["table"])
                seat.follow(message)
                self._heard_at = time.monotonic()

    def _is_over(self) -> bool:
        seat = self._seat
        if seat.table["status"] == "finished":
            return True
        if seat.is_out:
            self._notify(f"{seat.name} has no money left, and this table has no rebuys")
            return True
        if seat.own is None:
            raise RemoteError(f"{seat.name} has lost its seat: the host removed it or gave it away")
        return False

    def _answer(self) -> float | None:
        """Sends what is due, and says how long there is until more can be."""
        update = self._seat.update
        turn = update["you"] and update["you"]["turn"]
        if turn is None:
            return self._send(self._seat.next_message())
        if turn != self._play.act.get("turn"):
            self._play.decide(update)
            return 0  # the table may have moved on meanwhile
        wait = seconds_to_wait(update) - (time.monotonic() - self._heard_at)
        return wait if wait > 0 else self._send(self._play.act)

    def _send(self, message: Json | None) -> float | None:
        """A repeat is safe: the server takes one action for a turn's number, and one rebuy."""
        is_new = message != self._last_sent
        self._last_sent = message
        if message is None:
            return None
        if is_new or time.monotonic() >= self._sent_at + SECONDS_TO_REPEAT:
            self._line.send(message)
            self._sent_at = time.monotonic()
        return SECONDS_TO_REPEAT

    def _reconnect(self, cause: UnreachableError) -> None:
        if not self._retry_in:
            self._notify(f"Reconnecting: {cause}")
        self._last_sent, self._lost_at = None, time.monotonic()
        while True:
            self._retry_in = min(2 * self._retry_in or FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
            time.sleep(self._retry_in * random.uniform(0.5, 1))  # a class need not come at once
            with suppress(UnreachableError):
                return self._line.open()

    def _leave(self) -> None:
        seat = self._seat
        if not seat.update or seat.table["status"] == "finished":
            return
        self._line.send({"type": "leave"})  # even with no seat: a `sit` may be on its way
        if not self._holds_seat():
            return
        give_up = time.monotonic() + SECONDS_TO_LEAVE
        with suppress(RemoteError):
            while self._holds_seat() and time.monotonic() < give_up:
                self._listen(0.1)
        if self._holds_seat():
            self._notify("The seat could not be given up. The same command returns to it")
        elif (own := seat.own) and not seat.table["game_over"]:
            game = seat.table["game"]
            self._notify(f"{seat.name} leaves the table, with ${own['staked']:,} in game {game}")
        else:
            self._notify(f"{seat.name} leaves the table")

    def _holds_seat(self) -> bool:
        own = self._seat.own
        return own is not None and own["status"] != "leaving"


def seconds_to_wait(update: Json) -> float:
    """From this update until the table's pace has passed, or half the turn if that is sooner."""
    table = update["table"]
    began = table["clock"]["bank_from"] - table["turn_seconds"]
    pause = min(table["pace"] / table["speed"], table["turn_seconds"] / 2)
    return float(pause and began + pause - update["now"])
