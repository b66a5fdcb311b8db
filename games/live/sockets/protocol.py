"""The messages that a client may send. docs/reference/api.md describes them."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar, cast

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from games import limits
from games.engine import Event
from games.formats.json_errors import as_json, describe_problem
from games.services.errors import RefusedError
from games.services.play import options, rabbit, run_twice, turns
from games.services.players import (
    approvals,
    buy_ins,
    chat,
    corrections,
    moderation,
    requests,
    seat_links,
    seating,
)
from games.services.tables import changes, hosting
from games.services.tables.permissions import require_no_tournament
from games.services.tables.schema import SettingsSchema
from games.services.tables.state import TableState

SERVICES: dict[str, Callable[..., list[Event]]] = {
    "sit": seating.sit,
    "leave": seating.leave,
    "sit_out": seating.sit_out,
    "come_back": seating.come_back,
    "wait_for_big_blind": seating.wait_for_big_blind,
    "rebuy": buy_ins.rebuy,
    "top_up": buy_ins.top_up,
    "withdraw": requests.withdraw,
    "seat_link": seat_links.issue,
    "claim_seat": seat_links.claim,
    "act": turns.act,
    "show": turns.show,
    "straddle": options.straddle,
    "run_twice": run_twice.answer,
    "rabbit": rabbit.hunt,
    "bomb_pot": options.call_bomb_pot,
    "chat": chat.say,
    "start": hosting.start,
    "pause": hosting.pause,
    "resume": hosting.resume,
    "step": hosting.step,
    "speed": hosting.set_speed,
    "end": hosting.end,
    "configure": changes.configure,
    "adjust": corrections.adjust,
    "approve": approvals.approve,
    "add_bot": moderation.add_bot,
    "remove": moderation.remove,
    "readmit": moderation.readmit,
    "mute": moderation.mute,
    "lock": moderation.lock,
    "watchers": moderation.allow_spectators,
    "hand_over": moderation.hand_over,
}
# The others would change what the tournament decides for all of its tables.
_AT_A_TOURNAMENTS_TABLE = {
    *("act", "show", "chat", "sit_out", "come_back", "leave", "seat_link", "claim_seat", "mute")
}

_Parsed = TypeVar("_Parsed")
Dollars = Annotated[float, Field(allow_inf_nan=False)]


class Ping(BaseModel):
    type: Literal["ping"]


class ServiceMessage(BaseModel, strict=True):
    """A message for the dealer. Its type names a service, and its fields are the arguments."""

    type: str
    id: Annotated[int, Field(gt=-(2**63), lt=2**63)] | str | None = None
    """If given, the server answers `done` with this id once the command has run."""

    def arguments(self) -> dict[str, Any]:
        return self.model_dump(exclude={"type", "id"})


class CommandMessage(ServiceMessage):
    def apply(self, state: TableState, now: datetime, **more: Any) -> list[Event]:
        if self.type not in _AT_A_TOURNAMENTS_TABLE:
            require_no_tournament(state.row, f"send “{self.type}” to")
        return SERVICES[self.type](state, now, **self.arguments(), **more)


class Plain(CommandMessage):
    type: Literal[
        "leave",
        "sit_out",
        "come_back",
        "show",
        "start",
        "pause",
        "resume",
        "step",
        "readmit",
        "rabbit",
        "withdraw",
    ]


class Sit(CommandMessage):
    type: Literal["sit"]
    seat: int | None = None
    name: str | None = None
    buy_in: Dollars | None = None
    bot: bool = False
    wait: bool = False


class AddBot(CommandMessage):
    type: Literal["add_bot"]
    strategy: str | None = None
    seat: int | None = None


class Rebuy(CommandMessage):
    type: Literal["rebuy"]
    amount: Dollars | None = None


class TopUp(CommandMessage):
    type: Literal["top_up"]
    to: Dollars | None = None
    on: bool = True


class Act(CommandMessage):
    type: Literal["act"]
    turn: int | None
    action: str
    amount: Dollars | None = None
    reason: str | None = None


class Chat(CommandMessage):
    type: Literal["chat"]
    text: str


class SeatLink(CommandMessage):
    type: Literal["seat_link"]
    seat: int | None = None


class ClaimSeat(CommandMessage):
    type: Literal["claim_seat"]
    token: str


class Speed(CommandMessage):
    type: Literal["speed"]
    speed: float


class Switch(CommandMessage):
    type: Literal[
        "end", "lock", "watchers", "wait_for_big_blind", "straddle", "run_twice", "bomb_pot"
    ]
    on: bool = True


class AboutSeat(CommandMessage):
    type: Literal["remove", "hand_over"]
    seat: int


class Mute(CommandMessage):
    type: Literal["mute"]
    seat: int
    on: bool = True


class Configure(CommandMessage, SettingsSchema, extra="forbid"):  # type: ignore[misc, valid-type]
    type: Literal["configure"]
    on: bool = True

    def arguments(self) -> dict[str, Any]:
        sent = self.model_dump(exclude={"type", "id", "on"}, exclude_unset=True)
        return {"changes": sent, "on": self.on}


class Adjust(CommandMessage):
    type: Literal["adjust"]
    seat: int
    amount: Dollars | None = None
    on: bool = True


class Approve(CommandMessage):
    type: Literal["approve"]
    request: int
    on: bool = True
    amount: Dollars | None = None


_FromPlayer = Sit | Rebuy | TopUp | Act | Chat | SeatLink | ClaimSeat
_FromHost = AddBot | Speed | AboutSeat | Mute | Configure | Adjust | Approve
Message = Ping | Plain | Switch | _FromPlayer | _FromHost

_messages: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def message_in(event: dict[str, Any]) -> Message | RefusedError:
    """Parses an ASGI event's text. The event keeps the result, for the guard and the consumer."""
    if "parsed" not in event:
        try:
            event["parsed"] = parse_message(event.get("text"))
        except RefusedError as refusal:
            event["parsed"] = refusal.without_frames()
    return cast("Message | RefusedError", event["parsed"])


def parse_message(text: str | None) -> Message:
    return parse(text, _messages)


def parse(text: str | None, messages: TypeAdapter[_Parsed]) -> _Parsed:
    if text is None:
        raise RefusedError("malformed", "A message is JSON text, not binary.")
    if len(text) > (most := limits.MESSAGE_CHARACTERS):
        raise RefusedError("malformed", f"A message has at most {most} characters.")
    try:
        return messages.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
    if problem["type"] == "union_tag_not_found":
        raise RefusedError("malformed", 'A message needs a "type".')
    if problem["type"] == "union_tag_invalid":
        found, known = as_json(problem["input"]["type"]), problem["ctx"]["expected_tags"]
        raise RefusedError("unknown_type", f"Unknown message type {found}. Use one of {known}.")
    raise RefusedError("malformed", describe_problem(problem, subject="The message", skip=1))
