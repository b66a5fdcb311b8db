"""Money. Every amount inside is a whole number of chips, and `Chip` says what those are worth."""

from dataclasses import dataclass
from fractions import Fraction

from games.engine.errors import PokerError

Amount = int | float
"""Dollars, or another currency's units, as a JSON number. A whole amount is an int."""

TOURNAMENT_CHIPS = "chips"
"""The currency of chips that have no cash value."""
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


@dataclass(frozen=True)
class Chip:
    cents: int = 100
    currency: str = ""
    """An imported game's, such as "EUR". Empty for play money, which is written in dollars."""

    @property
    def sign(self) -> str:
        """What stands before an amount."""
        if not self.currency:
            return "$"
        if self.currency == TOURNAMENT_CHIPS:
            return ""
        space = "\N{NO-BREAK SPACE}" if self.currency[-1:].isalnum() else ""
        return SIGNS.get(self.currency, self.currency + space)

    def dollars(self, chips: int) -> Amount:
        cents = chips * self.cents
        return cents / 100 if cents % 100 else cents // 100

    def chips(self, dollars: Amount) -> int:
        """The inverse of `dollars`. It never rounds."""
        cents = 100 * Fraction(str(dollars))  # as written, since 0.29 has no exact float
        if cents.denominator > 1:
            raise PokerError(f"{dollars} is finer than a cent")
        if cents % self.cents:
            raise PokerError(f"this table plays in whole dollars, not {dollars:.2f}")
        return int(cents / self.cents)

    def digits(self, chips: int, separator: str = "") -> str:
        """Such as 1200 or 0.50."""
        cents = chips * self.cents
        if cents % 100:
            return format(cents / 100, f"{separator}.2f")
        return format(cents // 100, separator)

    def text(self, chips: int) -> str:
        """Such as $1,200 or €0.50."""
        return self.sign + self.digits(chips, ",")


DOLLAR = Chip(100)
CENT = Chip(1)


def dollars_text(amount: Amount, currency: str = "") -> str:
    """Writes an amount that is in dollars already, such as a JSON record's."""
    return Chip(1, currency).text(round(100 * amount))
