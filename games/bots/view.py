"""The view that a strategy gets: the engine's, with helpers."""

from functools import lru_cache
from numbers import Integral
from statistics import fmean

from games import engine
from games.engine import Action, CardError, Cards, Rules

CHANCE_SAMPLES = 1_500


class View(engine.View):
    __slots__ = ()

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.board, self.second_board) if self.second_board else (self.board,)

    @property
    def most_opponents(self) -> int:
        """How many other hands the deck has cards for."""
        rules = self.rules
        return (len(rules.deck) - len(self.boards) * rules.board_cards()) // rules.hole_cards - 1

    def chance(self, opponents: int | None = None) -> float:
        """This hand's equity against random hands, from 0 to 1.

        By default there is a random hand for each opponent still in. The same cards always get the
        same answer. Its standard error is at most 0.013, or 0.036 under house rules that decide a
        showdown in their own way. With two boards, each counts for half.
        """
        most = self.most_opponents
        if opponents is None:
            opponents = self.opponents
            if not opponents:  # in the classic game, the last player still has a turn
                return 1.0
        elif not (isinstance(opponents, Integral) and 1 <= opponents <= most):
            raise CardError(f"chance() takes 1 to {most} opponents, not {opponents!r}")
        return _chance(self.rules, self.cards, self.board, self.second_board, opponents)

    def stay(self, reason: str = "") -> Action:
        """Stays in as cheaply as the rules allow: a check, a call or the minimum bet."""
        if "check" in self.legal:
            return self.check(reason)
        if "call" in self.legal:
            return self.call(reason)
        return self.bet(self.legal["bet"]["min"], reason)

    def give_up(self, reason: str = "") -> Action:
        """Folds, unless checking is free."""
        return self.check(reason) if "check" in self.legal else self.fold(reason)

    def wager(self, total: float, reason: str = "") -> Action:
        """The legal bet or raise nearest to this total, or `stay()` if there is none."""
        limits = self.legal.get("raise") or self.legal.get("bet")
        if limits is None:
            return self.stay(reason)
        total = round(min(max(total, limits["min"]), limits["max"]))
        return self.raise_to(total, reason) if "raise" in self.legal else self.bet(total, reason)


@lru_cache(maxsize=256)  # the arena shows the same cards to each bot in turn
def _chance(rules: Rules, cards: Cards, first: Cards, second: Cards, opponents: int) -> float:
    from games.odds import estimate, samples_for  # NumPy is slow to import

    n = samples_for(rules, CHANCE_SAMPLES)
    return fmean(
        estimate([cards], board, other, strangers=opponents, samples=n, rules=rules)[0]
        for board, other in ([(first, second), (second, first)] if second else [(first, ())])
    )
