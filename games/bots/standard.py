"""The `standard` bots, which fill a table's empty seats: one for each kind of game."""

import math
from random import Random

from games.bots.chances import (
    about,
    call_or_fold,
    chance_against,
    chance_ahead,
    goes_by_equity,
    is_raised,
    outs,
    share_as_good,
)
from games.bots.newcomer import EXCUSE
from games.bots.sizing import bets_this_round, round_bet
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import FIXED_LIMIT, Action, Rank, format_cards

# With three players, threshold 7 has everybody fold in most games, and at 9 nobody ever folds.
DEFAULT_THRESHOLD = int(Rank.ONE_PAIR)

PREMIUM_SHARE = 0.015  # in Hold'em, queens or better
SHORT_STACK_IN_BIG_BLINDS = 10
STRONG_DRAW_OUTS = 8
BLUFF_SHARE = 0.3


class StandardBot(Strategy):
    """Folds a rank worse than its threshold. Otherwise, the better the rank the more it bets."""

    def __init__(self, threshold: int = DEFAULT_THRESHOLD) -> None:
        self.threshold = threshold

    def act(self, view: View) -> Action:
        rank = view.rank
        name = Rank(rank).label.capitalize()
        if view.rules.is_house:
            name = f"{EXCUSE}. By the usual ranks, {name.lower()}"
        if rank > self.threshold:
            return view.fold(f"{name} is not good enough for me")
        # At a table with a fixed bet, the minimum and maximum are equal and leave no choice.
        return view.wager(view.rules.chip.chips(10 - rank), f"{name} is good enough for me")


class HoldemBot(Strategy):
    """Plays tighter in early position than in late, bets when it is probably ahead, and calls when
    its equity is better than the pot odds. It plays every variant of Hold'em too.
    """

    def act(self, view: View) -> Action:
        if view.board:
            # Seeded by what it sees, so that a run can be repeated.
            random = Random(format_cards(view.cards + view.board))
            return (_by_equity if goes_by_equity(view) else _by_hand_and_outs)(view, random)
        faces_raise = is_raised(view) and view.own_bet + view.to_call > view.big_blind
        return _against_a_raise(view) if faces_raise else _before_any_raise(view)


def _before_any_raise(view: View) -> Action:
    share = share_as_good(view)
    blind = max(view.big_blind, view.own_bet + view.to_call)  # or the straddle
    playable = 0.6 / view.opponents**0.85 * (1 if view.opponents_behind else 1.2)
    if share <= (playable if view.to_call else playable / 2):
        is_short = view.own_bet + view.money <= SHORT_STACK_IN_BIG_BLINDS * blind
        opening = min(max(3 * blind, view.pot + blind), 5 * blind)
        total = view.own_bet + view.money if is_short else opening
        return _put_in(view, total, f"{_top(share)} is good enough from this seat")
    if view.to_call and _pot_odds(view) <= 0.25 and share <= 1.8 * playable:
        return view.call("A modest hand, but it is cheap to see the flop")
    return view.give_up("Too weak to fight for from this seat")


def _against_a_raise(view: View) -> Action:
    """Continues with fewer hands against a larger raise, and with more at better pot odds."""
    share, total = share_as_good(view), view.own_bet + view.to_call
    playable = 0.75 / (total / view.big_blind) ** 0.6 * 0.42 / _pot_odds(view)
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


def _by_hand_and_outs(view: View, random: Random) -> Action:
    ahead, n_outs = chance_ahead(view, random), outs(view)
    if not view.to_call:
        if ahead**view.opponents >= (0.72 if view.opponents_behind else 0.62):
            return _bet(view, f"I am ahead of about {ahead:.0%} of hands")
        if n_outs >= STRONG_DRAW_OUTS and view.opponents <= 2:
            return _bet(view, f"{n_outs} cards would give me a straight or better")
        return _bluff_or_check(view, random)
    chance = ahead ** (view.opponents + _extra_hands(view))
    if chance >= 0.9:
        return _put_in(view, view.own_bet + 2 * view.to_call + view.pot, "I am almost surely ahead")
    draw = n_outs * (0.033 if len(view.board) == 3 else 0.022)
    return call_or_fold(view, chance + (1 - chance) * draw, _pot_odds(view))


def _by_equity(view: View, random: Random) -> Action:
    """`view.chance()` counts made hands, draws and lows alike, by the game's own rules."""
    if not view.to_call:
        chance, fair = view.chance(), 1 / (view.opponents + 1)
        if chance >= fair + (1 - fair) * (0.35 if view.opponents_behind else 0.25):
            return _bet(view, f"{about(view, chance)}: enough to bet")
        return _bluff_or_check(view, random)
    chance = chance_against(view, view.opponents, _extra_hands(view))
    if chance >= 0.7 and "raise" in view.legal:
        total = view.own_bet + 2 * view.to_call + view.pot
        return _put_in(view, total, f"{about(view, chance)}: enough to raise")
    return call_or_fold(view, chance, _pot_odds(view))


def _bluff_or_check(view: View, random: Random) -> Action:
    if not view.opponents_behind and view.opponents == 1 and random.random() < BLUFF_SHARE:
        return _bet(view, "A bluff, since I am last to act")
    return view.stay("Not strong enough to bet")


def _extra_hands(view: View) -> float:
    """A bettor holds better than random cards, and the larger the bet, the better they are."""
    if view.rules.betting == FIXED_LIMIT:  # sizes say nothing there, so count the bets
        return bets_this_round(view)
    return 3.5 * math.log2(1 + (view.own_bet + view.to_call) / view.big_blind) * _pot_odds(view)


def _pot_odds(view: View) -> float:
    """The equity that a call needs to break even."""
    return view.to_call / (view.pot + view.to_call) if view.to_call else 0


def _top(share: float) -> str:
    return f"A hand in the top {math.ceil(100 * share)}%"


def _bet(view: View, reason: str) -> Action:
    return _put_in(view, 2 * view.pot // 3, reason)


def _put_in(view: View, total: int, reason: str) -> Action:
    """Bets or raises to this total, or the maximum if the total is half its stack or more."""
    all_in = view.own_bet + view.money
    return round_bet(view, all_in if 2 * total >= all_in else total, reason)
