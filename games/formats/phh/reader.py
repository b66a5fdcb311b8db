"""Replays every hand of a file, and says how each went."""

import io
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, tzinfo
from typing import IO, Any
from zoneinfo import ZoneInfo

from games.engine import Amount, GameRecord, PokerError
from games.formats.money import money_after
from games.formats.phh.game import play
from games.formats.phh.hand import WrittenHand, read_hand
from games.formats.phh.identity import Identity
from games.formats.phh.payouts import as_paid, differences, payouts_of
from games.formats.phh.sections import Section, sections_of


@dataclass(frozen=True)
class Replay:
    source: str
    """The file's name and, if it holds many hands, this hand's heading: `day.phhs[12]`."""
    error: str | None = None
    record: GameRecord | None = None
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    identity: Identity | None = None
    occurrence: int = 1
    """Numbers the hands of one file that cannot be told apart: 1 for the first, and so on."""
    played_at: datetime | None = None

    @property
    def finishing_stacks(self) -> list[Amount | None] | None:
        game = self.record
        return [money_after(game, player) for player in game.players] if game else None


def replay_file(file: IO[bytes], name: str) -> Iterator[Replay]:
    """One hand at a time, so that a large file needs little memory."""
    seen: Counter[str] = Counter()
    try:
        for section in sections_of(file):
            yield _replay(section, f"{name}[{section.name}]" if section.name else name, seen)
    except PokerError as error:
        yield Replay(name, str(error))


def replay_source(text: str) -> Replay:
    """Replays the PHH text that is stored with an imported game."""
    return next(replay_file(io.BytesIO(text.encode()), "source"))


def _replay(section: Section, source: str, seen: Counter[str]) -> Replay:
    try:
        fields = section.fields()
        record, warnings = _played(read_hand(fields))
    except PokerError as error:
        return Replay(source, str(error))
    identity = Identity.of(record, fields)
    alike = identity.fingerprint + identity.cards
    if not identity.is_unique:
        seen[alike] += 1
    occurrence, when = seen[alike] or 1, _played_at(fields)
    return Replay(source, None, record, warnings, section.text, identity, occurrence, when)


def _played(hand: WrittenHand) -> tuple[GameRecord, list[str]]:
    game = play(hand)
    record, warnings = game.record(), hand.warnings + game.warnings
    if (paid := payouts_of(hand, record)) is None:
        return record, warnings + game.doubts
    if sum(paid.values()) < 0:
        impossible = "the file's result is not used: more money vanishes than was in the pot"
        return record, [*warnings, impossible, *game.doubts]
    return as_paid(record, paid), warnings + differences(record, paid)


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
