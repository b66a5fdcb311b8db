"""Short deck: Hold'em with the 36 cards from six to ace."""

from games.engine.cards.card import ALL_CARDS, Value
from games.engine.cards.hand import Hand
from games.engine.cards.ranking import Rank
from games.engine.variants.holdem import HoldemRules

_SWAPPED = {Rank.FLUSH: Rank.FULL_HOUSE, Rank.FULL_HOUSE: Rank.FLUSH}


class ShortDeckHand(Hand):
    """With nine cards to a suit, a flush is rarer than a full house, and beats it."""

    __slots__ = ()

    worst_to_best = tuple(_SWAPPED.get(rank, rank) for rank in Hand.worst_to_best)
    low_ace = 5  # A-6-7-8-9 is the lowest straight


class ShortDeckRules(HoldemRules):
    name, label = "short_deck", "Short Deck"
    deck = tuple(card for card in ALL_CARDS if card.value >= Value.SIX)
    hand_type = ShortDeckHand
    how_to_win = "The best five cards win each pot. With no twos to fives, A-6-7-8-9 is a straight."
