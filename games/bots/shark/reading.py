"""How the shark reads the other players: those who put money in hold better than random cards.

To beat the best of three hands is about as hard as to beat one hand three times running. So a
rival who counts as two extra hands turns a chance of 0.8 into 0.8 ** 3.
"""

from games.bots.view import View
from games.engine import ActionKind, PublicPlayer

BLUSTER = 5
"""A classic bet of more than so many least bets is cheap to stay in against, so it is doubted."""

# Extra hands in Hold'em, for putting in two thirds of the pot or more. Less counts for less.
FIRST_RAISE, LATER_RAISE = 0.4, 1.0  # heads-up; twice that at a larger table
AFTER_THE_FLOP = {ActionKind.CALL: 2.5, ActionKind.BET: 1.6, ActionKind.RAISE: 3.0}
FADING = 0.7
"""What is left of that a round later, when new cards have come."""
MOST_FOR_ONE, MOST_FOR_THE_WILD = 5.0, 0.6
"""Without a limit, whoever keeps raising could push the shark off any hand."""


def others_in(view: View) -> list[PublicPlayer]:
    return [each for each in view.players if each.seat != view.seat and not each.has_folded]


def chance_against(view: View, rivals: int, extra_hands: float) -> float:
    return float(view.chance(rivals) ** (1 + extra_hands / rivals))


def extra_hands_in_classic(view: View) -> float:
    """A player's largest bet, counted in least bets. Whoever has yet to bet counts as one."""
    least = view.legal["bet"]["min"]
    largest = [max(each.bet, each.staked - each.bet, least) for each in others_in(view)]
    return sum(bet / least for bet in largest if bet <= BLUSTER * least)


def extra_hands_in_holdem(view: View) -> float:
    seats = {each.seat for each in others_in(view)}
    extra, is_raised = 0.0, False
    pot = 1.5 * view.big_blind  # near enough: the history has no blinds or antes
    for turn in view.history:
        if turn.round > 1:
            hands = AFTER_THE_FLOP.get(turn.kind, 0)
        elif turn.kind == ActionKind.RAISE:
            hands = (LATER_RAISE if is_raised else FIRST_RAISE) * min(2, len(view.players) - 1)
            is_raised = True
        else:
            hands = 0
        if turn.seat in seats:
            extra += hands * min(1, 1.5 * turn.amount / pot) * FADING ** (view.round - turn.round)
        pot += turn.amount
    return min(extra, MOST_FOR_THE_WILD if _is_wild(view) else MOST_FOR_ONE * len(seats))


def _is_wild(view: View) -> bool:
    """Heads-up, a player who does nothing but bet and raise is more often wild than lucky."""
    kinds = [turn.kind for turn in view.history if turn.seat != view.seat]
    is_relentless = set(kinds) <= {ActionKind.BET, ActionKind.RAISE}
    is_unusual = len(kinds) > 2 or kinds == [ActionKind.RAISE, ActionKind.RAISE]
    return len(view.players) == 2 and is_relentless and is_unusual
