"""Facts about the cards dealt so far: whether they are possible, who leads, and the outs."""

from collections.abc import Sequence
from fractions import Fraction

from games.engine import Card, CardError, HoldemRules, Rules
from games.engine.showdown import Hands, check_deal, showdown

HOLDEM = HoldemRules()


def leaders(hands: Hands, board: Sequence[Card], *, rules: Rules = HOLDEM) -> list[int]:
    """The indices of the best made hands, for high or for low, on a board of three to five."""
    unseen_cards(rules, hands, board, ())
    if len(board) < 3:
        raise CardError(f"a lead needs a board of three to five cards, not {len(board)}")
    return _best(rules, hands, board)


def lead_changers(
    hands: Hands, board: Sequence[Card], dead: Sequence[Card] = (), *, rules: Rules = HOLDEM
) -> dict[Card, list[int]]:
    """Each next card that changes the leaders, with the new ones. Only on the flop and the turn."""
    deck = unseen_cards(rules, hands, board, dead)
    if not 3 <= len(board) < rules.board_cards():
        return {}
    now = _best(rules, hands, board)
    after = {card: _best(rules, hands, [*board, card]) for card in deck}
    return {card: new for card, new in after.items() if new != now}


def outs(
    hands: Hands, board: Sequence[Card], dead: Sequence[Card] = (), *, rules: Rules = HOLDEM
) -> list[list[Card]]:
    """For each hand, the next cards that would give it more of the pot than it has now."""
    deck = unseen_cards(rules, hands, board, dead)
    if not 3 <= len(board) < rules.board_cards():
        return [[] for _ in hands]
    after = {card: _shares(rules, hands, [*board, card]) for card in deck}
    return [
        [card for card in deck if after[card][index] > now]
        for index, now in enumerate(_shares(rules, hands, board))
    ]


def unseen_cards(
    rules: Rules, hands: Hands, board: Sequence[Card], dead: Sequence[Card], *, fewest: int = 1
) -> list[Card]:
    """What is left in the deck, in its order. Refuses cards that the deck could not have dealt."""
    if not fewest <= len(hands) <= rules.most_hands():
        raise CardError(f"odds take {fewest} to {rules.most_hands()} hands, not {len(hands)}")
    check_deal(rules, hands, board, dead)
    seen = {card.index for cards in (*hands, board, dead) for card in cards}
    return [card for card in rules.deck if card.index not in seen]


def _best(rules: Rules, hands: Hands, board: Sequence[Card]) -> list[int]:
    high, low = showdown(rules, hands, board)
    return sorted({*high, *low})


def _shares(rules: Rules, hands: Hands, board: Sequence[Card]) -> list[Fraction]:
    """If the hands were shown down on this board."""
    halves = [winners for winners in showdown(rules, hands, board) if winners]
    shares = [Fraction()] * len(hands)
    for winners in halves:
        for index in winners:
            shares[index] += Fraction(1, len(halves) * len(winners))
    return shares
