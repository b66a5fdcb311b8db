"""A bot's session at a table: signing in, playing, reconnecting and leaving."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from games.bots.loading import find_strategy
from games.bots.remote import tournament
from games.bots.remote.address import address_of
from games.bots.remote.client import Api, Json, TableSocket
from games.bots.remote.errors import BusyError, RemoteError, UnreachableError
from games.bots.remote.guarded import GuardedBot
from games.bots.remote.player import RemotePlayer
from games.bots.remote.seat import Seat, SeatRequest
from games.bots.remote.tokens import SavedToken
from games.engine import ClassicRules, HoldemRules
from games.engine.chip import dollars_text

SECONDS_TO_GET_IN = 60
FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 5
SECONDS_TO_REPEAT = 2
SECONDS_TO_LEAVE = 3

T = TypeVar("T")


def play_at(
    link: str,
    strategy: str,
    request: SeatRequest,
    *,
    timeout: float,
    fold_on_fault: bool,
    say: Callable[[str], None],
    notify: Callable[[str], None],
) -> None:
    """Plays a table or a tournament to its end. No guest is made until the bot has loaded.

    `say` gets each line of results, and `notify` each notice. Both may hold the server's text.
    """
    address = address_of(link)
    recipe = find_strategy(strategy, ClassicRules())  # every strategy plays the classic game
    api = Api(address)
    found = retry_while_busy(api.look, notify)
    if found.get("status") == "finished":
        raise RemoteError(f"this {'tournament' if address.tournament_id else 'table'} is over")
    if found.get("tournament"):
        raise RemoteError("this table is part of a tournament: use the tournament's link")
    # One built-in plays every game with blinds, and only such a table has a format.
    rules = HoldemRules() if address.tournament_id or found.get("format") else ClassicRules()
    bot = GuardedBot(recipe, rules, timeout)

    file = recipe.path and Path(recipe.path).expanduser().resolve()
    token = SavedToken(
        repr((address.page + address.tournament_id, str(file), recipe.name, request.name))
    )
    retry_while_busy(lambda: token.sign_in(api, request.name or recipe.name, notify), notify)

    player = RemotePlayer(bot, recipe, api, fold_on_fault, say, notify)

    def play_table() -> Json:
        seat, player.act = Seat(request, recipe.name, notify), {}
        Session(TableSocket(api), seat, player, notify).run()
        return seat.table

    if address.tournament_id:
        retry_while_busy(lambda: tournament.enter(api, request.name), notify)
        player.print_result(last_seen := tournament.follow(api, play_table, notify))
    else:
        last_seen = play_table()
    if last_seen["status"] == "finished":
        token.forget()


def retry_while_busy(ask: Callable[[], T], notify: Callable[[str], None]) -> T:
    """Waits as long as a busy server asks, up to a minute in all."""
    waited = 0
    while True:
        try:
            return ask()
        except BusyError as busy:
            if waited + busy.seconds > SECONDS_TO_GET_IN:
                raise
            if not waited:
                notify(f"Waiting: {busy}")
            time.sleep(busy.seconds)
            waited += busy.seconds


class Session:
    """Each message follows from the latest update alone, so a lost message is sent again."""

    def __init__(
        self, socket: TableSocket, seat: Seat, player: RemotePlayer, notify: Callable[[str], None]
    ) -> None:
        self._socket = socket
        self._seat = seat
        self._player = player
        self._notify = notify
        self._updated_at = self._lost_at = 0.0
        self._last_sent: Json | None = None
        self._sent_at = 0.0
        self._retry_in = 0.0
        """Above 0 while the server cannot be reached."""

    def run(self) -> None:
        """Returns when the table ends, or the bot is out or moved. On any error, it leaves."""
        self._socket.open()
        try:
            self._play_to_the_end()
        except BaseException:
            self._leave()
            raise
        finally:
            self._socket.close()
            if self._seat.name and not self._seat.table.get("tournament"):
                self._player.print_summary(self._seat.table, self._seat.name)

    def _play_to_the_end(self) -> None:
        seat = self._seat
        timeout: float | None = None
        while True:
            try:
                self._listen(timeout)
                if seat.name:
                    self._player.watch_new_games(seat.table, seat.name)
            except UnreachableError as error:
                self._reconnect(error)
                timeout = None
                continue
            if self._retry_in and self._updated_at >= self._lost_at:  # an error does not count
                self._retry_in = 0
                self._notify("Connected again")
            if seat.has_left_tournament_table:
                if why := seat.update["entry"]["why"]:
                    self._notify(why)
                return
            if seat.name and self._is_over():
                return
            timeout = self._answer() if seat.update else None

    def _listen(self, timeout: float | None) -> None:
        seat = self._seat
        for message in self._socket.receive(timeout):
            if message.get("type") == "error":
                seat.on_error(message)
            elif message.get("type") == "held":
                self._notify(message["message"])
            elif message.get("type") == "update":
                if not seat.name:
                    # The bot may have been dealt in since the previous update, so its games count
                    # from there. That update has no games if the table allows no spectators.
                    has_seen_games = seat.update and seat.table["watchers"]
                    self._player.skip_games_so_far(
                        seat.table if has_seen_games else message["table"]
                    )
                seat.on_update(message)
                self._updated_at = time.monotonic()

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
        """Sends the message that is due, and returns the seconds until the next may be due."""
        update = self._seat.update
        turn = update["you"] and update["you"]["turn"]
        if turn is None:
            return self._send(self._seat.next_message())
        if turn != self._player.act.get("turn"):
            self._player.decide(update)
            return 0  # the table may have moved on meanwhile
        wait = seconds_to_wait(update) - (time.monotonic() - self._updated_at)
        return wait if wait > 0 else self._send(self._player.act)

    def _send(self, message: Json | None) -> float | None:
        """A repeat is safe: the server takes only one action for each turn, and one rebuy."""
        is_new = message != self._last_sent
        self._last_sent = message
        if message is None:
            return None
        if is_new or time.monotonic() >= self._sent_at + SECONDS_TO_REPEAT:
            self._socket.send(message)
            self._sent_at = time.monotonic()
        return SECONDS_TO_REPEAT

    def _reconnect(self, cause: UnreachableError) -> None:
        if not self._retry_in:
            self._notify(f"Reconnecting: {cause}")
        self._last_sent, self._lost_at = None, time.monotonic()
        while True:
            self._retry_in = min(2 * self._retry_in or FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
            time.sleep(self._retry_in * random.uniform(0.5, 1))  # spreads out a class's bots
            with suppress(UnreachableError):
                return self._socket.open()

    def _leave(self) -> None:
        seat = self._seat
        if not seat.update or seat.table["status"] == "finished":
            return
        if seat.update.get("request"):
            self._socket.send({"type": "withdraw"})
        self._socket.send({"type": "leave"})  # even with no seat: a `sit` may be on its way
        if not self._holds_seat():
            return
        give_up = time.monotonic() + SECONDS_TO_LEAVE
        with suppress(RemoteError):
            while self._holds_seat() and time.monotonic() < give_up:
                self._listen(0.1)
        if self._holds_seat():
            self._notify("The seat could not be given up. The same command returns to it")
        elif (own := seat.own) and not seat.table["game_over"]:
            staked = dollars_text(own["staked"])
            self._notify(f"{seat.name} leaves the table, and {staked} of theirs stays in the pot")
        else:
            self._notify(f"{seat.name} leaves the table")

    def _holds_seat(self) -> bool:
        own = self._seat.own
        return own is not None and own["status"] != "leaving"


def seconds_to_wait(update: Json) -> float:
    """How long to hold an action back: the table's pace, but at most half of the turn."""
    table = update["table"]
    began = table["clock"]["bank_from"] - table["turn_seconds"]
    pause = min(table["pace"] / table["speed"], table["turn_seconds"] / 2)
    return float(pause and began + pause - update["now"])
