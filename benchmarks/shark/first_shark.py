"""The Hold'em shark of release 0.1, kept as a baseline. It bets by rules of thumb."""

from games.bots.chances import about, call_or_fold, chance_against, is_raised, others_in
from games.bots.sizing import round_bet
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, ActionKind

# The equity that each action needs heads-up. Against n rivals, it needs 2 / (n + 1) times as much.
TO_OPEN, TO_BET, TO_RAISE = 0.4, 0.52, 0.68
TO_BLUFF_A_RAISER = 0.38
"""Equity against one random hand. Only the worst starting hands have less."""
YET_TO_ACT = 0.12
"""Extra hands for each player who has not matched the bet. Most of them will fold."""

# Extra hands in Hold'em, for putting in two thirds of the pot or more. Smaller bets count less.
FIRST_RAISE, LATER_RAISE = 0.4, 1.0  # heads-up; twice that at a larger table
AFTER_THE_FLOP = {ActionKind.CALL: 2.5, ActionKind.BET: 1.6, ActionKind.RAISE: 3.0}
DECAY = 0.7
"""The part of those extra hands that still counts a round later, when new cards have come."""
MAX_PER_OPPONENT, MAX_FOR_MANIAC = 5.0, 0.6
"""Caps on extra hands. Without them, constant raising could push the shark off any hand."""


class FirstShark(Strategy):
    """Bets when it is ahead, bluffs at pots that nobody wants, and otherwise calls by pot odds."""

    def act(self, view: View) -> Action:
        others, highest = others_in(view), max(each.bet for each in view.players)
        rivals = sum(each.bet == highest or not each.money for each in others) or 1
        extra_hands = _extra_hands(view) + YET_TO_ACT * (len(others) - rivals)
        chance = chance_against(view, rivals, extra_hands)

        if "bet" in view.legal or "raise" in view.legal:
            is_opening = not view.board and not is_raised(view) and rivals == 1
            wanted = TO_OPEN if is_opening else TO_RAISE if view.to_call else TO_BET
            # Value bets and bluffs have one size, so that the size reveals nothing.
            share_of_pot = 0.5 if is_opening else 0.75 if view.to_call else 1
            total = highest + share_of_pot * (view.pot + view.to_call)
            if chance >= wanted * 2 / (rivals + 1):
                return round_bet(view, total, f"{about(view, chance)}: enough to put more in")
            if bluff := _reason_to_bluff(view, total):
                return round_bet(view, total, bluff)
        if view.to_call:
            return call_or_fold(view, chance, _pot_odds(view))
        return view.check(f"{about(view, chance)}: too little to bet")


def _reason_to_bluff(view: View, total: float) -> str:
    """Empty unless one opponent is left, who has shown no strength and is not pot-committed."""
    other, *more = others_in(view)
    if more or min(other.bet + other.money, view.own_bet + view.money) < 3 * total:
        return ""
    if not view.board:
        if other.bet <= view.big_blind or not is_raised(view):
            return "A bluff: they have only paid the blind"
        # At a larger table a raise means a good hand.
        is_small_raise = len(view.players) == 2 and other.bet <= 4 * view.big_blind
        if is_small_raise and view.chance() >= TO_BLUFF_A_RAISER:
            return "A bluff: a small raise heads-up means little"
    elif not view.to_call:
        if not any(turn.amount for turn in view.history if turn.round > 1):
            return "A bluff: nobody seems to want this pot"
        if len(view.board) == 5 and not view.opponents_behind:
            return "A bluff: they checked the river"
    return ""


def _pot_odds(view: View) -> float:
    """The equity that a call needs. The pot leaves out what a short stack could not win."""
    matched = view.staked + view.to_call
    return view.to_call / (view.to_call + sum(min(each.staked, matched) for each in view.players))


def _extra_hands(view: View) -> float:
    seats = {each.seat for each in others_in(view)}
    extra, was_raised = 0.0, False
    pot = 1.5 * view.big_blind  # near enough: the history has no blinds or antes
    if view.history and view.history[0].round > 1:  # a bomb pot, whose antes are much more
        pot = max(pot, view.pot - sum(turn.amount for turn in view.history))
    for turn in view.history:
        if turn.round > 1:
            hands = AFTER_THE_FLOP.get(turn.kind, 0)
        elif turn.kind == ActionKind.RAISE:
            hands = (LATER_RAISE if was_raised else FIRST_RAISE) * min(2, len(view.players) - 1)
            was_raised = True
        else:
            hands = 0
        if turn.seat in seats:
            extra += hands * min(1, 1.5 * turn.amount / pot) * DECAY ** (view.round - turn.round)
        pot += turn.amount
    return min(extra, MAX_FOR_MANIAC if _is_against_maniac(view) else MAX_PER_OPPONENT * len(seats))


def _is_against_maniac(view: View) -> bool:
    """Heads-up, a player who does nothing but bet and raise is probably a maniac."""
    kinds = [turn.kind for turn in view.history if turn.seat != view.seat]
    is_relentless = set(kinds) <= {ActionKind.BET, ActionKind.RAISE}
    is_unusual = len(kinds) > 2 or kinds == [ActionKind.RAISE, ActionKind.RAISE]
    return len(view.players) == 2 and is_relentless and is_unusual
