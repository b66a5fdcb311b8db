"""Who sits with whom, when there are more bots than seats.

The bots stand in a circle, and a *pattern* picks a table's worth of places in it. Turning the
pattern once round the circle gives a block's tables, so every bot plays at as many tables as any
other. Two bots then meet once for each pair of places that is as far apart as they are. Each
pattern is chosen for the distances that have been used least, so all meet about equally often.
"""

from itertools import permutations
from random import Random

PATTERNS_TRIED = 40  # more do no better


class Schedule:
    def __init__(self, bots: int, seats: int, random: Random) -> None:
        self._circle = random.sample(range(bots), bots)
        self._seats, self._random = seats, random
        self._patterns: list[list[int]] = []
        self._meetings = [0] * bots  # so far, of two bots that are this far apart

    def tables(self, block: int) -> list[list[int]]:
        """The bots at each table of this block. Blocks count from 0."""
        while len(self._patterns) <= block:
            tried = [self._pattern() for _ in range(PATTERNS_TRIED)]
            best = min(tried, key=lambda each: sum(n * n for n in self._meetings_after(each)))
            self._patterns.append(best)
            self._meetings = self._meetings_after(best)
        circle, size = self._circle, len(self._circle)
        pattern = self._patterns[block]
        return [[circle[(place + turn) % size] for place in pattern] for turn in range(size)]

    def _pattern(self) -> list[int]:
        """Adds one place at a time: the one that has met those already chosen the least."""
        size, pattern = len(self._circle), [0]
        met = dict.fromkeys(self._random.sample(range(1, size), size - 1), 0)
        while len(pattern) < self._seats:
            for place in met:
                met[place] += self._meetings[(place - pattern[-1]) % size]
            pattern.append(min(met, key=met.__getitem__))
            del met[pattern[-1]]
        return pattern

    def _meetings_after(self, pattern: list[int]) -> list[int]:
        meetings = self._meetings.copy()
        for one, other in permutations(pattern, 2):
            meetings[(one - other) % len(meetings)] += 1
        return meetings
