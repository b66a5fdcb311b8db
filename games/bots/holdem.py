"""The bot that fills the seats of a Hold'em table."""

import math
from random import Random

from games.bots.chances import call_or_fold, chance_ahead, outs, share_as_good
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, format_cards

PREMIUM_SHARE = 0.015  # queens or better
SHORT_STACK_IN_BIG_BLINDS = 10
STRONG_DRAW_OUTS = 8
BLUFF_SHARE = 0.3


class HoldemBot(Strategy):
    """Plays few hands early and more late, bets when it is probably ahead, and calls when its
    chance is better than the price.
    """

    def act(self, view: View) -> Action:
        if view.board:
            # Seeded by what it sees, so that a run can be repeated.
            return _after_the_flop(view, Random(format_cards(view.cards + view.board)))
        is_raised = view.own_bet + view.to_call > view.big_blind
        return _against_a_raise(view) if is_raised else _before_any_raise(view)


def _before_any_raise(view: View) -> Action:
    share = share_as_good(view.cards)
    playable = 0.6 / view.opponents**0.85 * (1 if view.opponents_behind else 1.2)
    if share <= (playable if view.to_call else playable / 2):
        is_short = view.own_bet + view.money <= SHORT_STACK_IN_BIG_BLINDS * view.big_blind
        opening = min(max(3 * view.big_blind, view.pot + view.big_blind), 5 * view.big_blind)
        total = view.own_bet + view.money if is_short else opening
        return _put_in(view, total, f"{_top(share)} is good enough from this seat")
    if view.to_call and _price(view) <= 0.25 and share <= 1.8 * playable:
        return view.call("A modest hand, but it is cheap to see the flop")
    return view.give_up("Too weak to fight for from this seat")


def _against_a_raise(view: View) -> Action:
    """The larger the raise, the fewer hands go on. The better the price, the more do."""
    share, total = share_as_good(view.cards), view.own_bet + view.to_call
    playable = 0.75 / (total / view.big_blind) ** 0.6 * 0.42 / _price(view)
    if view.opponents == 1:
        # Against an all-in there are no later bets to fear.
        playable *= 1.2 if "raise" in view.legal else 2.4
    else:
        playable *= 0.35 if view.opponents_behind else 0.6
    has_raised = view.own_bet > view.big_blind
    if share <= (PREMIUM_SHARE if has_raised else min(playable / 4, 0.06)):
        return _put_in(view, 3 * total, f"{_top(share)} fears no raise")
    if share <= playable:
        return view.stay(f"{_top(share)} is worth this price")
    return view.give_up("Too weak for a raise of this size")


def _after_the_flop(view: View, random: Random) -> Action:
    ahead, n_outs = chance_ahead(view.cards, view.board, random), outs(view.cards, view.board)
    is_last = view.opponents_behind == 0
    if not view.to_call:
        bet = 2 * view.pot // 3
        if ahead**view.opponents >= (0.62 if is_last else 0.72):
            return _put_in(view, bet, f"I am ahead of about {ahead:.0%} of hands")
        if n_outs >= STRONG_DRAW_OUTS and view.opponents <= 2:
            return _put_in(view, bet, f"{n_outs} cards would give me a straight or better")
        if is_last and view.opponents == 1 and random.random() < BLUFF_SHARE:
            return _put_in(view, bet, "A bluff, since I am last to act")
        return view.stay("Not strong enough to bet")

    # A bettor holds better than random cards: count them as several, the more the higher it goes.
    size = math.log2(1 + (view.own_bet + view.to_call) / view.big_blind)
    chance = ahead ** (view.opponents + 3.5 * size * _price(view))
    if chance >= 0.9:
        return _put_in(view, view.own_bet + 2 * view.to_call + view.pot, "I am almost surely ahead")
    draw = n_outs * (0.033 if len(view.board) == 3 else 0.022)
    return call_or_fold(view, chance + (1 - chance) * draw, _price(view))


def _price(view: View) -> float:
    """The share of the pot that a call must win to break even."""
    return view.to_call / (view.pot + view.to_call) if view.to_call else 0


def _top(share: float) -> str:
    return f"A hand in the top {math.ceil(100 * share)}%"


def _put_in(view: View, total: int, reason: str) -> Action:
    """Bets or raises to this total, or goes all-in if that is half their money."""
    all_in = view.own_bet + view.money
    return view.wager(all_in if 2 * total >= all_in else total, reason)
