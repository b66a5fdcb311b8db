"""Replays the hands of a file, and says how each went."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import tee
from typing import NamedTuple

from games.engine import Amount, GameRecord, PokerError
from games.formats.money import money_after
from games.formats.reading.hand import Night, Passage, WrittenHand, refused
from games.formats.reading.identity import Identity
from games.formats.reading.payouts import as_paid, differences, payouts_of
from games.formats.reading.turns import play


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
    source_ids: Mapping[int, str] = field(default_factory=dict)
    """By seat, who each player is in the file's own terms."""
    night: Night | None = None

    @property
    def finishing_stacks(self) -> list[Amount | None] | None:
        game = self.record
        return [money_after(game, player) for player in game.players] if game else None


class Unplayed(NamedTuple):
    source: str
    passage: Passage
    seen: Counter[str]
    """Its file's count of the hands that cannot be told apart."""


Read = Callable[[], WrittenHand]
Map = Callable[[Callable[[Read], Replay], Iterable[Read]], Iterable[Replay]]
"""`map`, or something like it that shares the work among processes."""


def unplayed(passages: Iterable[Passage], name: str) -> Iterator[Unplayed]:
    """The hands of the file that is called `name`."""
    seen: Counter[str] = Counter()
    try:
        for passage in passages:
            yield Unplayed(f"{name}[{passage.name}]" if passage.name else name, passage, seen)
    except PokerError as error:
        yield unreadable(name, str(error))


def unreadable(name: str, cause: str) -> Unplayed:
    return Unplayed(name, refused("", cause), Counter())


def replay_all(hands: Iterable[Unplayed], run: Map = map) -> Iterator[Replay]:
    """Lazily, so that a large file needs little memory."""
    to_play, to_place = tee(hands)
    replays = run(_replay, (hand.passage.read for hand in to_play))
    for replay, (source, passage, seen) in zip(replays, to_place, strict=True):
        occurrence = 1
        if (identity := replay.identity) and not identity.is_unique:
            seen[alike := identity.fingerprint + identity.cards] += 1
            occurrence = seen[alike]
        text, night = (passage.text, passage.night) if identity else ("", None)
        yield replace(replay, source=source, text=text, occurrence=occurrence, night=night)


def _replay(read: Read) -> Replay:
    """All of a replay that does not depend on the hand's place in its file."""
    try:
        hand = read()
        record, warnings = _played(hand)
    except PokerError as error:
        return Replay("", str(error))
    return Replay(
        "",
        record=record,
        warnings=warnings,
        identity=Identity.of(record, hand),
        played_at=hand.played_at,
        source_ids={player.seat: player.source_id for player in hand.players},
    )


def _played(hand: WrittenHand) -> tuple[GameRecord, list[str]]:
    game = play(hand)
    record, warnings = game.record(), hand.warnings + game.warnings
    if (paid := payouts_of(hand, record)) is None:
        return record, warnings + game.doubts
    if sum(paid.values()) < 0:
        impossible = "the file's result is not used: more money vanishes than was in the pot"
        return record, [*warnings, impossible, *game.doubts]
    return as_paid(record, paid), warnings + differences(hand, record, paid)
