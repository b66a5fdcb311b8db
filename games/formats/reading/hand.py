"""One hand as a file has it, in terms that no longer depend on the file's format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple, NoReturn

from games.engine import Card, HoldemRules, PokerError, Setup
from games.formats.names import clean_name, name_key

MAX_AMOUNT = 10**12
MAX_HAND_LENGTH = 100_000  # characters, of which a real hand has about a thousand

Labels = Mapping[str, str]
"""Where and when a hand was played, by PHH's names for those fields."""


class HistoryError(PokerError):
    """A file or a hand that cannot be read or played."""


class Verb(StrEnum):
    DEAL_HAND = "dh"
    DEAL_BOARD = "db"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    SHOW = "sm"
    MUCK = "muck"


TURNS = (Verb.FOLD, Verb.CHECK_OR_CALL, Verb.BET_OR_RAISE)


class Step(NamedTuple):
    place: str
    """For messages, such as "action 4 ('p3 cbr 60')"."""
    verb: Verb
    seat: int = 0
    amount: int = 0
    """The player's total for the round. PHH does not give it for a call."""
    cards: tuple[Card | None, ...] = ()
    """An unknown card is None. A show with no cards shows the dealt hand."""


class WrittenPlayer(NamedTuple):
    seat: int
    name: str
    alias: str
    """What the file's actions call them, and so what messages do."""
    source_id: str
    """Tells who they are from one hand to the next, such as "poker_now:x7Gq"."""
    stack: int
    finishing_stack: int | None = None
    winnings: int | None = None
    """Here and in `finishing_stack`, None where the file does not say."""


@dataclass(frozen=True)
class WrittenHand:
    """Amounts are in the chips of its rules."""

    rules: HoldemRules
    setup: Setup
    players: list[WrittenPlayer]
    """In seat order."""
    steps: list[Step]
    labels: Labels
    played_at: datetime | None
    warnings: list[str]
    is_from_room: bool = False
    """A card room has house rules, so it is not held to our bet sizes or order of turns."""
    second_board: Sequence[Card] = ()
    """All of it, with any cards that it shares with the first."""
    carried_fingerprint: str = ""
    has_cash_out: bool = False
    """The room paid a player for their equity, so the payouts need not match the pot."""


@dataclass(frozen=True, eq=False)
class Night:
    """The hands of one sitting, which get a table of their own."""

    name: str


class Passage(NamedTuple):
    """One hand's part of a file. It is read apart, so that a broken hand spoils no other."""

    name: str
    text: str
    """Enough to read the hand again."""
    read: Callable[[], WrittenHand]
    """It can be pickled, and needs no open file."""
    night: Night | None = None


def refused(name: str, cause: str) -> Passage:
    return Passage(name, "", partial(_refuse, cause))


def _refuse(cause: str) -> NoReturn:
    raise HistoryError(cause)


def distinct_names(written: Mapping[int, str]) -> list[str]:
    """From the names by seat. A game's record tells players apart by name."""
    names: list[str] = []
    for seat, given in written.items():
        name = _clean(given.strip()[:1000]) or f"Player {seat}"
        while name in names:
            name = f"(p{seat}) {name[:50]}"
        names.append(name)
    return names


@lru_cache(maxsize=1024)
def _clean(name: str) -> str:
    try:
        return clean_name(name) if name_key(name) else ""
    except ValueError as error:
        raise HistoryError(f"players: {error}") from None
