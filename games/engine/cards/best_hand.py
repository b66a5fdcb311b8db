"""The best hand among any number of cards, some of which may be wild."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from games.engine.cards.card import Card, Cards, Suit, Value
from games.engine.cards.evaluator import evaluate
from games.engine.cards.hand import Hand, StartingHand
from games.engine.cards.ranking import promising_fives

_strength_of = attrgetter("strength")


def best_hand(cards: Cards, hand_type: type[Hand] = Hand) -> Hand:
    if len(cards) < 5:
        return StartingHand(cards)
    rank = evaluate if hand_type is Hand else hand_type
    if len(cards) <= 7:
        return rank(cards)
    return max(map(rank, promising_fives(cards, hand_type.low_ace)), key=_strength_of)


def best_wild_hand(
    cards: Cards, wild: Collection[Card], deck: Cards, hand_type: type[Hand] = Hand
) -> Hand:
    """A wild card stands for any card of the deck that the hand lacks, so no five of a kind."""
    wilds = [card for card in cards if card in wild]
    if not wilds:
        return best_hand(cards, hand_type)
    natural = tuple(card for card in cards if card not in wilds)
    held = {card.index for card in natural}
    lacking = sorted((card for card in deck if card.index not in held), key=lambda c: -c.index)
    hands = []
    for wanted in _cards_worth_having(natural, lacking, len(wilds), hand_type.low_ace):
        kickers = [card for card in lacking[: 2 * len(wilds)] if card not in wanted]
        chosen = (wanted + kickers)[: len(wilds)]
        hands.append((best_hand((*natural, *chosen), hand_type), chosen))
    hand, chosen = max(hands, key=lambda each: each[0].strength)
    return WildHand(cards, hand, dict(zip(chosen, wilds, strict=True)))


class WildHand(Hand):
    """It is named for the hand that its wild cards make, but its cards are the real ones."""

    __slots__ = ("_made", "_real")

    def __init__(self, cards: Cards, made: Hand, real: dict[Card, Card]) -> None:
        self.cards, self.strength, self._made, self._real = cards, made.strength, made, real

    @property
    def rank(self) -> int:
        return self._made.rank

    @property
    def best_five(self) -> Cards:
        return tuple(self._real.get(card, card) for card in self._made.best_five)

    @property
    def description(self) -> str:
        return self._made.description


def _cards_worth_having(
    natural: Cards, lacking: list[Card], n_wild: int, low_ace: int
) -> Iterator[list[Card]]:
    """Each way to spend the wild cards: on one value, one suit, a straight or a straight flush."""
    values = {card.value for card in natural}
    for value in values | {lacking[0].value}:
        yield [card for card in lacking if card.value == value]

    any_suit = {card.value: card for card in lacking}
    yield from _gaps(values, any_suit, n_wild, low_ace)
    for suit in Suit:
        suited = {card.value for card in natural if card.suit is suit}
        if len(suited) + n_wild >= 5:
            in_suit = {card.value: card for card in lacking if card.suit is suit}
            yield list(in_suit.values())
            yield from _gaps(suited, in_suit, n_wild, low_ace)


def _gaps(
    held: set[Value], spare: dict[Value, Card], n_wild: int, low_ace: int
) -> Iterator[list[Card]]:
    """The spare cards that each straight needs, if the wild cards are enough for them."""
    for low in range(low_ace, Value.TEN + 1):
        run = {Value.ACE if value == low_ace else value for value in range(low, low + 5)}
        missing = run - held
        if len(missing) <= n_wild and missing <= spare.keys():
            yield [card for value, card in spare.items() if value in missing]
