"""Gets a seat and keeps it. It reads the server's messages, and says what to send next."""

from collections.abc import Callable
from dataclasses import dataclass

from games.bots.remote.api import Json
from games.bots.remote.errors import RemoteError

_WORTH_ANOTHER_TRY = {"unavailable", "table_failed", "already_seated", "too_fast", "too_many"}
_OVERTAKEN = {"not_your_turn", "stale_turn", "wrong_status", "wrong_seat", "not_seated", "no_rebuy"}
_NEWS = {
    "waiting": "The table waits for its host to start it",
    "running": "The table is running",
    "paused": "The table is paused",
    "finished": "The table is over",
}


@dataclass(frozen=True)
class Wishes:
    """None leaves the choice to the defaults."""

    name: str | None = None
    seat: int | None = None
    buy_in: int | None = None


class Seat:
    def __init__(self, wishes: Wishes, default_name: str, notify: Callable[[str], None]) -> None:
        self.name = ""
        """Empty until it has sat down."""
        self.update: Json = {}
        self._wishes = wishes
        self._default_name = default_name
        self._notify = notify
        self._namesakes = 0
        self._status = ""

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
        """With $0 and no rebuy. A newcomer may have the seat by now."""
        everybody = self.table["seats"] + self.table["left"]
        is_broke = any(_is_broke(each) for each in everybody if each["name"] == self.name)
        return is_broke and not self.table["rebuys"]

    def follow(self, update: Json) -> None:
        self.update = update
        own, table = self.own, self.table
        if own is None:
            return
        # A seat that is `leaving` at the start is the last run's. It sits again when that is gone.
        if not self.name and own["status"] != "leaving":
            self.name = own["name"]
            self._notify(f"{self.name} has seat {own['seat']} at {table['name']}")
        if self._status != table["status"]:
            self._status = table["status"]
            reason = table.get("pause_reason")  # an older server sends none
            self._notify(reason["message"] if reason else _NEWS.get(self._status, self._status))
        for event in update["events"]:
            if event["type"] == "time_out" and event["seat"] == own["seat"]:
                self._notify(f"{own['name']} ran out of time in game {table['game']}")
            elif event["type"] == "rebuy" and event["seat"] == own["seat"]:
                self._notify(f"{own['name']} rebought for ${event['amount']:,}")

    def accept(self, refusal: Json) -> None:
        """Raises if the stay cannot go on."""
        code = refusal["code"]
        if code == "name_taken":
            if self._wishes.name:
                raise RemoteError(f"somebody there is called {self._wishes.name}", code)
            self._namesakes += 1
        elif not (code in _WORTH_ANOTHER_TRY or (self.name and code in _OVERTAKEN)):
            raise RemoteError(refusal["message"], code)

    def next_message(self) -> Json | None:
        own, wishes, table = self.own, self._wishes, self.table
        if own is None:
            number = f" {self._namesakes + 1}" if self._namesakes else ""
            name = wishes.name or self._default_name + number
            choices = {"name": name, "seat": wishes.seat, "buy_in": wishes.buy_in}
            return {"type": "sit", "bot": True, **choices}
        if own["status"] == "sitting_out":
            return {"type": "come_back"}
        is_ending = table["last_game"] or table["game"] == table["n_games"]
        if _is_broke(own) and own["status"] == "playing" and not is_ending:
            return {"type": "rebuy", "amount": wishes.buy_in}
        return None


def _is_broke(standing: Json) -> bool:
    """An all-in leaves no money either, but is not the end yet."""
    return not standing["money"] and standing["out_in_game"] is not None
