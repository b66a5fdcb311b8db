"""Checks that a question is about cards that one deck could deal."""

from collections.abc import Sequence

from games.engine import ALL_CARDS, MAX_PLAYERS, Card, CardError, format_cards, require_distinct

Hands = Sequence[Sequence[Card]]

FULL_BOARD = 5


def check_deal(hands: Hands, board: Sequence[Card], dead: Sequence[Card], *, fewest: int) -> None:
    if not fewest <= len(hands) <= MAX_PLAYERS:
        raise CardError(f"odds take {fewest} to {MAX_PLAYERS} hands, not {len(hands)}")
    for number, hand in enumerate(hands, start=1):
        if not hand:
            raise CardError(f"hand {number} has no cards")
        if len(hand) != 2:
            raise CardError(
                f"hand {number} ({format_cards(hand)}) must have two cards, not {len(hand)}"
            )
    if len(board) > FULL_BOARD:
        raise CardError(f"a board has at most five cards, not {len(board)}")
    require_distinct(_seen(hands, board, dead))


def unseen_cards(
    hands: Hands, board: Sequence[Card], dead: Sequence[Card], *, needed: int = 0
) -> list[Card]:
    """What is left in the deck, in its order."""
    seen = {card.index for card in _seen(hands, board, dead)}
    deck = [card for card in ALL_CARDS if card.index not in seen]
    if len(deck) < needed:
        raise CardError(f"too few cards are left: {needed} to deal, and {len(deck)} in the deck")
    return deck


def _seen(hands: Hands, board: Sequence[Card], dead: Sequence[Card]) -> list[Card]:
    return [*(card for hand in hands for card in hand), *board, *dead]
