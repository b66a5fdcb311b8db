"""Players who go by rules of thumb and never adapt, as most people and simple bots do."""

from typing import NamedTuple

import numpy as np

from games.bots.shark import hands, starting_hands
from games.bots.shark.arrays import Flags, Floats
from games.bots.shark.betting import CALL, MAX_RAISE, MIN_RAISE, Tables, Turn
from games.bots.shark.starting_hands import HAND_OF, WAYS
from games.bots.shark.training.dealing import Deal

_TELLS = np.array([[0.45, 0, 0], *[[1.5, 1.9, 0]] * 3])
"""How much a raise, a call and a check on each street add to the strength that a player shows."""


class _Plan(NamedTuple):
    raises: Flags
    pots: Floats
    """The size of that raise."""
    calls: Flags


class PlainPlayers:
    """Each is tight or pushy, with their own caution, size of bet and taste for bluffing."""

    def __init__(
        self, tables: Tables, deal: Deal, is_pushy: Flags, random: np.random.Generator
    ) -> None:
        self.tables, self.deal, self.is_pushy, self.random = tables, deal, is_pushy, random
        self.cautions, self.sizes = random.lognormal(0, 0.2, (2, *tables.stacks.shape))
        self.is_heads_up = tables.stacks.shape[1] == 2
        self.bluffing = random.random(tables.stacks.shape)
        self.equities = starting_hands.equities_against(np.ones(len(WAYS)))[HAND_OF]

    def __call__(self, turn: Turn) -> tuple[Floats, Flags]:
        at = turn.tables, turn.seats
        others = self.tables.is_in[turn.tables]
        others[np.arange(len(others)), turn.seats] = False
        dares = self.random.random(len(others)) < self.bluffing[at]
        if self.tables.street:
            tight = self._tight_after_the_flop(turn, others, dares)
        else:
            tight = self._tight_before_the_flop(turn, others)
        raises, pots, calls = (
            np.where(self.is_pushy[turn.tables], *either)
            for either in zip(self._pushy(turn, others), tight, strict=True)
        )
        call, least, most = turn.costs[:, [CALL, MIN_RAISE, MAX_RAISE]].T
        cost = np.clip(call + self.sizes[at] * pots * (turn.pot + call), least, most)
        folds = ~raises & ~calls & (call > 0)
        cost = np.where(2 * cost > most, most, cost)
        return np.where(raises & turn.legal[:, MAX_RAISE], cost, call * ~folds), folds

    def _tight_before_the_flop(self, turn: Turn, others: Flags) -> _Plan:
        """Plays its best hands: fewer against more players, and against a larger raise."""
        at, opponents, odds = (turn.tables, turn.seats), others.sum(axis=1), _odds(turn)
        share = (1 - self.deal.strengths(0, *at)) * self.cautions[at]
        opens = 0.7 / opponents**0.9 / (1 + (odds == 0))
        defends = 0.38 / np.maximum(self._highest(turn) ** 0.6 * odds, 0.1)
        defends *= np.where(opponents > 1, 0.35, 2 - turn.legal[:, MAX_RAISE])
        reraises = np.minimum(defends / 4, 0.06 / np.maximum(turn.raises, 1) ** 2)
        calls = np.where(turn.raises, share < defends, (odds <= 0.25) & (share < 1.8 * opens))
        return _Plan(share < np.where(turn.raises, reraises, opens), np.ones(len(odds)), calls)

    def _tight_after_the_flop(self, turn: Turn, others: Flags, dares: Flags) -> _Plan:
        """Bets good hands and strong draws, seldom bluffs, and believes a large bet."""
        at, opponents, odds = (turn.tables, turn.seats), others.sum(axis=1), _odds(turn)
        made = 1 - hands.share_ahead_of(self.deal.inputs(self.tables.street, *at))
        draw = np.maximum(self.deal.strengths(self.tables.street, *at) - made - 0.08, 0)
        fear = 3.5 * self.cautions[at] * odds * np.log2(1 + self._highest(turn))
        chance, is_last = made ** (opponents + fear), _is_last(turn, others)
        bluffs = dares & is_last & (opponents == 1) & (self.bluffing[at] < 0.8)
        bets = (chance > 0.73 - 0.1 * is_last) | (draw > 0.17) | bluffs
        raises = np.where(odds > 0, chance > 0.9, bets)
        return _Plan(raises, np.where(odds > 0, 1, 2 / 3), chance + draw > odds)

    def _pushy(self, turn: Turn, others: Flags) -> _Plan:
        """Bets at any pot that nobody seems to want, and otherwise goes by equity and pot odds."""
        tables, at, street = self.tables, (turn.tables, turn.seats), self.tables.street
        odds, highest = _odds(turn), self._highest(turn)
        equity = self.deal.strengths(street, *at) if street else self.equities[self.deal.combos[at]]
        rivals = np.maximum((others & (tables.bets[turn.tables] >= highest[:, None])).sum(1), 1)
        fear = self.cautions[at] * self._strength_shown(turn, others)
        chance = equity ** (rivals + fear + 0.12 * (others.sum(axis=1) - rivals))

        opens = (street == 0) & (turn.raises == 0) & (rivals == 1)
        wanted = np.select([opens, odds > 0], [0.4, 0.68], 0.52) * 2 / (rivals + 1)
        pots = np.select([opens, odds > 0], [0.5, 0.75], 1)
        if street:
            is_quiet = ~tables.lines[turn.tables, :, 1:, 0].any(axis=(1, 2))
            is_unwanted = is_quiet | ((street == 3) & (odds == 0) & _is_last(turn, others))
        else:
            is_small_raise = self.is_heads_up & (highest <= 4)
            is_unwanted = (turn.raises == 0) | (is_small_raise & (equity > 0.38))
        is_deep = tables.money[at] > 3 * (highest + pots * (turn.pot + turn.costs[:, CALL]))
        bluffs = is_unwanted & is_deep & (others.sum(axis=1) == 1) & (self.bluffing[at] > 0.15)
        return _Plan((chance > wanted) | bluffs, pots, chance > odds)

    def _strength_shown(self, turn: Turn, others: Flags) -> Floats:
        """As a number of extra hands to beat. Heads-up, nobody believes constant betting."""
        street = self.tables.street
        lines = np.einsum("tp,tpsk->tsk", others, np.minimum(self.tables.lines[turn.tables], 1.15))
        fading = 0.7 ** np.abs(street - np.arange(len(_TELLS)))
        shown: Floats = (lines * _TELLS).sum(axis=2) @ fading
        shown += _TELLS[street, 0] * (turn.raises > 1)
        if not self.is_heads_up:
            return shown if street else 2 * shown
        is_constant = ~lines[..., 1:].any(axis=(1, 2)) & (turn.raises + street > 2)
        return np.where(is_constant, 0.6, shown)

    def _highest(self, turn: Turn) -> Floats:
        highest: Floats = self.tables.bets[turn.tables].max(axis=1)
        return highest


def _odds(turn: Turn) -> Floats:
    return turn.costs[:, CALL] / (turn.pot + turn.costs[:, CALL])


def _is_last(turn: Turn, others: Flags) -> Flags:
    later = others & (np.arange(others.shape[1]) > turn.seats[:, None])
    return np.asarray(~later.any(axis=1))
