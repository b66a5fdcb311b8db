"""What an action is worth in a game with blinds, where bets are matched."""

from functools import cached_property

import numpy as np

from games.engine import Action, ActionKind, FixedLimit, PublicPlayer
from games.odds.ranges import Floats
from games.review.equity import percent
from games.review.mistakes.readings import Reading, strongest
from games.review.mistakes.showdowns import Rival
from games.review.mistakes.spot import CHECK, FOLD, Spot, Worth, roughly

BET_SIZE = 0.75
"""As a share of the pot, both the bet that is advised and the one that a later round may bring."""
EQUITY_TO_BET = 0.64
"""A bet is advised only for value. A bluff's worth depends on a history that we do not have."""
NEVER_FOLDED = (0.07, 0.15, 0.15, 0.1)
"""By round, the share of a range, and of all hands, that calls a bet of any size."""

_WAGERS = (ActionKind.BET, ActionKind.RAISE)


class BlindsSpot(Spot):
    @property
    def least_cost(self) -> float:
        return self.view.big_blind * (1 if self.showdowns.can_lose else 0.25)

    def alternatives_to(self, taken: Action) -> list[Action]:
        """To check or call with a strong hand can be a trap, unless that ends the betting."""
        call = Action(ActionKind.CALL, self.view.to_call)
        quiet = [FOLD, call] if call.amount else [CHECK]
        may_be_too_meek = taken == FOLD or (taken in quiet and self._ends_betting)
        return [each for each in quiet if each != taken] + (
            self._value_bets() if may_be_too_meek else []
        )

    def worth_of_playing(self, action: Action, reading: Reading) -> Worth:
        paid = self._price_of(action)
        rivals = {each.seat: self._answer(each, paid, reading) for each in self.rivals}
        now = self._winnings(paid, rivals) - paid
        all_fold = np.prod([each.folds for each in rivals.values()], axis=0)
        played_on = np.maximum(1 - all_fold, 1e-6)
        share = np.clip((self.showdowns.share([*rivals.values()]) - all_fold) / played_on, 0, 1)
        # A hand that ends up best wins a later bet, a middling one pays it off or is bluffed, and a
        # hopeless one folds. Over an even range, this curve adds up to nothing.
        later = played_on * self._later_bet(action, paid) * share * (3 * share - 2)
        equity = self.average(share * played_on) / self.average(played_on)
        likely = np.maximum(now + later, -paid)  # a later fold loses no more than this
        return Worth(likely, now + np.minimum(later, 0), now + np.maximum(later, 0), equity)

    def advice(self, taken: Action, better: Action) -> str:
        text, instead = self.view.rules.chip.text, f"so {self._doing(better)} was better"
        equity = roughly(self.worth(better if taken == FOLD else taken).equity)
        if taken == FOLD and better == CHECK:
            return f"You folded with {equity} equity when you could check for free."
        if taken.kind in _WAGERS:
            paid = min(self._price_of(taken), max(self._reach.values()) - self._own_level)
            risk = f"risked {text(paid)} to win {text(self.pot - self.view.to_call)}"
            return f"You {risk} with {equity} equity when called, {instead}."
        if better == FOLD:
            needed = f"when the call needed {percent(taken.amount / self.pot)}"
            return f"You called {text(taken.amount)} with {equity} equity {needed}, {instead}."
        did = {FOLD: "folded", CHECK: "checked behind"}.get(taken, "only called")
        if better.kind in _WAGERS:
            against = " one on one" if len(self.rivals) > 1 else ""
            return f"You {did} with {roughly(self._equity_alone)} equity{against}, {instead}."
        return f"You {did} with {equity} equity in a {text(self.pot)} pot, {instead}."

    def _doing(self, action: Action) -> str:
        amount = self.view.rules.chip.text(action.amount)
        return {
            ActionKind.FOLD: "folding",
            ActionKind.CHECK: "checking",
            ActionKind.CALL: f"calling {amount}",
            ActionKind.BET: f"betting {amount}",
            ActionKind.RAISE: f"raising to {amount}",
        }[action.kind]

    def _value_bets(self) -> list[Action]:
        view, bets = self.view, []
        for kind in filter(view.legal.__contains__, _WAGERS):
            if self._equity_alone >= EQUITY_TO_BET:
                total = round(view.own_bet + view.to_call + BET_SIZE * self.pot)
                limits = view.legal[kind]
                bets.append(Action(kind, min(max(total, limits["min"]), limits["max"])))
        return bets

    @cached_property
    def _equity_alone(self) -> float:
        """Against the one opponent whose range does best."""
        shares = (self.showdowns.share([self.at_showdown(each.seat)]) for each in self.rivals)
        return min(map(self.average, shares))

    def _price_of(self, action: Action) -> int:
        return action.amount - (self.view.own_bet if action.kind in _WAGERS else 0)

    @property
    def _is_last_round(self) -> bool:
        return self.view.round == len(self.view.rules.streets)

    @property
    def _ends_betting(self) -> bool:
        """Whether the hand goes straight to a showdown if the player checks or calls."""
        highest = max(each.bet for each in self.view.players)
        with_chips = [each for each in self.rivals if each.money]
        return self._is_last_round and all(
            self.has_acted(each) and each.bet == highest for each in with_chips
        )

    @cached_property
    def _levels(self) -> dict[int, int]:
        """What each seat has put in, less dead money such as a big-blind ante."""
        players = self.view.players
        earlier = min(p.staked - p.bet for p in players if p.money and not p.has_folded)
        return {each.seat: min(each.staked, earlier + each.bet) for each in players}

    @property
    def _own_level(self) -> int:
        return self._levels[self.view.seat]

    @cached_property
    def _reach(self) -> dict[int, int]:
        """The level at which each opponent is all-in."""
        return {each.seat: self._levels[each.seat] + each.money for each in self.rivals}

    def _answer(self, rival: PublicPlayer, paid: int, reading: Reading) -> Rival:
        """They fold more at a worse price. Those with no stake in the round share the defence."""
        weights = self.ranges[reading.width][rival.seat]
        level = min(self._own_level + paid, self._reach[rival.seat])
        if (price := level - self._levels[rival.seat]) <= 0:
            return self.showdowns.rival(weights, weights)
        prize = self.pot - self.view.to_call + max(0, level - self._own_level)
        defenders = 1 if rival.bet and self.has_acted(rival) else len(self.rivals)
        stays = 1 - min(1, price / prize) ** (1 / defenders)
        never_folded = NEVER_FOLDED[self.view.round - 1] * reading.stickiness
        monsters = weights * (self.showdowns.strengths > 1 - never_folded)
        staying = strongest(weights, self.showdowns, max(stays * reading.stickiness, never_folded))
        return self.showdowns.rival(weights, np.maximum(staying, monsters))

    def _winnings(self, paid: int, rivals: dict[int, Rival]) -> Floats:
        """From the main pot and each side pot, if nothing more is bet after the answers."""
        own, share = self._own_level + paid, self.showdowns.share
        levels = self._levels | {self.view.seat: own}
        won, bottom, dead = 0 * share([]), 0, self.view.pot - sum(self._levels.values())
        for top in sorted({own, *(min(own, reach) for reach in self._reach.values())}):
            in_pot = {seat: max(0, min(level, top) - bottom) for seat, level in levels.items()}
            contenders = {seat: each for seat, each in rivals.items() if self._reach[seat] >= top}
            won += (dead + sum(in_pot.values())) * share([*contenders.values()])
            for seat, each in contenders.items():
                if call := top - bottom - in_pot[seat]:
                    won += call * share([*(contenders | {seat: each.staying()}).values()])
            bottom, dead = top, 0
        return won

    def _later_bet(self, action: Action, paid: int) -> float:
        view, is_wager = self.view, action.kind in _WAGERS
        if self._ends_betting or (self._is_last_round and is_wager):
            return 0
        behind = min(view.money - paid, max(self._reach.values()) - self._own_level - paid)
        pot = self.pot + 2 * (paid - view.to_call)
        most = 4 * view.big_blind if isinstance(view.rules.betting, FixedLimit) else pot
        return max(0, min(behind, BET_SIZE * pot, most))
