"""Omaha hi-lo: the best low takes half of each pot. High and low may use different own cards."""

from games.engine.cards.card import Cards
from games.engine.cards.low import Low, best_low
from games.engine.variants.omaha import OmahaRules, choices


class OmahaHiLoRules(OmahaRules):
    name, label = "omaha_hi_lo", "Omaha Hi-Lo"
    how_to_win = (
        "A hand is exactly two own cards and three community cards. The best hand splits each pot "
        "with the best low, if there is one: five different values from ace to eight."
    )

    def low(self, cards: Cards, board: Cards) -> Low | None:
        lows = (best_low(own + shared) for own, shared in choices(cards, board))
        return max(filter(None, lows), default=None)
