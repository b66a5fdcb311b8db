"""A run's whole description: the bots, the rules and the seed. All its games follow from this."""

import shlex
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128
from itertools import count
from random import Random

from games.bots.arena.schedule import Schedule
from games.bots.loading import Recipe
from games.engine import Deck, Player, Rules, Setup

LONGEST_DEFAULT_BLOCK = 100
LONGEST_NAME = 56  # with " #200" added, it still fits a seat's name


@dataclass(frozen=True, kw_only=True)
class Match:
    recipes: Sequence[Recipe]
    rules: Rules
    money: int
    seed: int
    block: int = LONGEST_DEFAULT_BLOCK
    folds_on_fault: bool = False
    keeps_highlights: bool = False
    is_league: bool = False
    """Whether a fault disqualifies its bot, and does not stop the run."""
    table_size: int | None = None
    """Set if the bots do not all sit at one table. Every block is a multiple of it."""
    arguments: Sequence[str] = ()
    """What was typed for the bots, if that is not one word for each."""
    flags: Sequence[str] = ()
    """The flags that set the rules and the limits, for the command that repeats the run."""

    @property
    def seats(self) -> int:
        return self.table_size or len(self.recipes)

    @cached_property
    def names(self) -> list[str]:
        """A league names its bots beforehand, so that none is renamed when another drops out."""
        names = [recipe.name for recipe in self.recipes]
        return names if self.is_league else unique_names(names)

    @cached_property
    def setups(self) -> list[Setup]:
        """A setup for each position of the button or first turn. Deals cycle through them."""
        names = self.names[: self.seats]
        players = [Player(seat, name, self.money) for seat, name in enumerate(names, start=1)]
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

    def tables(self, deals: range) -> list[tuple[list[int], range]]:
        """The bots at each of a block's tables, and the numbers of its deals.

        `deals` counts one bot's deals. With several tables, it plays them at `seats` of those.
        """
        bots = len(self.recipes)
        if not self.table_size:
            return [(list(range(bots)), deals)]
        each, first = len(deals) // self.seats, (deals[0] - 1) // self.seats * bots + 1
        return [
            (table, range(first + number * each, first + (number + 1) * each))
            for number, table in enumerate(self._schedule.tables((deals[0] - 1) // self.block))
        ]

    @cached_property
    def _schedule(self) -> Schedule:
        return Schedule(len(self.recipes), self.seats, self.random("tables"))

    def seatings(self, table: Sequence[int], first_deal: int) -> list[list[int]]:
        """For each rotation at a table, which bot is in each seat.

        Rotating keeps neighbours together, so each block shuffles the seating first.
        """
        order = list(table)
        self.random("seats", first_deal).shuffle(order)
        return [order[turn:] + order[:turn] for turn in range(len(order))]

    def random(self, *purpose: object) -> Random:
        return Random(repr((self.seed, *purpose)))

    def command(self, *more: object) -> str:
        strategies = self.arguments or [recipe.typed for recipe in self.recipes]
        folding = ["--fold-on-fault"] * self.folds_on_fault
        repeating = (*folding, "--seed", self.seed, "--block", self.block, *more)
        return shlex.join(["pokersite", "arena", *strategies, *self.flags, *map(str, repeating)])


def unique_names(wanted: Sequence[str]) -> list[str]:
    """Numbers those that are alike."""
    names = [name[:LONGEST_NAME] for name in wanted]
    copies = Counter(names)
    for index, name in enumerate(names):
        if copies[name] > 1:
            numbered = (f"{name} #{number}" for number in count(1))
            names[index] = next(each for each in numbered if each not in names)
    return names
