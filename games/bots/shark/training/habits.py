"""Wild turns, which ignore the policy so that it meets lines that it would never take itself."""

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.betting import ACTIONS, CALL, Turn
from games.bots.shark.hands import liking_for_bet


class Habits:
    """Everybody slips now and then. A few players keep up one habit for the whole hand, such as
    raising the minimum, and at a few tables everybody likes to call."""

    def __init__(
        self, count: int, seats: int, wildness: float, random: np.random.Generator
    ) -> None:
        is_loose = random.random((count, 1)) < (0.1 if seats > 2 else 0.02)
        has_habit = is_loose | (random.random((count, seats)) < 1.5 * wildness)
        self.wildness = np.where(has_habit, random.random((count, seats)), wildness / 4)
        self.likings = random.random((count, seats, ACTIONS), np.float32) ** 6 + 1e-6
        self.likings[..., CALL] += 20 * is_loose

    def mixed_into(self, chances: Floats, turn: Turn, strengths: Floats) -> Floats:
        at, call = (turn.tables, turn.seats), turn.costs[:, [CALL]]
        # If huge bets came from any two cards, the policy would learn to call them lightly, and
        # then to make them with its best hands.
        pots = (turn.costs - call) / (turn.pot[:, None] + call)
        likings = self.likings[at] * turn.legal * liking_for_bet(strengths[:, None], pots)
        likings /= likings.sum(axis=1, keepdims=True)
        mixed: Floats = chances + self.wildness[at][:, None] * (likings - chances)
        return mixed
