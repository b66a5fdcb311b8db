"""Cards as text, in both the classic (`S10`) and the standard (`Ts`) notation."""

import re
from collections.abc import Iterable, Iterator
from reprlib import repr as shortened

from games.engine.cards.card import ALL_CARDS, Card, Value, require_distinct
from games.engine.errors import CardError

# Phones add an invisible variation selector after a suit's symbol.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_WORD = re.compile(r"[^\s,]+")
_STANDARD_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]")


def _spellings(card: Card) -> Iterator[str]:
    suit, letter = card.suit.letter, card.value.letter.lower()
    yield from (letter + suit, suit + letter, f"{suit}{card.value}", card.classic.lower())
    if card.value is Value.TEN:
        yield f"10{suit}"


_CARD_BY_SPELLING = {spelling: card for card in ALL_CARDS for spelling in _spellings(card)}


def parse_cards(text: str) -> list[Card]:
    """Read cards separated by spaces or commas. Standard cards may run together: `AhKd`."""
    cards = [card for word in _WORD.findall(text) for card in _parse_word(word)]
    require_distinct(cards)
    return cards


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.notation for card in cards])


def _parse_word(word: str) -> list[Card]:
    spelling = word.translate(_SYMBOLS_TO_LETTERS).lower()
    if spelling in _CARD_BY_SPELLING:
        return [_CARD_BY_SPELLING[spelling]]
    parts = _STANDARD_CARD.findall(spelling)
    if "".join(parts) != spelling:
        raise CardError(f"unknown card {shortened(word)}: write cards like Ah, Ts or H1, S10")
    return [_CARD_BY_SPELLING[part] for part in parts]
