"""The shark's strategy: for each street, a small neural network that gives each action's chance."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from games.bots.shark.arrays import Flags, Floats
from games.bots.shark.betting import STREETS

STRATEGY_FILE = Path(__file__).with_name("strategy.npz")
LAYERS = 3

Network = list[Floats]
"""Each layer's weights, whose last row is its biases."""


def activations(network: Network, inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer's values, and the outputs."""
    values = [inputs]
    for weights in network:
        layer = values[-1] @ weights[:-1]
        layer += weights[-1]
        values.append(layer if weights is network[-1] else np.maximum(layer, 0, out=layer))
    return values


def softmax(scores: Floats, legal: Flags) -> Floats:
    scores = np.where(legal, scores, -np.inf)
    chances: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def action_chances(network: Network, cards: Floats, betting: Floats, legal: Flags) -> Floats:
    """A row for each row of `cards`. One row of `betting` and `legal` may serve for all."""
    inputs = np.hstack([cards, np.broadcast_to(betting, (len(cards), betting.shape[1]))])
    return softmax(activations(network, inputs)[-1], legal)


@cache
def strategy(path: Path = STRATEGY_FILE) -> list[Network]:
    with np.load(path) as saved:
        layers = [saved[name].astype(np.float32) for name in saved.files]
    return [layers[street * LAYERS : (street + 1) * LAYERS] for street in range(STREETS)]


def save(networks: Sequence[Network], path: Path) -> None:
    np.savez(path, *(weights.astype(np.float16) for network in networks for weights in network))
