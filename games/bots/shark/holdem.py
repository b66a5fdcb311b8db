"""The shark of Hold'em."""

from games.bots.chances import call_or_fold
from games.bots.shark.reading import chance_against, extra_hands_in_holdem, others_in
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action

# The chance that it wants against one rival. Against more, it wants as much of a fair share.
TO_OPEN, TO_BET, TO_RAISE = 0.4, 0.52, 0.68
TO_BLUFF_A_RAISER = 0.38
"""Against a random hand. Below it are the worst starting hands."""
STILL_TO_ANSWER = 0.12
"""Extra hands for each player who has not matched the bet. Most of them will fold."""


class HoldemShark(Strategy):
    """Bets when it is ahead, bluffs at pots that nobody wants, and otherwise calls by the price."""

    def act(self, view: View) -> Action:
        others, highest = others_in(view), max(each.bet for each in view.players)
        rivals = sum(each.bet == highest or not each.money for each in others) or 1
        extra_hands = extra_hands_in_holdem(view) + STILL_TO_ANSWER * (len(others) - rivals)
        chance = chance_against(view, rivals, extra_hands)

        if "bet" in view.legal or "raise" in view.legal:
            is_opening = not view.board and highest <= view.big_blind and rivals == 1
            wanted = TO_OPEN if is_opening else TO_RAISE if view.to_call else TO_BET
            # The size is the same for a bluff, or it would give the hand away.
            share_of_pot = 0.5 if is_opening else 0.75 if view.to_call else 1
            total = highest + share_of_pot * (view.pot + view.to_call)
            if chance >= wanted * 2 / (rivals + 1):
                return view.wager(total, f"About {chance:.0%} to win: enough to put more in")
            if bluff := _reason_to_bluff(view, total):
                return view.wager(total, bluff)
        if view.to_call:
            return call_or_fold(view, chance, _price(view))
        return view.check(f"About {chance:.0%} to win: too little to bet")


def _reason_to_bluff(view: View, total: float) -> str:
    """Empty unless one opponent is left, who has shown little and can afford to fold."""
    other, *more = others_in(view)
    if more or min(other.bet + other.money, view.own_bet + view.money) < 3 * total:
        return ""
    if not view.board:
        if other.bet <= view.big_blind:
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


def _price(view: View) -> float:
    """The share of the pot that a call must win. What it cannot match, it cannot win."""
    matched = view.staked + view.to_call
    return view.to_call / (view.to_call + sum(min(each.staked, matched) for each in view.players))
