"""Replays the hands of a file, and says how each went."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from games.engine import Amount, GameRecord, PokerError
from games.formats.money import money_after
from games.formats.reading.hand import Night, Passage, WrittenHand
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


def replay_all(passages: Iterable[Passage], name: str) -> Iterator[Replay]:
    """One hand at a time, so that a large file needs little memory."""
    seen: Counter[str] = Counter()
    try:
        for passage in passages:
            yield _replay(passage, f"{name}[{passage.name}]" if passage.name else name, seen)
    except PokerError as error:
        yield Replay(name, str(error))


def _replay(passage: Passage, source: str, seen: Counter[str]) -> Replay:
    try:
        hand = passage.read()
        record, warnings = _played(hand)
    except PokerError as error:
        return Replay(source, str(error))
    identity = Identity.of(record, hand)
    alike = identity.fingerprint + identity.cards
    if not identity.is_unique:
        seen[alike] += 1
    return Replay(
        source,
        record=record,
        warnings=warnings,
        text=passage.text,
        identity=identity,
        occurrence=seen[alike] or 1,
        played_at=hand.played_at,
        source_ids={player.seat: player.source_id for player in hand.players},
        night=passage.night,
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
