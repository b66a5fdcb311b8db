"""A run's whole description: the bots, the rules and the seed. All its games follow from this."""

import shlex
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from random import Random

from games.bots.loading import Recipe
from games.engine import Deck, Player, Rules, Setup

LONGEST_DEFAULT_BLOCK = 100
FEWEST_DEFAULT_BLOCKS = 20
LONGEST_NAME = 56  # with " #2" added, it still fits a seat's name


@dataclass(frozen=True, kw_only=True)
class Match:
    recipes: Sequence[Recipe]
    rules: Rules
    money: int
    seed: int
    block: int = LONGEST_DEFAULT_BLOCK
    folds_on_fault: bool = False
    keeps_highlights: bool = False
    flags: Sequence[str] = ()
    """The flags that set the rules and the limits, for the command that repeats the run."""

    @cached_property
    def names(self) -> list[str]:
        names = [recipe.name[:LONGEST_NAME] for recipe in self.recipes]
        copies, seen = Counter(names), Counter[str]()
        for index, name in enumerate(names):
            seen[name] += 1
            if copies[name] > 1:
                names[index] = f"{name} #{seen[name]}"
        return names

    @cached_property
    def setups(self) -> list[Setup]:
        """A setup for each position of the button or first turn. Deals cycle through them."""
        players = [Player(seat, name, self.money) for seat, name in enumerate(self.names, start=1)]
        setups: list[Setup] = []
        for _ in players:
            last = setups[-1] if setups else None
            setups.append(self.rules.next_game(players, Deck(()), number=1, last=last).setup)
        return setups

    def deck_of(self, deal: int) -> Deck:
        """Shuffles by sorting on hashes, so the order depends only on the seed and the deal."""
        cards, hashed = self.rules.deck, shake_128(b"%d %d" % (self.seed, deal))
        keys = struct.unpack(f"<{len(cards)}Q", hashed.digest(8 * len(cards)))
        return Deck([cards[index] for index in sorted(range(len(keys)), key=keys.__getitem__)])

    def seatings_from(self, first_deal: int) -> list[list[int]]:
        """For each rotation of a block, which bot is in each seat.

        Rotating keeps neighbours together, so each block shuffles the seating first.
        """
        order = list(range(len(self.recipes)))
        self.random("seats", first_deal).shuffle(order)
        return [order[turn:] + order[:turn] for turn in range(len(order))]

    def random(self, *purpose: object) -> Random:
        return Random(repr((self.seed, *purpose)))

    def command(self, *more: object) -> str:
        strategies = [recipe.typed for recipe in self.recipes]
        folding = ["--fold-on-fault"] * self.folds_on_fault
        repeating = (*folding, "--seed", self.seed, "--block", self.block, *more)
        return shlex.join(["pokersite", "arena", *strategies, *self.flags, *map(str, repeating)])


def default_block(deals: int) -> int:
    """A short run has short blocks, so that there are enough of them for an interval."""
    return max(1, min(LONGEST_DEFAULT_BLOCK, deals // FEWEST_DEFAULT_BLOCKS))
