"""Cards laid out with no game around them, as `rank` and `odds` take them."""

from collections.abc import Sequence

from games.engine.cards.card import Card, require_distinct
from games.engine.cards.notation import format_cards
from games.engine.errors import CardError
from games.engine.player import Player
from games.engine.rules import Rules

Hands = Sequence[Sequence[Card]]

_WORDS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven"], start=1))


def showdown(rules: Rules, hands: Hands, board: Sequence[Card]) -> tuple[list[int], list[int]]:
    """The indices of the hands that win high on this board, and of those that win low."""
    players = [Player(seat, "", 0) for seat in range(1, len(hands) + 1)]
    for player, cards in zip(players, hands, strict=True):
        player.take_cards(tuple(cards), rules)
        player.board = tuple(board)
    high, low = rules.winners(players), rules.low_winners(players) if rules.has_low else []
    return [player.seat - 1 for player in high], [player.seat - 1 for player in low]


def check_hand(rules: Rules, hand: Sequence[Card], number: int) -> None:
    if not hand:
        raise CardError(f"hand {number} has no cards")
    if len(hand) != rules.hole_cards:
        count = number_word(rules.hole_cards)
        raise CardError(
            f"hand {number} ({format_cards(hand)}) must have {count} cards, not {len(hand)}"
        )


def check_deal(
    rules: Rules, hands: Hands, board: Sequence[Card], dead: Sequence[Card] = ()
) -> None:
    """Refuses cards that no game under these rules could have dealt."""
    for number, hand in enumerate(hands, start=1):
        check_hand(rules, hand, number)
    if len(board) > (most := rules.board_cards()):
        raise CardError(f"a board has at most {number_word(most)} cards, not {len(board)}")
    seen = [card for cards in (*hands, board, dead) for card in cards]
    require_distinct(seen)
    require_in_deck(rules, seen)


def number_word(number: int) -> str:
    return _WORDS.get(number, str(number))


def require_in_deck(rules: Rules, cards: Sequence[Card]) -> None:
    in_deck = {card.index for card in rules.deck}
    for card in cards:
        if card.index not in in_deck:
            raise CardError(f"{rules.label} is played without the {card.name} ({card})")
