"""How many inputs a fuzz test tries, and what it says of those that go wrong."""

import os
import traceback
from collections import Counter
from contextlib import contextmanager
from random import Random

SCALE = float(os.environ.get("FUZZ_SCALE", "1"))


def scaled(count):
    return max(1, round(count * SCALE))


class Trials:
    """Goes on after a fault, so that one run names every kind, each with an input that shows it."""

    def __init__(self):
        self.outcomes = Counter()
        self._faults = {}

    def seeds(self, count, of=""):
        return (Random(f"{of}{number}") for number in range(scaled(count)))

    @contextmanager
    def of(self, given):
        try:
            yield
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            story = "".join(traceback.format_exception(error, limit=-4, chain=False))
            kind = type(error), place.filename, place.lineno
            self._faults.setdefault(kind, f"{given!a:.1500}\n{story[-1500:]}")

    def conclude(self, *expected):
        """Inputs that are all refused, or all taken, would show little. `-s` prints the counts."""
        print(f"\n{self.outcomes.total():,} inputs: {dict(self.outcomes.most_common())}")
        if self._faults:
            raise AssertionError("\n\n".join(self._faults.values()))
        assert set(expected) <= self.outcomes.keys()
