"""One turn, and the verdict on what was done with it."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from games.engine import Action, ActionKind, PublicPlayer, View
from games.odds.ranges import Floats
from games.review.mistakes.readings import (
    LIKELY,
    READINGS,
    Reading,
    Width,
    has_close_reading,
    ranges_by_width,
)
from games.review.mistakes.showdowns import Rival, Showdowns

FOLD, CHECK = Action(ActionKind.FOLD), Action(ActionKind.CHECK)

# A mistake must clear this share of the pot, and two standard errors, in every reading. The nuts
# need no margin, since no misread range can beat them.
MARGIN, ROUGH_MARGIN = 0.03, 0.08


class Worth(NamedTuple):
    """The chips that an action gains over folding, on each runout."""

    likely: Floats
    least: Floats
    most: Floats
    """The bounds allow for later betting, which can go well or badly."""
    equity: float
    """Against those who play on."""


class Verdict(NamedTuple):
    cost: int
    advice: str


def roughly(share: float) -> str:
    return "under 1%" if share < 0.005 else "over 99%" if share >= 0.995 else f"about {share:.0%}"


class Spot(ABC):
    def __init__(self, view: View) -> None:
        self.view = view
        self.rivals = [p for p in view.players if not p.has_folded and p.seat != view.seat]
        self._worths: dict[tuple[Action, Reading], Worth] = {}

    @property
    @abstractmethod
    def least_cost(self) -> float:
        """Anything cheaper is not worth a player's attention."""

    @abstractmethod
    def alternatives_to(self, taken: Action) -> list[Action]:
        """Only those that can clearly be better."""

    @abstractmethod
    def worth_of_playing(self, action: Action, reading: Reading) -> Worth: ...

    @abstractmethod
    def advice(self, taken: Action, better: Action) -> str:
        """One sentence."""

    def verdict_on(self, taken: Action) -> Verdict | None:
        if taken == FOLD and "check" in self.view.legal:  # a mistake whatever anybody holds
            return self._verdict(taken, CHECK)
        safest_first = sorted(self.alternatives_to(taken), key=self._at_worst, reverse=True)
        for better in safest_first:
            is_costly = self._cost(taken, better) >= self.least_cost
            if is_costly and all(self._is_clear(taken, better, each) for each in READINGS):
                return self._verdict(taken, better)
        return None

    @cached_property
    def showdowns(self) -> Showdowns:
        return Showdowns(self.view)

    @cached_property
    def ranges(self) -> dict[Width, dict[int, Floats]]:
        return ranges_by_width(self.view, self.showdowns)

    @cached_property
    def pot(self) -> int:
        """After a call, without what the player's stack is too short to win."""
        view = self.view
        reach = view.staked + view.money if view.rules.has_blinds else view.pot
        return view.to_call + sum(min(each.staked, reach) for each in view.players)

    def has_acted(self, player: PublicPlayer) -> bool:
        return any(t.seat == player.seat and t.round == self.view.round for t in self.view.history)

    def worth(self, action: Action, reading: Reading = LIKELY) -> Worth:
        if action == FOLD:
            nothing = np.zeros_like(self._chances)
            return Worth(nothing, nothing, nothing, equity=0)
        if (action, reading) not in self._worths:
            self._worths[action, reading] = self.worth_of_playing(action, reading)
        return self._worths[action, reading]

    def average(self, by_runout: Floats) -> float:
        return float(self._chances @ by_runout)

    def at_showdown(self, seat: int) -> Rival:
        weights = self.ranges[Width.LIKELY][seat]
        return self.showdowns.rival(weights, weights)

    @cached_property
    def _chances(self) -> Floats:
        """A runout is less likely if the opponents often hold its cards."""
        fits = self.showdowns.share([])
        for each in self.rivals:
            fits *= self.at_showdown(each.seat).fits
        return fits / float(fits.sum())

    def _at_worst(self, action: Action) -> float:
        return self.average(self.worth(action).least)

    def _cost(self, taken: Action, better: Action) -> float:
        return self.average(self.worth(better).likely - self.worth(taken).likely)

    def _is_clear(self, taken: Action, better: Action, reading: Reading) -> bool:
        gains = self.worth(better, reading).least - self.worth(taken, reading).most
        error = gains.std() / len(gains) ** 0.5 if self.showdowns.is_sample else 0
        margin = self.pot * (MARGIN if has_close_reading(self.view) else ROUGH_MARGIN)
        return bool(self.average(gains) > 2 * error + margin * self.showdowns.can_lose)

    def _verdict(self, taken: Action, better: Action) -> Verdict:
        """More than two figures would claim a precision that the estimate lacks."""
        cost = max(0, self._cost(taken, better))
        return Verdict(round(float(f"{cost:.2g}")), self.advice(taken, better))
