"""Reads a script: a text file with one classic game record, as JSON, on each line."""

import io
from collections.abc import Iterator
from typing import Annotated, BinaryIO, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainValidator
from pydantic import ValidationError as PydanticError

from games.engine import MAX_PLAYERS, Cards, PokerError, parse_cards
from games.formats.file_kinds import JSON, OUR_JSON, PHH, kind_of
from games.formats.names import clean_name
from games.formats.problems import describe_problem
from games.formats.text import NOT_TEXT, is_text, numbered_lines

MAX_SCRIPT_MEGABYTES = 256
MAX_LINE_LENGTH = 100_000  # a game of 23 players takes about 8,000
MAX_NUMBER = 1_000_000_000


class ScriptError(PokerError):
    """A script that cannot be read or played."""


def _cards(value: object) -> Cards:
    if value is None:
        raise ValueError("the cards are hidden, and a script needs them all")
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise ValueError('write cards as text, such as ["Ah", "Kd"]')
    return tuple(parse_cards(value))


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a whole number, not true or false")
    return value


def _not_holdem(stakes: object) -> None:
    if stakes is not None:
        raise ValueError(
            "this is Hold'em, and a script is for the classic game. "
            "`import_hands` reads Hold'em from a PHH export"
        )


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


CardList = Annotated[Cards, PlainValidator(_cards)]
Name = Annotated[str, AfterValidator(clean_name)]
Whole = Annotated[int, BeforeValidator(_not_a_boolean)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER), BeforeValidator(_not_a_boolean)]


class ScriptedAction(BaseModel):
    player: Name
    action: Annotated[Literal["bet", "fold"], BeforeValidator(_lower_case)]
    amount: Whole | None = None
    reason: str | None = None


class ScriptedRound(BaseModel):
    actions: list[ScriptedAction]


class ScriptedPlayer(BaseModel):
    name: Name
    cards: CardList
    money_before: Positive | None = None
    # These two only tell of people who came and went, so anything else in them is ignored.
    seat: object = None
    money_after: object = None


class ScriptedGame(BaseModel):
    """The parts of a game record that a script gives. The rest is computed, and so ignored."""

    stakes: Annotated[None, BeforeValidator(_not_holdem)] = None
    number: Positive | None = None
    board: CardList
    players: Annotated[list[ScriptedPlayer], Field(min_length=2, max_length=MAX_PLAYERS)]
    rounds: list[ScriptedRound]

    @property
    def seats(self) -> list[int] | None:
        """If every player has one, in order."""
        seats = [each.seat for each in self.players if type(each.seat) is int]
        are_usable = len(seats) == len(self.players) and seats == sorted(set(seats))
        return seats if are_usable and seats[0] >= 1 and seats[-1] <= MAX_PLAYERS else None


def read_script(file: BinaryIO) -> bytes:
    """The whole file, since a script is gone through twice and a pipe cannot be."""
    content = io.BytesIO()
    while chunk := file.read(2**20):
        content.write(chunk)
        if content.tell() > MAX_SCRIPT_MEGABYTES * 2**20:
            raise ScriptError(f"a script has at most {MAX_SCRIPT_MEGABYTES} MB")
    return content.getvalue()


def scripted_games(content: bytes) -> Iterator[tuple[int, ScriptedGame]]:
    """Each game with its line's number. Blank lines are passed over."""
    if (kind := kind_of(io.BytesIO(content))) not in (OUR_JSON, JSON, None):
        advice = ". `import_hands` reads it" if kind == PHH else ""
        raise ScriptError(f"this is {kind}, and a script is classic games in JSON{advice}")
    for number, line in _lines(content):
        try:
            yield number, ScriptedGame.model_validate_json(line)
        except PydanticError as error:
            problem = describe_problem(error.errors()[0], subject="the game")
            if line.startswith("[") or line == "{":
                problem += ". A script has one whole game on each line, with no list around them"
            raise ScriptError(f"line {number}: {problem}") from None


def _lines(content: bytes) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(io.BytesIO(content), longest=MAX_LINE_LENGTH):
        if not is_text(line):
            raise ScriptError(f"line {number}: {NOT_TEXT}")
        if len(line) > MAX_LINE_LENGTH:
            raise ScriptError(f"line {number}: a line has at most {MAX_LINE_LENGTH:,} characters")
        if line := line.strip():
            yield number, line
