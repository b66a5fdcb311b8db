"""Searches the exploiters' knobs for what wins most, at the training's fast tables.

Each table plays one hand with the knobs shaken at random, and the knobs then move towards the
shakes that won: an evolution strategy.
"""

import numpy as np

from benchmarks.shark.exploiters import choose
from games.bots.shark.arrays import Flags, Floats
from games.bots.shark.betting import FOLD, Turn
from games.bots.shark.pruning import chances_in_play
from games.bots.shark.training.dealing import Boards, usual_tables
from games.bots.shark.training.playing import draw, either, play

HANDS = 10_000
"""In each generation."""
STACK = 100
SHAKE, STEP = 0.08, 0.035


class Search:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.boards = Boards(200, self.random)

    def improved(self, knobs: Floats, generations: int) -> Floats:
        for generation in range(generations):
            shakes = self.random.standard_normal((HANDS, *knobs.shape), np.float32)
            won = self.winnings(knobs + SHAKE * shakes)
            # A knob that was never used has only noise, so each step is as sure as its evidence.
            evidence = np.tensordot(won - won.mean(), shakes, 1) / (won.std() * HANDS**0.5)
            step = STEP * (1 - 0.7 * generation / generations)
            knobs = np.clip(knobs + step * np.clip(evidence, -3, 3), -SHAKE, 1 + SHAKE)
        return knobs

    def score(self, knobs: Floats, generations: int) -> float:
        """In big blinds per 100 hands."""
        every = np.broadcast_to(knobs, (HANDS, *knobs.shape))
        return 100 * float(np.mean([self.winnings(every) for _ in range(generations)]))

    def winnings(self, knobs: Floats) -> Floats:
        """Plays a hand for each table of knobs, and gives what the exploiter won in each."""
        for _ in range(10):
            self.boards.replace_oldest()
        tables, deal = usual_tables(HANDS, 2, STACK), self.boards.deal(HANDS, 2)
        every, random = np.arange(HANDS), self.random
        exploiter_at = every % 2

        def exploiters(turn: Turn) -> tuple[Floats, Flags]:
            strengths = deal.strengths(tables.street, turn.tables, turn.seats)
            dice = random.random(len(turn.tables))
            return choose(knobs[turn.tables], tables, turn, strengths, dice)

        def sharks(turn: Turn) -> tuple[Floats, Flags]:
            cards = deal.inputs(tables.street, turn.tables, turn.seats)
            actions = draw(chances_in_play(tables.street, cards, turn), random)
            return turn.costs[np.arange(len(actions)), actions], actions == FOLD

        both = either(lambda turn: turn.seats == exploiter_at[turn.tables], exploiters, sharks)
        won: Floats = play(tables, deal, both)[every, exploiter_at] - STACK
        return won
