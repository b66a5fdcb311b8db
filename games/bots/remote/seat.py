"""Gets a seat and keeps it. It reads the server's messages, and decides what to send next."""

from collections.abc import Callable
from dataclasses import dataclass

from games.bots.remote.client import Json
from games.bots.remote.errors import RemoteError
from games.engine import Amount
from games.engine.chip import dollars_text

_TEMPORARY_ERRORS = {"unavailable", "table_failed", "already_seated", "too_fast", "too_many"}
# These mean that the table moved on while a message was on its way.
_TOO_LATE = {"not_your_turn", "stale_turn", "wrong_status", "wrong_seat", "not_seated", "no_rebuy"}
_STATUS_NOTICES = {
    "waiting": "The table waits for its host to start it",
    "running": "The table is running",
    "paused": "The table is paused",
    "finished": "The table is over",
}


@dataclass(frozen=True)
class SeatRequest:
    """What the command line asked for. None stands for the default."""

    name: str | None = None
    seat: int | None = None
    buy_in: Amount | None = None


class Seat:
    def __init__(
        self, request: SeatRequest, default_name: str, notify: Callable[[str], None]
    ) -> None:
        self.name = ""
        """Empty until the bot has sat down."""
        self.update: Json = {}
        self._request = request
        self._default_name = default_name
        self._notify = notify
        self._names_taken = 0
        self._status = ""
        self._is_waiting = False

    @property
    def table(self) -> Json:
        table: Json = self.update["table"]
        return table

    @property
    def own(self) -> Json | None:
        number = self.update["you"] and self.update["you"]["seat"]
        return next((each for each in self.table["seats"] if each["seat"] == number), None)

    @property
    def is_out(self) -> bool:
        """Whether the bot has $0 and cannot rebuy. A newcomer may already have taken its seat."""
        everybody = self.table["seats"] + self.table["left"]
        is_broke = any(_is_broke(each) for each in everybody if each["name"] == self.name)
        return is_broke and not (self.table["rebuys"] or self.table.get("tournament"))

    @property
    def has_left_tournament_table(self) -> bool:
        """Whether the director has moved the bot, or given it its place."""
        entry = self.update.get("entry")
        return entry is not None and entry["table"] != self.table["id"]

    def on_update(self, update: Json) -> None:
        self.update = update
        own, table = self.own, self.table
        self._follow_request(update.get("request"))
        if own is None:
            return
        # A seat that is `leaving` at the start is an earlier run's. The bot sits once it is free.
        if not self.name and own["status"] != "leaving":
            self.name = own["name"]
            self._notify(f"{self.name} has seat {own['seat']} at {table['name']}")
        if self._status != table["status"]:
            self._status = table["status"]
            reason = table["pause_reason"]
            notice = _STATUS_NOTICES.get(self._status, self._status)
            self._notify(reason["message"] if reason else notice)
        for event in update["events"]:
            if event["type"] == "time_out" and event["seat"] == own["seat"]:
                self._notify(f"{own['name']} ran out of time in game {table['game']}")
            elif event["type"] == "rebuy" and event["seat"] == own["seat"]:
                self._notify(f"{own['name']} rebought for {dollars_text(event['amount'])}")

    def on_error(self, refusal: Json) -> None:
        """Raises if the session cannot go on."""
        code = refusal["code"]
        if code == "name_taken":
            if self._request.name:
                raise RemoteError(f"somebody there is called {self._request.name}", code)
            self._names_taken += 1
        elif not (code in _TEMPORARY_ERRORS or (self.name and code in _TOO_LATE)):
            raise RemoteError(refusal["message"], code)

    def next_message(self) -> Json | None:
        own, request, table = self.own, self._request, self.table
        if self._is_waiting:
            return None
        if own is None:
            number = f" {self._names_taken + 1}" if self._names_taken else ""
            name = request.name or self._default_name + number
            choices = {"name": name, "seat": request.seat, "buy_in": request.buy_in}
            return {"type": "sit", "bot": True, **choices}
        if own["status"] == "sitting_out":
            return {"type": "come_back"}
        is_ending = table["last_game"] or table["game"] == table["n_games"]
        if _is_broke(own) and own["status"] == "playing" and table["rebuys"] and not is_ending:
            return {"type": "rebuy", "amount": request.buy_in}
        return None

    def _follow_request(self, asked: Json | None) -> None:
        """A bot asks the host once, and takes no for an answer. An earlier run's no is ignored."""
        was_waiting, self._is_waiting = self._is_waiting, bool(asked and not asked["reason"])
        if self._is_waiting and not was_waiting:
            self._notify("Waiting for the host's approval")
        elif was_waiting and asked and asked["status"] == "declined":
            raise RemoteError("the host declined the bot's request")


def _is_broke(standing: Json) -> bool:
    """A player who is all-in has no money either, but is still in the game."""
    return not standing["money"] and standing["out_in_game"] is not None
