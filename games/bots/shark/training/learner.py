"""A network that learns, by backpropagation and SOAP (Vyas and others, 2024).

SOAP is Adam along the principal axes of each layer's gradients. The inputs here overlap a lot, and
in those axes a step can tell them apart.
"""

from itertools import pairwise

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.betting import ACTIONS
from games.bots.shark.network import LAYERS, Network

WIDTH = 128
_MOMENTUM, _MEMORY = 0.8, 0.98
_STEPS_BETWEEN_AXES = 40


class Learner:
    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        sizes = [inputs, *[WIDTH] * (LAYERS - 1), ACTIONS]
        self.network: Network = [
            random.normal(0, before**-0.5, (before + 1, after)).astype(np.float32)
            for before, after in pairwise(sizes)
        ]
        self.network[-1] *= 0.1
        self.average = [weights.copy() for weights in self.network]
        """Of the last tenth or so of the steps."""
        self._optimisers = [_Optimiser(*weights.shape) for weights in self.network]
        self._steps = 0

    def learn(self, activations: list[Floats], wanted: Floats, rate: float) -> None:
        """`wanted` is the direction in which each output should move, and how strongly."""
        self._steps += 1
        wanted = wanted.astype(np.float32)
        for layer in reversed(range(LAYERS)):
            weights, average = self.network[layer], self.average[layer]
            gradient = np.vstack([activations[layer].T @ wanted, wanted.sum(axis=0)])
            if layer:
                wanted = wanted @ weights[:-1].T
                wanted *= activations[layer] > 0
            weights += rate * self._optimisers[layer].direction(gradient, self._steps)
            average += min(1, 15 / self._steps) * (weights - average)


class _Optimiser:
    def __init__(self, rows: int, columns: int) -> None:
        self.mean, self.square = np.zeros((2, rows, columns), np.float32)
        self.spreads = [np.zeros((size, size), np.float32) for size in (rows, columns)]

    def direction(self, gradient: Floats, step: int) -> Floats:
        gradient += 1e-9  # keeps unused weights clear of subnormal numbers, which are slow
        for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if step < 10 or step % _STEPS_BETWEEN_AXES == 0:
            self.axes = [np.linalg.eigh(spread).eigenvectors for spread in self.spreads]
        left, right = self.axes
        self.mean += (1 - _MOMENTUM) * (gradient - self.mean)
        self.square += (1 - _MEMORY) * ((left.T @ gradient @ right) ** 2 - self.square)
        size = np.sqrt(self.square / (1 - _MEMORY**step))
        direction: Floats = (
            left @ (left.T @ self.mean @ right / (size + 0.03 * size.mean())) @ right.T
        )
        return direction
