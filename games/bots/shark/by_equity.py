"""The shark in the variants and on two boards, where its Hold'em strategy does not apply.

It counts a player who has shown strength as several random hands, as `chance_against` explains.
"""

from random import Random

from games.bots.chances import about, call_or_fold, chance_against, is_raised, others_in
from games.bots.sizing import round_bet
from games.bots.view import View
from games.engine import Action, ActionKind, format_cards

# The equity that each action needs heads-up. Against n rivals, it needs 2 / (n + 1) times as much.
TO_OPEN, TO_BET, TO_RAISE = 0.35, 0.54, 0.66
YET_TO_ACT = 0.12
"""Extra hands for each player who has not matched the bet. Most of them will fold."""
EXTRA_HANDS = {ActionKind.CALL: 1.6, ActionKind.BET: 1.8, ActionKind.RAISE: 2.5}
"""For putting in two thirds of the pot or more after the flop. Smaller bets count less."""
EXTRA_BEFORE_THE_FLOP = 0.6  # for a raise
DECAY = 0.7
"""The part of those extra hands that still counts a round later, when new cards have come."""
MOST_EXTRA = 4.0
"""For each opponent. Without a cap, constant raising could push the shark off any hand."""
BLUFFS = 0.75
"""How often it bets a weak hand at one opponent who has shown no strength since the flop."""


def decide_by_equity(view: View) -> Action:
    others, highest = others_in(view), max(each.bet for each in view.players)
    rivals = sum(each.bet == highest or not each.money for each in others) or 1
    chance = chance_against(view, rivals, _extra_hands(view) + YET_TO_ACT * (len(others) - rivals))

    if "bet" in view.legal or "raise" in view.legal:
        is_opening = not view.board and not is_raised(view) and rivals == 1
        wanted = TO_OPEN if is_opening else TO_RAISE if view.to_call else TO_BET
        # Value bets and bluffs have one size, so that the size reveals nothing.
        total = highest + 0.75 * (view.pot + view.to_call)
        if chance >= wanted * 2 / (rivals + 1):
            return round_bet(view, total, f"{about(view, chance)}: enough to put more in")
        if _bluffs(view):
            return round_bet(view, total, "A bluff: nobody seems to want this pot")
    if view.to_call:
        return call_or_fold(view, chance, _pot_odds(view))
    return view.check(f"{about(view, chance)}: too little to bet")


def _bluffs(view: View) -> bool:
    other, *more = others_in(view)
    is_contested = any(turn.amount for turn in view.history if turn.round > 1)
    if more or is_contested or not view.board or min(other.money, view.money) < 2 * view.pot:
        return False
    return Random(format_cards(view.cards + view.board)).random() < BLUFFS


def _pot_odds(view: View) -> float:
    """The equity that a call needs. The pot leaves out what a short stack could not win."""
    matched = view.staked + view.to_call
    return view.to_call / (view.to_call + sum(min(each.staked, matched) for each in view.players))


def _extra_hands(view: View) -> float:
    seats = {each.seat for each in others_in(view)}
    extra, pot = 0.0, 1.5 * view.big_blind  # near enough: the history has no blinds or antes
    if view.history and view.history[0].round > 1:  # a bomb pot, whose antes are much more
        pot = max(pot, view.pot - sum(turn.amount for turn in view.history))
    for turn in view.history:
        if turn.round > 1:
            hands = EXTRA_HANDS.get(turn.kind, 0)
        else:
            hands = EXTRA_BEFORE_THE_FLOP * (turn.kind == ActionKind.RAISE)
        if turn.seat in seats:
            extra += hands * min(1, 1.5 * turn.amount / pot) * DECAY ** (view.round - turn.round)
        pot += turn.amount
    return min(extra, MOST_EXTRA * len(seats))
