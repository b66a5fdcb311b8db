"""Replays every hand of a file, and says how each went."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import IO, Any

from games.engine import GameRecord, PokerError
from games.formats.money import Amount, figure, money_after
from games.formats.phh.fields import WrittenHand, read_hand
from games.formats.phh.playing import play
from games.formats.phh.sections import Section, sections_of

# What tells two hands apart when their play is the same.
_IDENTIFYING = ("venue", "event", "table", "hand", "year", "month", "day", "time")


@dataclass(frozen=True)
class Replay:
    source: str
    """The file's name and, if it holds many hands, this one's heading: `day.phhs[12]`."""
    error: str | None = None
    record: GameRecord | None = None
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    fingerprint: str = ""
    """The same for the same hand, however its file is named, spaced or commented."""

    @property
    def finishing_stacks(self) -> list[Amount | None] | None:
        return _stacks_after(self.record) if self.record else None


def replay_file(file: IO[bytes], name: str) -> Iterator[Replay]:
    """One hand at a time, so that a large file needs little memory."""
    seen: Counter[bytes] = Counter()
    try:
        for section in sections_of(file):
            yield _replay(section, f"{name}[{section.name}]" if section.name else name, seen)
    except PokerError as error:
        yield Replay(name, str(error))


def _replay(section: Section, source: str, seen: Counter[bytes]) -> Replay:
    try:
        fields = section.fields()
        hand = read_hand(fields)
        game = play(hand)
    except PokerError as error:
        return Replay(source, str(error))
    record = game.record()
    warnings = game.warnings + _differences(_stacks_after(record), hand.finishing_stacks)
    # Two hands of one file may be alike in all that it says of them. They are still two.
    digest = _digest(hand, fields)
    seen[digest] += 1
    return Replay(source, None, record, warnings, section.text, f"{digest.hex()}-{seen[digest]}")


def _stacks_after(game: GameRecord) -> list[Amount | None]:
    return [money_after(game, player) for player in game.players]


def _differences(computed: list[Amount | None], recorded: list[Decimal] | None) -> list[str]:
    differences = [
        f"p{seat} has {figure(ours)}, not {theirs:.20g}"
        for seat, (ours, theirs) in enumerate(zip(computed, recorded or [], strict=False), start=1)
        if ours is not None and theirs.is_finite() and Decimal(str(ours)) != theirs
    ]
    return [f"finishing_stacks differs: {'; '.join(differences)}"] if differences else []


def _digest(hand: WrittenHand, fields: Mapping[str, Any]) -> bytes:
    """Stored games keep theirs, so what goes into it must never change."""
    play = [
        f"{step.verb} {step.seat} {int(step.amount * hand.scale)} {' '.join(map(str, step.cards))}"
        for step in hand.steps
    ]
    money = [hand.stacks, hand.antes, hand.blinds, hand.least_bet, hand.scale, hand.trims_antes]
    labels = [str(fields.get(name, "")) for name in _IDENTIFYING]
    return hashlib.sha256(ascii([hand.names, money, play, labels]).encode()).digest()[:16]
