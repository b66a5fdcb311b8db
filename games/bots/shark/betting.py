"""The betting at many tables at once, as the shark's networks see it.

Training plays thousands of tables through these arrays, and a real hand is replayed as one table.
An array has a row for each table, and a column for each seat in the order of play after the flop.
Amounts are in big blinds.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from games.bots.shark.arrays import Flags, Floats, Integers, columns

STREETS = 4
POT_SHARES = np.array([0.35, 0.75, 1.25, 2.25])
"""The sizes between the minimum and the maximum: a call, and then this much of the pot."""
FOLD, CALL, MIN_RAISE, MAX_RAISE = 0, 1, 2, 3 + len(POT_SHARES)
ACTIONS = MAX_RAISE + 1
LONGEST_WAR = 5
"""After this many bets and raises in a round, the shark raises by a lot or not at all."""
DEEPEST = 60
"""Stacks of more pots than this are all played alike."""
ROUNDING = 1e-6
"""An amount below this is only what floats leave of nothing."""
_RAISED, _CALLED, _CHECKED = range(3)


class Limit(IntEnum):
    NONE, POT, FIXED = range(3)


class Turn(NamedTuple):
    """One seat's turn at each of some tables."""

    tables: Integers
    seats: Integers
    rivals: Integers
    """The opponent who matters most: the last to have bet or raised."""
    raises: Integers
    """How many bets and raises the round has had."""
    pot: Floats
    """Without what the player is too short to win."""
    costs: Floats
    """What each action would put in."""
    legal: Flags
    inputs: Floats


class Tables:
    def __init__(self, stacks: Floats, blinds: Floats, antes: Floats, limits: Integers) -> None:
        self.stacks, self.limits, self.blinds = stacks, limits, blinds
        self.money = stacks - blinds - antes
        self.bets = blinds.copy()
        self.is_in = np.ones(stacks.shape, bool)
        self.is_waiting = self.money > ROUNDING
        self.street = 0
        self.raises = np.zeros(len(stacks), int)
        self.min_raise = np.where(limits == Limit.FIXED, 1, blinds.max(axis=1))
        # How hard each seat raised, called and checked on each street. It stands for their range.
        self.lines = np.zeros((*stacks.shape, STREETS, 3), np.float32)
        self._heat = blinds / 100
        self._turns = 0

    def next_street(self) -> None:
        self.street += 1
        self.bets[:], self.raises[:] = 0, 0
        self.is_waiting = self.is_in & (self.money > ROUNDING)
        self.min_raise = 1.0 + (self.limits == Limit.FIXED) * (self.street >= 2)

    def act(self, tables: Integers, seats: Integers, costs: Floats, folds: Flags) -> None:
        at = tables, seats
        owed = self.bets[tables].max(axis=1) - self.bets[at]
        pot = (self.stacks[tables] - self.money[tables]).sum(axis=1)
        extra = costs - owed
        raises, stays = extra > ROUNDING, ~folds
        line = np.where(raises, _RAISED, np.where(costs > 0, _CALLED, _CHECKED))
        size = np.where(raises, extra / (pot + owed), costs / pot)
        self.lines[tables, seats, self.street, line] += stays * (0.5 + np.log1p(size))
        self.money[at] -= costs
        self.bets[at] += costs
        self.is_in[at] = stays

        self._turns += 1
        self._heat[at] = np.where(raises, self._turns, self._heat[at] + 0.03)
        raised = tables[raises]
        self.raises[raised] += 1
        self.min_raise[raised] = np.maximum(self.min_raise[raised], extra[raises])
        self.is_waiting[raised] = self.is_in[raised] & (self.money[raised] > ROUNDING)
        self.is_waiting[at] = False

    def turn(self, tables: Integers, seats: Integers) -> Turn:
        rows, seating = np.arange(len(tables)), np.arange(self.stacks.shape[1])
        money, bets, limits = self.money[tables], self.bets[tables], self.limits[tables]
        others = self.is_in[tables] & (seating != seats[:, None])
        rivals = np.where(others, self._heat[tables], -1).argmax(axis=1)
        own_bet, reach = bets[rows, seats], money + bets

        # Nobody can win or lose more than the smaller of their stack and the largest other.
        at_risk = np.minimum(reach[rows, seats], (reach * others).max(axis=1))
        at_risk = np.maximum(at_risk, own_bet)
        matched = np.minimum(bets, at_risk[:, None])
        pot = (self.stacks[tables] - reach + matched).sum(axis=1)
        call = matched.max(axis=1) - own_bet
        called, behind = pot + call, at_risk - own_bet - call
        extras, can_raise = self._raises(tables, called, behind)

        opponents, raises = others.sum(axis=1), self.raises[tables]
        later = (others & (seating > seats[:, None])).sum(axis=1)
        waiting = (others & self.is_waiting[tables]).sum(axis=1)
        against_rival = np.clip(reach[rows, rivals] - own_bet - call, 0, behind)
        odds, last = call / called, seating[-1]
        situation = columns(
            *(call > 0, 6 * odds, 2 * np.sqrt(odds), 8 * np.maximum(odds - 0.35, 0)),
            *(np.log(np.minimum(called, 400)) / 1.5 - 1.5, 3 * own_bet / called),
            np.log1p(np.minimum(behind / called, DEEPEST)) - 1.5,
            np.log1p(np.minimum(against_rival / called, DEEPEST)) - 1.5,
            *(np.minimum(behind / called, 1), behind < ROUNDING, against_rival < ROUNDING),
            *(raises > 0, raises > 1, raises > 2, np.minimum(raises, LONGEST_WAR) / 3),
            *(opponents > 1, np.log(opponents), later > 0, np.log1p(later)),
            *(waiting > 0, np.log1p(waiting), last > 1, np.log(last) / 2),
            *(np.log1p(last - seats), np.log1p(last - rivals), rivals > seats),
            *(np.minimum(self.blinds[tables, each], 2) for each in (seats, rivals)),
            *(limits == Limit.POT, limits == Limit.FIXED),
        )
        lines = self.lines[tables, :, : self.street + 1].reshape(len(rows), len(seating), -1)
        own, rival = lines[rows, seats], lines[rows, rivals]
        rest = np.einsum("ts,tsl->tl", others.astype(np.float32), lines) - rival
        inputs = np.hstack([situation, *(np.minimum(each, 4) for each in (own, rival, rest))])
        costs = np.column_stack([0 * call, call, call[:, None] + extras])
        legal = np.column_stack([call > ROUNDING, call >= 0, can_raise])
        return Turn(tables, seats, rivals, raises, pot, costs, legal, inputs)

    def _raises(self, tables: Integers, called: Floats, behind: Floats) -> tuple[Floats, Flags]:
        """What each size adds to a call, and whether it is on offer: no two are nearly equal."""
        limits, step = self.limits[tables], self.min_raise[tables]
        most = np.minimum(behind, np.choose(limits, [behind, np.maximum(called, step), step]))
        least = np.minimum(step, most)
        extras = np.column_stack([least, called[:, None] * POT_SHARES, most])
        on_offer = 1.4 * extras < most[:, None]
        on_offer[:, 1:] &= extras[:, 1:] > 1.2 * least[:, None]
        is_long = self.raises[tables] >= LONGEST_WAR
        on_offer[is_long, :-3] = False
        on_offer[:, -1] = (most > ROUNDING) & ~(is_long & (limits == Limit.FIXED))
        return extras, on_offer
