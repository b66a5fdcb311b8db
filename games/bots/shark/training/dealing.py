"""Deals cards and stacks to thousands of tables at once."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.bots.shark import hands, starting_hands
from games.bots.shark.arrays import Flags, Floats, Integers
from games.bots.shark.betting import STREETS, Limit, Tables
from games.bots.shark.starting_hands import HAND_OF
from games.engine import ALL_CARDS
from games.odds.ranges import COMBOS

RUNOUTS = 24
"""Showdowns are averaged over this many boards, which takes most of the luck out of an all-in."""

_COMBO_AT = np.zeros((len(ALL_CARDS), len(ALL_CARDS)), int)
_COMBO_AT[*COMBOS.T] = _COMBO_AT[*COMBOS.T[::-1]] = np.arange(len(COMBOS))


class Boards:
    """A stock of boards, which many deals share because each takes milliseconds to study."""

    def __init__(self, size: int, random: Generator) -> None:
        self.random, self.oldest = random, 0
        self.decks = np.empty((size, len(ALL_CARDS) - 5), int)
        width = hands.on_board(ALL_CARDS[:3]).inputs.shape[1]
        self.inputs = np.empty((STREETS - 1, size, len(COMBOS), width), np.float32)
        self.equities = np.empty(self.inputs.shape[:-1], np.float32)
        self.levels = np.zeros((STREETS, size, len(COMBOS), RUNOUTS), np.int16)
        for _ in range(size):
            self.replace_oldest()

    def replace_oldest(self) -> None:
        place, self.oldest = self.oldest, (self.oldest + 1) % len(self.decks)
        decks = self.random.permuted(np.tile(np.arange(len(ALL_CARDS)), (RUNOUTS, 1)), axis=1)
        self.decks[place] = decks[0, 5:]
        self.levels[0, place] = hands.showdown_levels(decks[:, :5].T).T
        board = tuple(ALL_CARDS[index] for index in decks[0, :5])
        for street in range(1, STREETS):
            inputs, _, equities, levels = hands.on_board(board[: street + 2])
            self.inputs[street - 1, place], self.equities[street - 1, place] = inputs, equities
            self.levels[street, place] = levels[self.random.permutation(len(levels))[:RUNOUTS]].T
            # The board that will really come fits every hand, so no showdown is left without one.
            self.levels[street, place, :, 0] = self.levels[0, place, :, 0]

    def deal(self, tables: int, seats: int) -> "Deal":
        boards = self.random.integers(len(self.decks), size=tables)
        cards = self.random.permuted(self.decks[boards], axis=1)
        return Deal(self, boards, _COMBO_AT[cards[:, :seats], cards[:, seats : 2 * seats]])


class Deal(NamedTuple):
    stock: Boards
    boards: Integers
    combos: Integers
    """A row for each table, and a column for each seat."""

    def inputs(self, street: int, tables: Integers, seats: Integers) -> Floats:
        combos = self.combos[tables, seats]
        inputs: Floats = (
            self.stock.inputs[street - 1, self.boards[tables], combos]
            if street
            else hands.before_the_flop()[HAND_OF[combos]]
        )
        return inputs

    def strengths(self, street: int, tables: Integers, seats: Integers) -> Floats:
        """From 0 for the worst hand to 1 for the best."""
        combos = self.combos[tables, seats]
        if not street:
            return starting_hands.strengths().take(combos)
        equities: Floats = self.stock.equities[street - 1, self.boards[tables], combos]
        return equities

    def shares(self, street: int, tables: Integers, contenders: Flags) -> Floats:
        """Each seat's equity in a pot that only the contenders can win."""
        levels = self.stock.levels[street, self.boards[tables], self.combos[tables].T]
        contenders = contenders.T[..., None]
        fits = ~((levels == 0) & contenders).any(axis=0)
        levels *= contenders
        wins = (levels == levels.max(axis=0)) & fits
        parts = 1 / np.maximum(wins.sum(axis=0, dtype=np.float32), 1)
        won = np.einsum("str,tr->ts", wins.astype(np.float32), parts)
        shares: Floats = won / fits.sum(axis=1, keepdims=True)
        return shares


def usual_tables(count: int, seats: int, stack: float) -> Tables:
    blinds = np.zeros((count, seats))
    blinds[:, :2] = (1, 0.5) if seats == 2 else (0.5, 1)
    return Tables(np.full((count, seats), stack), blinds, 0 * blinds, np.full(count, Limit.NONE))


def varied_tables(count: int, seats: int, random: Generator) -> Tables:
    """Mostly the usual game, with some of every depth, forced bet and betting structure."""

    def sometimes(share: float) -> Floats:
        return 1.0 * (random.random((count, 1)) < share)

    depths = np.where(
        sometimes(0.4), 100, np.exp(random.uniform(np.log(5), np.log(400), (count, 1)))
    )
    stacks = depths * np.exp(sometimes(0.5 * (seats > 2)) * random.normal(0, 0.7, (count, seats)))
    stacks = np.maximum(stacks, 3.5)

    blinds = usual_tables(count, seats, 100).blinds
    blinds += (blinds == 0.5) * sometimes(0.1) * random.uniform(-0.2, 0.5, (count, 1))
    blinds[:, 2:3] = 2 * sometimes(0.1)  # a straddle
    antes = sometimes(0.2) * random.uniform(0, min(0.6, 2 / seats), (count, 1))
    is_bomb_pot = sometimes(0.03)
    antes += is_bomb_pot * np.minimum(random.uniform(1, 5, (count, 1)), 0.5 * stacks.min())
    limits = random.choice(list(Limit), count, p=[0.88, 0.05, 0.07])
    tables = Tables(stacks, blinds * (1 - is_bomb_pot), antes, limits)
    tables.is_waiting &= is_bomb_pot == 0
    return tables
