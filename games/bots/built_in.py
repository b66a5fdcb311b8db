"""The bots that come with Pokersite, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from reprlib import repr as shortened

from games.bots.chances import goes_by_equity
from games.bots.characters import Dreamer, Fox, Maniac, Rock
from games.bots.errors import BotError
from games.bots.newcomer import Newcomer
from games.bots.shark import ClassicShark, HoldemShark
from games.bots.simple import Caller, RandomBot
from games.bots.standard import DEFAULT_THRESHOLD, HoldemBot, StandardBot
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Rank, Rules
from games.house_rules import is_loaded


@dataclass(frozen=True)
class BuiltIn:
    summary: str
    """One line, for a host who picks it."""
    classic: type[Strategy]
    holdem: type[Strategy]
    """For Hold'em and all its variants."""
    is_slow: Callable[[View], bool] = lambda view: False
    """Whether it works out its equity or outs on this turn, which the dealer cannot wait for."""


def _always(view: View) -> bool:
    return True


BUILT_INS = {
    "standard": BuiltIn(
        "Plays its good hands and folds the rest", StandardBot, HoldemBot, is_slow=goes_by_equity
    ),
    "caller": BuiltIn("Never folds, and always pays the minimum", Caller, Caller),
    "random": BuiltIn("Does anything that is legal", RandomBot, RandomBot),
    "shark": BuiltIn(
        "The strongest: reads ranges, and balances bluffs with value",
        ClassicShark,
        HoldemShark,
        is_slow=_always,
    ),
    "rock": BuiltIn("Waits for a strong hand, and never bluffs", Rock, Rock, is_slow=_always),
    "maniac": BuiltIn("Bets and raises with any cards", Maniac, Maniac),
    "dreamer": BuiltIn(
        "Chases straights and flushes at any price", Dreamer, Dreamer, is_slow=goes_by_equity
    ),
    "fox": BuiltIn("Hides a strong hand until the last round", Fox, Fox, is_slow=_always),
}

_THRESHOLDS = {str(rank.value) for rank in Rank}


def bot_for(rules: Rules, threshold: int = DEFAULT_THRESHOLD, name: str = "standard") -> Strategy:
    """A new built-in bot. `threshold` is for `standard`, unless the name has one: `standard:7`."""
    kind, has_setting, setting = name.partition(":")
    if kind not in BUILT_INS:
        known = ", ".join(BUILT_INS)
        raise BotError(f"there is no built-in bot called {shortened(kind)}. Choose from {known}")
    strategy = BUILT_INS[kind].holdem if rules.has_blinds else BUILT_INS[kind].classic
    if strategy is not StandardBot:
        if has_setting:
            raise BotError(f"{shortened(name)}: only the classic game's standard takes a setting")
        reads_cards = strategy not in (Caller, RandomBot, Maniac)
        return Newcomer() if rules.is_house and reads_cards else strategy()
    if has_setting and setting not in _THRESHOLDS:
        raise BotError(f"a threshold is a rank from 0 to 9, not {shortened(setting)}")
    if not rules.names_any_hand and not is_loaded(rules):  # it would have no rank to go by
        return Newcomer()
    return StandardBot(int(setting) if has_setting else threshold)
