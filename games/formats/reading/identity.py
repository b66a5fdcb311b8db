"""Detects duplicate hands, whoever wrote each copy and whichever cards it shows.

A hand's labels are the fields that say where and when it was played.
Stored games keep their fingerprints, so a change to what goes into one needs a migration.
"""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from games.engine import UNKNOWN_MONEY, ActionKind, GameRecord, account_of
from games.formats.phh.codes import code_of
from games.formats.phh.writer import from_left_of_button
from games.formats.reading.hand import Labels, WrittenHand

_UNKNOWN = "????"


@dataclass(frozen=True)
class Identity:
    labels: Labels
    fingerprint: str
    """A hash of the play and the labels, which is the same for every copy of a hand."""
    cards: str
    is_unique: bool
    """True if the labels name one hand, so that a second match in the same file is a copy."""

    @classmethod
    def of(cls, game: GameRecord, hand: WrittenHand) -> Self:
        labels, play = hand.labels, play_of(game)
        cards = cards_of(game)
        # Our export of an imported hand has new labels, and so carries the old fingerprint.
        if (carried := hand.carried_fingerprint)[:32] == play and _is_hash(carried):
            return cls(labels, carried, cards, is_unique=False)
        marks: list[object] = [labels]
        if not labels.keys() & {"hand", "time"}:
            marks += [game.chip.currency, [_cents(game, player.net) for player in game.players]]
            # Without a flop, many different hands are played alike.
            marks.append(cards if len(game.board) < 3 else "")
        is_unique = "hand" in labels and bool(labels.keys() & {"venue", "table", "time"})
        return cls(labels, play + _hash(marks), cards, is_unique)


def play_of(game: GameRecord) -> str:
    """A hash of what the whole table saw. Seat numbers, checks and shows differ among copies."""
    players, cents = from_left_of_button(game), game.chip.cents
    places = {player.seat: place for place, player in enumerate(players)}
    posted: Counter[int] = Counter()
    bets = []
    for round_, moves in account_of(game).rounds:
        for move in moves:
            kind, seat = move.action.kind, move.action.seat
            if kind.is_forced_bet:
                posted[seat] += move.paid
            elif kind.is_decision and kind != ActionKind.CHECK:
                bets.append([round_.number, places[seat], move.paid * cents])
    seats = [
        [each.name, _cents(game, each.money_before), posted[each.seat] * cents] for each in players
    ]
    # The stored fingerprints of no-limit Hold'em were made without the variant.
    variant = {code_of(game.rules)} - {"NT"}
    return _hash([seats, bets, list(map(str, game.board)), *variant])


def cards_of(game: GameRecord) -> str:
    """Such as "AcKd ???? QhQs", where "????" is an unknown hand of any size."""
    hands = (each.hand.cards if each.hand else () for each in from_left_of_button(game))
    return " ".join("".join(sorted(map(str, cards))) or _UNKNOWN for cards in hands)


def can_be_one_deal(ours: str, theirs: str) -> bool:
    """Whether two copies' cards agree, as far as both show them."""
    pairs = zip(ours.split(), theirs.split(), strict=True)
    hands = [set(pair) - {_UNKNOWN} for pair in pairs]
    cards = [card for hand in hands for each in hand for card in re.findall("..", each)]
    return all(len(hand) < 2 for hand in hands) and len(set(cards)) == len(cards)


def _cents(game: GameRecord, amount: int) -> int:
    return amount if amount == UNKNOWN_MONEY else amount * game.chip.cents


def _hash(parts: list[Any]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _is_hash(text: str) -> bool:
    return len(text) == 64 and text.isascii() and text.isalnum()
