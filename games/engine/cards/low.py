"""The low hand of a hi-lo game: five different values of eight or less, with the ace low."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.engine.cards.card import Card, Cards, Value


@dataclass(frozen=True, order=True)
class Low:
    """Straights and flushes do not spoil a low. As with `Hand`, the better one is greater."""

    strength: int
    best_five: Cards = field(compare=False)
    """From the highest card down, which is the order in which lows are compared."""

    @property
    def description(self) -> str:
        """Such as "7-6-4-2-A low"."""
        return "-".join(card.value.letter for card in self.best_five) + " low"


def best_low(cards: Iterable[Card]) -> Low | None:
    by_value = {1 if card.value is Value.ACE else card.value: card for card in cards}
    values = sorted(by_value)[4::-1]
    if len(values) < 5 or values[0] > Value.EIGHT:
        return None
    # One digit for each card, turned upside down so that lower cards make a larger number.
    strength = 0
    for value in values:
        strength = 10 * strength + 9 - value
    return Low(strength, tuple(by_value[value] for value in values))
