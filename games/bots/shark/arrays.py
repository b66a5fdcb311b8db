"""The kinds of array that the shark works with."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool]


def columns(first: NDArray[Any], *more: ArrayLike) -> Floats:
    """Inputs for a network, side by side. A single number fills its column."""
    table = np.empty((1 + len(more), len(first)), np.float32)
    for place, values in enumerate((first, *more)):
        table[place] = values
    return table.T
