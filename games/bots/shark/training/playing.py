"""Plays a hand at each of thousands of tables, turn by turn."""

from collections.abc import Callable

import numpy as np

from games.bots.shark.arrays import Flags, Floats, Integers
from games.bots.shark.betting import ROUNDING, STREETS, Tables, Turn
from games.bots.shark.training.dealing import Deal

Players = Callable[[Turn], tuple[Floats, Flags]]
"""Decides turns: what each player puts in, and whether they fold."""


def play(tables: Tables, deal: Deal, players: Players) -> Floats:
    """Each seat's stack after the hand."""
    count, seats = tables.stacks.shape
    last_street = np.zeros(count, int)
    for street in range(STREETS):
        if street:
            tables.next_street()
        # After the flop nobody has a bet, and so the last seat counts as having just acted.
        last = seats - 1 - tables.bets[:, ::-1].argmax(axis=1)
        if seats == 2 and not street:
            last[:] = 0  # the button is first, even with a small blind as large as the big
        playing: Integers = np.arange(count)
        while True:
            playing, acting = _next_to_act(tables, playing, last[playing])
            if not len(playing):
                break
            last[playing], last_street[playing] = acting, street
            tables.act(playing, acting, *players(tables.turn(playing, acting)))
    return tables.money + _winnings(tables, deal, last_street)


def either(is_first: Callable[[Turn], Flags], first: Players, second: Players) -> Players:
    """Two kinds of player at the same tables."""

    def both(turn: Turn) -> tuple[Floats, Flags]:
        firsts = is_first(turn)
        costs, folds = np.empty(len(firsts)), np.empty(len(firsts), bool)
        for players, rows in ((first, firsts), (second, ~firsts)):
            if rows.any():
                costs[rows], folds[rows] = players(Turn._make(each[rows] for each in turn))
        return costs, folds

    return both


def _next_to_act(tables: Tables, playing: Integers, last: Integers) -> tuple[Integers, Integers]:
    """The tables whose round goes on, and the seat whose turn it is at each."""
    waiting, bets, is_in = tables.is_waiting[playing], tables.bets[playing], tables.is_in[playing]
    rows, seats = np.arange(len(playing)), waiting.shape[1]
    acting = (waiting * (seats - (np.arange(seats) - last[:, None] - 1) % seats)).argmax(axis=1)
    reach = (bets + tables.money[playing]) * is_in
    reach[rows, acting] = 0
    goes_on = waiting[rows, acting] & (reach.max(axis=1) > bets[rows, acting] + ROUNDING)
    return playing[goes_on], acting[goes_on]


def _winnings(tables: Tables, deal: Deal, last_street: Integers) -> Floats:
    """Pays the main pot, and then each side pot, by equity where the betting ended early."""
    staked, is_in = tables.stacks - tables.money, tables.is_in
    is_shown = is_in.sum(axis=1) > 1
    won: Floats = is_in * (staked.sum(axis=1) * ~is_shown)[:, None]
    for street in range(STREETS):
        rows = np.flatnonzero(is_shown & (last_street == street))
        while len(rows := rows[(is_in[rows] & (staked[rows] > ROUNDING)).any(axis=1)]):
            contenders = is_in[rows] & (staked[rows] > ROUNDING)
            level = np.where(contenders, staked[rows], np.inf).min(axis=1, keepdims=True)
            paid = np.minimum(staked[rows], level)
            won[rows] += paid.sum(axis=1, keepdims=True) * deal.shares(street, rows, contenders)
            staked[rows] -= paid
    return won


def draw(chances: Floats, random: np.random.Generator) -> Integers:
    """One column from each row."""
    totals = chances.cumsum(axis=1)
    picks: Integers = (totals > random.random((len(chances), 1)) * totals[:, -1:]).argmax(axis=1)
    return picks
