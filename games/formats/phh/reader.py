"""Checks one hand's fields and actions, and turns its amounts into whole chips."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from functools import lru_cache, partial
from reprlib import repr as shortened
from typing import IO, Any
from zoneinfo import ZoneInfo

from games.engine import TOURNAMENT_CHIPS, UNKNOWN_MONEY, Card, Chip, HoldemRules, parse_cards
from games.engine.chip import SIGNS
from games.formats.money import MAX_CURRENCY_LENGTH
from games.formats.names import printable
from games.formats.phh.codes import bet_fields, rules_for
from games.formats.phh.forced_bets import ForcedBets, stakes_and_setup
from games.formats.phh.sections import Section, sections_of
from games.formats.reading.hand import (
    MAX_AMOUNT,
    HistoryError,
    Passage,
    Step,
    Verb,
    WrittenHand,
    WrittenPlayer,
    distinct_names,
)

MAX_RESULT = HoldemRules.seats * MAX_AMOUNT
_CENT = Decimal("0.01")
_UNKNOWN = Decimal("inf")
_REQUIRED = ("variant", "antes", "blinds_or_straddles", "starting_stacks", "actions")
_RESULTS = ("finishing_stacks", "winnings")
_PER_PLAYER = ("antes", "blinds_or_straddles", "_dead_blinds", *_RESULTS, "players", "seats")
_LABELS = ("venue", "event", "table", "hand", "year", "month", "day", "time")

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
_LONGEST_COMMON_STEP = len("d dh p10 ????")  # longer ones seldom recur, so are not cached
_CARD = re.compile(r"10.|..?")


def passages(file: IO[bytes], *, if_unreadable: str = "") -> Iterator[Passage]:
    """`if_unreadable` is the error for a file that may be no PHH at all."""
    for number, section in enumerate(sections_of(file)):
        if if_unreadable and not (number or section.has_variant or section.is_readable):
            raise HistoryError(if_unreadable)
        yield Passage(section.name, section.text, partial(_read, section))


def _read(section: Section) -> WrittenHand:
    fields = section.fields()
    rules = rules_for(fields.get("variant", "NT"))
    if missing := [name for name in (*_REQUIRED, *bet_fields(rules)) if name not in fields]:
        raise HistoryError(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    n_players = _count_players(fields, rules)
    stacks, antes, blinds, dead_blinds = (
        [_number(name, value) for value in fields.get(name, [0] * n_players)]
        for name in ("starting_stacks", "antes", "blinds_or_straddles", "_dead_blinds")
    )
    min_bet = _min_bet(fields, rules)
    small_blind = _number("_small_blind", fields.get("_small_blind", 0))
    known_stacks = [stack for stack in stacks if stack != _UNKNOWN]
    _require_amounts("starting_stacks", known_stacks, least=_CENT)
    _require_amounts("antes", antes, least=Decimal(0))
    _require_amounts("blinds_or_straddles", blinds, least=Decimal(-MAX_AMOUNT))
    _require_amounts("_small_blind", [small_blind], least=Decimal(0))
    _require_amounts("_dead_blinds", dead_blinds, least=Decimal(0))
    antes = [ante - dead for ante, dead in zip(antes, dead_blinds, strict=True)]
    _require_amounts("antes less _dead_blinds", antes, least=Decimal(0))
    steps = _read_steps(fields["actions"], n_players)
    if is_bomb_pot := _flag(fields, "_bomb_pot"):
        if any(blinds + dead_blinds) or not all(antes):
            raise HistoryError("a _bomb_pot has an ante from every player, and no blinds")
        steps = _without_opening_checks(steps)

    warnings: list[str] = []
    finishing_stacks, winnings = (_result(fields, name, warnings) for name in _RESULTS)
    amounts = [*known_stacks, *antes, *blinds, *dead_blinds, small_blind, min_bet]
    amounts += filter(None, finishing_stacks + winnings)
    has_cents = any(each % 1 for each in set(amounts)) or any(step.amount % 100 for step in steps)
    chip = Chip(1 if has_cents else 100, _currency(fields))
    scale = 100 // chip.cents
    if not has_cents:
        steps = [
            step._replace(amount=step.amount // 100) if step.amount else step for step in steps
        ]
    forced = ForcedBets(
        antes=[int(ante * scale) for ante in antes],
        blinds=[int(blind * scale) for blind in blinds],
        dead_blinds=[int(blind * scale) for blind in dead_blinds],
        small_blind=int(small_blind * scale) if "_small_blind" in fields else None,
        min_bet=int(min_bet * scale),
        trims_antes=_flag(fields, "ante_trimming_status") or _flag(fields, "_trims_antes"),
        is_bomb_pot=is_bomb_pot,
    )
    stakes, setup = stakes_and_setup(forced, steps)
    names = distinct_names(dict(enumerate(map(str, fields.get("players", [""] * n_players)), 1)))
    money = zip(stacks, finishing_stacks, winnings, strict=True)
    return WrittenHand(
        rules=replace(rules, stakes=stakes, chip=chip, open_cards=True),
        setup=setup,
        players=[_player(seat, name, next(money), scale) for seat, name in enumerate(names, 1)],
        steps=steps,
        labels={name: str(fields[name]) for name in _LABELS if name in fields},
        played_at=_played_at(fields),
        warnings=warnings,
        carried_fingerprint=str(fields.get("_fingerprint", "")),
    )


def _player(
    seat: int, name: str, money: tuple[Decimal, Decimal | None, Decimal | None], scale: int
) -> WrittenPlayer:
    stack, *results = money
    chips = int(stack * scale) if stack.is_finite() else UNKNOWN_MONEY
    after = (None if each is None else int(each * scale) for each in results)
    return WrittenPlayer(seat, name, f"p{seat}", f"phh:{name}", chips, *after)


def _without_opening_checks(steps: list[Step]) -> list[Step]:
    """A bomb pot has no turns before the flop. Our exports write checks there for other readers."""
    flop = next((at for at, step in enumerate(steps) if step.verb == Verb.DEAL_BOARD), len(steps))
    return [step for step in steps[:flop] if step.verb != Verb.CHECK_OR_CALL] + steps[flop:]


def _result(fields: Mapping[str, Any], name: str, warnings: list[str]) -> list[Decimal | None]:
    """To the nearest cent, since some programs split a pot in thirds."""
    unknown: list[Decimal | None] = [None] * len(fields["starting_stacks"])
    try:
        amounts = [_number(name, value) for value in fields.get(name, [])]
        if not all(each == _UNKNOWN or 0 <= each <= MAX_RESULT for each in amounts):
            raise HistoryError(f"{name} must be from 0 to {MAX_RESULT:,}")
    except HistoryError as error:
        warnings.append(f"{error}, so it is not used")
        return unknown
    return [None if each == _UNKNOWN else each.quantize(_CENT) for each in amounts] or unknown


def _currency(fields: Mapping[str, Any]) -> str:
    """PHH does not mark tournaments, so a level or an event with no currency is taken for one."""
    code, symbol = (
        printable(str(fields.get(name, "")).strip())[:MAX_CURRENCY_LENGTH]
        for name in ("currency", "currency_symbol")
    )
    if named := (code.upper() if len(code) == 3 else code) or symbol:
        return next((code for code, sign in SIGNS.items() if sign == named), named)
    return TOURNAMENT_CHIPS if fields.keys() & {"level", "event", "currency_symbol"} else ""


def _min_bet(fields: Mapping[str, Any], rules: HoldemRules) -> Decimal:
    first = next(iter(bet_fields(rules)))
    min_bet = _number(first, fields[first])
    _require_amounts(first, [min_bet], least=_CENT)
    for name, times in bet_fields(rules).items():
        if (amount := _number(name, fields[name])) != times * min_bet:
            raise HistoryError(f"{name} must be {times} times {first}, not {amount:.20g}")
    return min_bet


def _count_players(fields: Mapping[str, Any], rules: HoldemRules) -> int:
    arrays = {name: fields[name] for name in ("starting_stacks", *_PER_PLAYER) if name in fields}
    for name, array in arrays.items():
        if not isinstance(array, list):
            raise HistoryError(f"{name} must be an array, with one entry for each player")
        if len(array) != len(arrays["starting_stacks"]):
            raise HistoryError(
                f"the arrays are of unequal length: {name} has {len(array)} entries, "
                f"and starting_stacks has {len(arrays['starting_stacks'])}"
            )
    count = len(arrays["starting_stacks"])
    if not 2 <= count <= rules.max_players():
        raise HistoryError(f"{rules.label} has 2 to {rules.max_players()} players, not {count}")
    return count


def _number(name: str, value: object) -> Decimal:
    if type(value) is int:
        return Decimal(value)
    if not isinstance(value, Decimal):
        raise HistoryError(f"{name} must hold numbers, with no quotes, not {shortened(value)}")
    if value.is_nan():
        raise HistoryError(f"{name} must hold numbers, not nan")
    return value


def _require_amounts(name: str, amounts: list[Decimal], *, least: Decimal) -> None:
    for amount in dict.fromkeys(amounts):
        if not least <= amount <= MAX_AMOUNT:
            raise HistoryError(
                f"{name} must be from {least:,} to {MAX_AMOUNT:,}, not {amount:.20g}"
            )
        if amount != amount.quantize(_CENT):
            raise HistoryError(f"{name} must be whole cents, not {amount:.20g}")


def _flag(fields: Mapping[str, Any], name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise HistoryError(f"{name} must be true or false, not {shortened(value)}")
    return value


def _played_at(fields: Mapping[str, Any]) -> datetime | None:
    """None without a whole date. The date is only a label, so a bad one is not an error."""
    clock = fields["time"] if isinstance(fields.get("time"), time) else time(12)
    try:
        day = datetime(fields["year"], fields["month"], fields["day"], tzinfo=UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    if not 1900 <= day.year < 3000:
        return None
    return datetime.combine(day, clock, _zone(fields)).astimezone(UTC)


def _zone(fields: Mapping[str, Any]) -> tzinfo:
    """Online rooms write Eastern time. A time with no known zone is taken for UTC."""
    is_eastern = fields.get("time_zone_abbreviation") in ("ET", "EST", "EDT")
    try:
        return ZoneInfo(fields.get("time_zone", "America/New_York" if is_eastern else "UTC"))
    except (KeyError, TypeError, ValueError, OSError):
        return UTC


def _read_steps(actions: object, n_players: int) -> list[Step]:
    """Skips actions that are empty or only a comment. The amounts are in cents."""
    if not isinstance(actions, list) or not all(isinstance(each, str) for each in actions):
        raise HistoryError("actions must be an array of strings")
    steps = []
    for position, action in enumerate(actions, start=1):
        if text := " ".join(action.partition("#")[0].split()):
            place = f"action {position} ('{text[:40]}')"
            try:
                read = _read_common_step if len(text) <= _LONGEST_COMMON_STEP else _read_step
                steps.append(Step(place, *read(text.lower(), n_players)))
            except ValueError as error:
                raise HistoryError(f"{place}: {error}") from None
    return steps


def _read_step(text: str, n_players: int) -> tuple[Verb, int, int, tuple[Card | None, ...]]:
    """All of a `Step` but its place."""
    for verb, form in _FORMS.items():
        if match := form.fullmatch(text):
            parts = match.groupdict()
            seat = int(parts.get("seat", 0))
            if "seat" in parts and not 1 <= seat <= n_players:
                raise HistoryError(f"the players are p1 to p{n_players}")
            amount = Decimal(parts.get("amount", "0").replace(",", ""))
            if amount:
                _require_amounts("an amount", [amount], least=Decimal(0))
            return verb, seat, int(100 * amount), _cards(parts.get("cards") or "")
    forms = "'d dh p1 AsKd', 'd db 2c7hTd', 'p1 f', 'p1 cc', 'p1 cbr 60' or 'p1 sm AsKd'"
    raise HistoryError(f"an action looks like {forms}")


_read_common_step = lru_cache(maxsize=4096)(_read_step)


def _cards(text: str) -> tuple[Card | None, ...]:
    if text == "????":
        return None, None
    words = _CARD.findall(re.sub("[ ,\ufe0f]", "", text))
    return tuple(None if "?" in word and len(word) > 1 else parse_cards(word)[0] for word in words)
