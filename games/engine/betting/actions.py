"""What a player can do with a turn, and what else a round's history holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

Legal = Mapping[str, Mapping[str, int]]
"""The actions on offer: `{"fold": {}, "call": {"amount": 2}, "raise": {"min": 4, "max": 10}}`."""


class ActionKind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"

    # The dealer records the rest, which are not decisions.
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"
    STRADDLE = "straddle"
    POST = "post"  # a latecomer's big blind
    DEAD_BLIND = "dead_blind"  # a small blind that was missed
    ANTE = "ante"
    UNCALLED = "uncalled"
    SHOW = "show"
    MUCK = "muck"

    @property
    def is_decision(self) -> bool:
        return self in _DECISIONS

    @property
    def is_forced_bet(self) -> bool:
        return self in _FORCED_BETS

    @property
    def is_dead(self) -> bool:
        """Dead money goes into the pot, and does not count towards a call."""
        return self in _DEAD


_DECISIONS = {"fold", "check", "call", "bet", "raise"}
_DEAD = {"dead_blind", "ante"}
_FORCED_BETS = {"small_blind", "big_blind", "straddle", "post", *_DEAD}


@dataclass(frozen=True, slots=True)
class Action:
    kind: ActionKind
    amount: int = 0
    """For a bet or a raise, the player's total for this round. A call may leave it out."""
    reason: str = field(default="", compare=False)
    """Why a bot did it, in one line. It is hidden wherever the bot's cards are."""


@lru_cache(maxsize=256)  # actions are immutable, and a cached one is faster than a new one
def action_of(kind: str, amount: int = 0, reason: str = "") -> Action:
    return Action(ActionKind(kind), amount, reason)
