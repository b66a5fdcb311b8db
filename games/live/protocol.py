"""The messages that a client may send. docs/api.md describes them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from games.engine import Event
from games.formats.problems import as_json, describe_problem
from games.services import hosting
from games.services.errors import RefusedError
from games.services.state import TableState

MAX_MESSAGE_LENGTH = 4096


class Ping(BaseModel):
    type: Literal["ping"]


class Control(BaseModel):
    type: Literal["start", "pause", "resume", "step"]

    def apply(self, state: TableState, now: datetime, *, by: int | None) -> list[Event]:
        service = {
            "start": hosting.start,
            "pause": hosting.pause,
            "resume": hosting.resume,
            "step": hosting.step,
        }[self.type]
        return service(state, now, by=by)


class Speed(BaseModel, strict=True):
    type: Literal["speed"]
    speed: float

    def apply(self, state: TableState, now: datetime, *, by: int | None) -> list[Event]:
        return hosting.set_speed(state, now, by=by, speed=self.speed)


Message = Ping | Control | Speed

_messages: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(text: str | None) -> Message:
    if text is None:
        raise RefusedError("malformed", "A message is JSON text, not binary.")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise RefusedError("malformed", f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    try:
        return _messages.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
    if problem["type"] == "union_tag_not_found":
        raise RefusedError("malformed", 'A message needs a "type".')
    if problem["type"] == "union_tag_invalid":
        found, known = as_json(problem["input"]["type"]), problem["ctx"]["expected_tags"]
        raise RefusedError("unknown_type", f"Unknown message type {found}. Use one of {known}.")
    raise RefusedError("malformed", describe_problem(problem, subject="The message", skip=1))
