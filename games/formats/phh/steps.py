"""One entry of a hand's `actions`, such as "p3 cbr 60"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from games.engine import Card, parse_cards
from games.formats.phh.sections import PhhError


class Verb(StrEnum):
    DEAL_HAND = "dh"
    DEAL_BOARD = "db"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    SHOW = "sm"
    MUCK = "muck"


_SEAT = r"p(?P<seat>[0-9]{1,3})"
_AMOUNT = r"(?P<amount>(?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)(?:\.[0-9]*+)?|\.[0-9]++)"
_FORMS = {
    Verb.FOLD: re.compile(f"{_SEAT} f"),
    Verb.CHECK_OR_CALL: re.compile(f"{_SEAT} cc"),
    Verb.DEAL_HAND: re.compile(f"d dh {_SEAT} (?P<cards>.+)"),
    Verb.BET_OR_RAISE: re.compile(f"{_SEAT} cbr {_AMOUNT}"),
    Verb.DEAL_BOARD: re.compile("d db (?P<cards>.+)"),
    Verb.SHOW: re.compile(f"{_SEAT} sm (?:-|(?P<cards>.+))"),
    Verb.MUCK: re.compile(f"{_SEAT} sm"),
}
_CARD = re.compile(r"10.|..?")


@dataclass(frozen=True, slots=True)
class Step:
    position: int
    text: str
    verb: Verb
    seat: int
    """0 for the board."""
    amount: Decimal
    cards: tuple[Card | None, ...]
    """None for one that is unknown. Empty where a player shows what they were dealt."""


def fault_at(position: int, text: str, cause: object) -> PhhError:
    return PhhError(f"action {position} ('{text[:40]}'): {cause}")


def read_steps(actions: list[str], n_players: int) -> list[Step]:
    """Passes over those that are empty or only a comment."""
    steps = []
    for position, action in enumerate(actions, start=1):
        if text := " ".join(action.partition("#")[0].split()):
            try:
                steps.append(_read_step(position, text, n_players))
            except ValueError as error:
                raise fault_at(position, text, error) from None
    return steps


def _read_step(position: int, text: str, n_players: int) -> Step:
    for verb, form in _FORMS.items():
        if match := form.fullmatch(text.lower()):
            parts = match.groupdict()
            seat = int(parts.get("seat", 0))
            if "seat" in parts and not 1 <= seat <= n_players:
                raise PhhError(f"the players are p1 to p{n_players}")
            amount = Decimal(parts.get("amount", "0").replace(",", ""))
            return Step(position, text, verb, seat, amount, _cards(parts.get("cards") or ""))
    forms = "'d dh p1 AsKd', 'd db 2c7hTd', 'p1 f', 'p1 cc', 'p1 cbr 60' or 'p1 sm AsKd'"
    raise PhhError(f"an action looks like {forms}")


def _cards(text: str) -> tuple[Card | None, ...]:
    words = _CARD.findall(re.sub("[ ,\ufe0f]", "", text))
    return tuple(None if "?" in word and len(word) > 1 else parse_cards(word)[0] for word in words)
