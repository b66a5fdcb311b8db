"""Who is ahead on the board as it lies, and which next card would change that."""

from collections.abc import Sequence

from games.engine import Card, CardError, evaluate
from games.odds.deal import Hands, check_deal, unseen_cards


def leaders(hands: Hands, board: Sequence[Card]) -> list[int]:
    """The indices of the best made hands, on a board of three to five cards."""
    check_deal(hands, board, (), fewest=1)
    if len(board) < 3:
        raise CardError(f"a lead needs a board of three to five cards, not {len(board)}")
    return _best(hands, board)


def lead_changers(
    hands: Hands, board: Sequence[Card], dead: Sequence[Card] = ()
) -> dict[Card, list[int]]:
    """Each next card that changes the leaders, with the new ones. Only on the flop and the turn."""
    check_deal(hands, board, dead, fewest=1)
    if len(board) not in (3, 4):
        return {}
    now = _best(hands, board)
    after = {card: _best(hands, [*board, card]) for card in unseen_cards(hands, board, dead)}
    return {card: new for card, new in after.items() if new != now}


def _best(hands: Hands, board: Sequence[Card]) -> list[int]:
    strengths = [evaluate([*hand, *board]).strength for hand in hands]
    best = max(strengths)
    return [index for index, strength in enumerate(strengths) if strength == best]
