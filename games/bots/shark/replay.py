"""Replays a view's history as one table, since a bot remembers nothing between turns."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.betting import Limit, Tables, Turn
from games.engine import FIXED_LIMIT, POT_LIMIT, ActionKind, Cards, View

MOST_BEHIND = 100_000
"""In big blinds. An imported hand's unknown stacks would leave floats no room for the bets."""
_ONLY_TABLE = np.zeros(1, int)
_LIMITS = {POT_LIMIT.name: Limit.POT, FIXED_LIMIT.name: Limit.FIXED}


class Move(NamedTuple):
    """A turn as its player saw it, and what they put in."""

    seat: int
    board: Cards
    turn: Turn
    cost: float


class Replay(NamedTuple):
    tables: Tables
    turn: Turn
    """The viewer's."""
    moves: list[Move]
    """Those of the watched seats."""


def replay(view: View, watched: Collection[int] = ()) -> Replay:
    columns = {player.seat: column for column, player in enumerate(view.players)}
    money, bets, staked = np.array([row[1:4] for row in view.rows], float).T / view.big_blind
    money = np.minimum(money, MOST_BEHIND)
    blinds = np.minimum(_blinds(view, columns), staked)
    costs = _costs(view, dict(zip(columns, blinds.tolist(), strict=True)))
    # Whatever the blinds and the history leave unexplained is dead money, such as an ante.
    dead = staked - blinds
    for decision, cost in zip(view.history, costs, strict=True):
        dead[columns[decision.seat]] -= cost
    limit = _LIMITS.get(view.rules.betting.name, Limit.NONE) if view.rules.betting else Limit.NONE
    tables = Tables((money + staked)[None], blinds[None], dead[None], np.array([limit]))

    moves = []
    for decision, cost in zip(view.history, costs, strict=True):
        _go_to(tables, decision.round)
        seat = np.array([columns[decision.seat]])
        if decision.seat in watched:
            board = view.board[: tables.street and tables.street + 2]
            moves.append(Move(decision.seat, board, tables.turn(_ONLY_TABLE, seat), cost))
        tables.act(_ONLY_TABLE, seat, np.array([cost]), np.array([decision.kind == "fold"]))
    _go_to(tables, view.round)
    tables.money[0], tables.bets[0] = money, bets
    return Replay(tables, tables.turn(_ONLY_TABLE, np.array([columns[view.seat]])), moves)


def _go_to(tables: Tables, round_number: int) -> None:
    while tables.street < round_number - 1:
        tables.next_street()


def _blinds(view: View, columns: dict[int, int]) -> Floats:
    """A view has no record of the blinds, but the largest is just before the first to act."""
    blinds, first = np.zeros(len(columns)), view.history[0] if view.history else None
    if (first.round if first else view.round) > 1:
        return blinds  # a bomb pot
    small_blind = view.rules.stakes.small_blind / view.big_blind
    largest = (columns[first.seat if first else view.seat] - 1) % len(columns)
    if len(columns) == 2:
        blinds[:] = 1, small_blind
    elif largest == 0:
        blinds[0] = 1  # the small blind is dead
    else:
        blinds[:3] = small_blind, 1, 2 * (largest == 2)
    return blinds


def _costs(view: View, bets: dict[int, float]) -> list[float]:
    """What each decision put in. A raise's amount is a total, which includes the blind."""
    costs, round_number = [], 1
    for decision in view.history:
        if decision.round > round_number:
            bets, round_number = dict.fromkeys(bets, 0), decision.round
        counted = bets[decision.seat] if decision.kind == ActionKind.RAISE else 0
        costs.append(max(0, decision.amount / view.big_blind - counted))
        bets[decision.seat] += costs[-1]
    return costs
