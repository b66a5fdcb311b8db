"""Who gets how much. Amounts are whole, and always add up to exactly what is shared out."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from games.tournaments.places import with_places

PAID_SHARE_OF_FIELD = 0.15

_Player = TypeVar("_Player")


@lru_cache  # each of the director's steps asks
def usual_payouts(entries: int) -> tuple[float, ...]:
    """Percentages, from first place down."""
    if entries < 5:
        return (100,)
    if entries <= 7:
        return (65, 35)
    places = round(PAID_SHARE_OF_FIELD * entries)
    if places <= 3:
        return (50, 30, 20)
    # Second place gets half as much as first, third a third, and so on.
    return tuple(each / 100 for each in share_out(100_00, [1 / n for n in range(1, places + 1)]))


@lru_cache
def prizes(pool: int, payouts: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(share_out(pool, [round(100 * each) for each in payouts]))


def awards(
    ranking: Iterable[list[_Player]], ladder: Sequence[int], best: int = 1
) -> Iterator[tuple[_Player, int, int]]:
    """Each player's place and prize. Those who tie share the prizes of the places they fill."""
    for place, tied in with_places(ranking, best):
        at_stake = sum(ladder[place - 1 : place - 1 + len(tied)])
        for player, prize in zip(tied, share_out(at_stake, [1] * len(tied)), strict=True):
            yield player, place, prize


def deal(stacks: Sequence[int], ladder: Sequence[int]) -> list[int]:
    """What each of the remaining players gets, if they stop now and split their prizes by ICM."""
    at_stake = ladder[: len(stacks)]
    return share_out(sum(at_stake), icm(stacks, at_stake))


def icm(stacks: Sequence[int], ladder: Sequence[int]) -> list[float]:
    """Each player's expected prize, by the Independent Chip Model.

    The chance of first place is one's share of the chips, and so on down with the winner removed.
    """
    expected = [0.0] * len(stacks)
    chance_of = {frozenset(range(len(stacks))): 1.0}  # of each set of players being yet unplaced
    for prize in ladder:
        next_chance_of: dict[frozenset[int], float] = defaultdict(float)
        for unplaced, chance in chance_of.items():
            chips = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                takes_place = chance * stacks[player] / chips
                expected[player] += takes_place * prize
                next_chance_of[unplaced - {player}] += takes_place
        chance_of = next_chance_of
    return expected


def share_out(amount: int, weights: Sequence[float]) -> list[int]:
    """In proportion. The odd cents go to the largest remainders, and among equals to the first."""
    total = sum(weights) or 1
    exact = [amount * each / total for each in weights]
    shares = [math.floor(each) for each in exact]
    by_remainder = sorted(range(len(shares)), key=lambda n: shares[n] - exact[n])
    for n in by_remainder[: amount - sum(shares)]:
        shares[n] += 1
    return shares
