"""Quick estimates of how good a hand is, from the cards that its owner can see."""

from functools import cache
from itertools import combinations
from random import Random

from games import engine
from games.bots.view import View
from games.engine import (
    ALL_CARDS,
    Action,
    ActionKind,
    Cards,
    HoldemRules,
    PublicPlayer,
    Rank,
    Rules,
    Value,
    evaluate,
)

RIVAL_HANDS_TRIED = 60
STARTING_HANDS_TRIED = 200

_chances_by_variant: dict[type[Rules], list[float]] = {}


def is_variant(view: View) -> bool:
    """Whether the game is derived from Hold'em, like Omaha, so that Hold'em's heuristics fail."""
    return view.is_holdem and type(view.rules) is not HoldemRules


def goes_by_equity(view: View) -> bool:
    """Nor do those rules of thumb fit two boards."""
    return is_variant(view) or bool(view.second_board)


def others_in(view: engine.View) -> list[PublicPlayer]:
    """The opponents who have not folded."""
    return [each for each in view.players if each.seat != view.seat and not each.has_folded]


def is_raised(view: View) -> bool:
    """Whether anybody has raised in this round. A straddle is a blind, and not a raise."""
    return any(turn.kind == ActionKind.RAISE and turn.round == view.round for turn in view.history)


def on_better_board(view: View) -> View:
    """The view with the better of two boards first: by the hand it makes, then by its outs."""
    if not view.second_board:
        return view
    swapped = view._replace(board=view.second_board, second_board=view.board)
    return max(view, swapped, key=lambda each: (each.rank <= Rank.STRAIGHT, outs(each), each.hand))


def share_as_good(view: View) -> float:
    """The fraction of starting hands that are at least this good: 0.005 for aces in Hold'em."""
    if not is_variant(view):
        return _share_with_points(_points(view.cards))
    rules, own = view.rules, view.chance(1)
    if type(rules) not in _chances_by_variant:
        random = Random(0)
        hands = (random.sample(rules.deck, rules.hole_cards) for _ in range(STARTING_HANDS_TRIED))
        chances = [view._replace(cards=tuple(hand)).chance(1) for hand in hands]
        _chances_by_variant[type(rules)] = chances
    as_good = sum(chance >= own for chance in _chances_by_variant[type(rules)])
    return (as_good + 1) / (STARTING_HANDS_TRIED + 1)


def chance_ahead(view: View, random: Random) -> float:
    """How often a Hold'em hand beats two random cards on the board so far. A tie counts half."""
    own, unseen, board = view.hand.strength, _unseen(view), view.board
    rivals = [
        evaluate((*random.sample(unseen, 2), *board)).strength for _ in range(RIVAL_HANDS_TRIED)
    ]
    return sum((own > rival) + (own >= rival) for rival in rivals) / (2 * len(rivals))


def chance_against(view: View, rivals: int, extra_hands: float) -> float:
    """Equity against the rivals, plus extra random hands that model a bettor's stronger range.

    To beat the best of three hands is about as hard as to beat one hand three times running. So
    two extra hands turn an equity of 0.8 into 0.8 ** 3. That is too harsh on the best low and on
    Omaha's big draws, so in a variant the extra hands are dealt, as far as the deck goes.
    """
    room = view.most_opponents - rivals
    dealt = min(round(extra_hands), room) if goes_by_equity(view) else 0
    return float(view.chance(rivals + dealt) ** (1 + (extra_hands - dealt) / (rivals + dealt)))


def outs(view: View) -> int:
    """How many cards would make the hand a straight or better, unless the board alone makes it."""
    rules, cards, board = view.rules, view.cards, view.board
    if len(board) == rules.board_cards() or view.rank <= Rank.STRAIGHT:
        return 0

    def makes_it(new_board: Cards) -> bool:
        hand = rules.hand(cards, new_board)
        if hand.rank > Rank.STRAIGHT:
            return False
        # In Omaha a hand has only three of the board's cards, so the board never plays alone.
        has_whole_board = len(new_board) == 5 and set(new_board) <= set(hand.cards)
        return not has_whole_board or hand.rank < rules.hand_type(new_board).rank

    return sum(makes_it((*board, card)) for card in _unseen(view))


def about(view: View, chance: float) -> str:
    return f"About {chance:.0%} {'of the pot' if is_split(view) else 'to win'}"


def is_split(view: View) -> bool:
    """Where a low or a second board splits the pot, a chance is a share of it."""
    return view.rules.has_low or bool(view.second_board)


def call_or_fold(view: View, chance: float, pot_odds: float) -> Action:
    if chance >= pot_odds:
        return view.call(f"{about(view, chance)}, and the call needs {pot_odds:.0%}")
    return view.fold(f"{about(view, chance)}, but the call needs {pot_odds:.0%}")


def _unseen(view: View) -> Cards:
    seen = {card.index for card in view.cards + view.board + view.second_board}
    return tuple(card for card in view.rules.deck if card.index not in seen)


def _points(cards: Cards) -> int:
    """High cards count most. Pairs, a shared suit and neighbouring values add to that."""
    low, high = sorted(card.value for card in cards)
    if low == high:
        return 30 + 2 * high
    is_suited = cards[0].suit == cards[1].suit
    return 2 * high + low + 2 * (high == Value.ACE) + 5 * is_suited + max(0, 4 - (high - low))


@cache
def _share_with_points(points: int) -> float:
    hands = list(combinations(ALL_CARDS, 2))
    return sum(_points(hand) >= points for hand in hands) / len(hands)
