"""The file of weights: for each network, the standard game's term and the corrections to it."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
PATH = Path(__file__).with_name("weights.npz")


@cache
def _stored(name: str) -> NDArray[np.generic]:
    with np.load(PATH) as arrays:
        return np.asarray(arrays[name])


def term(network: str, number: int) -> Floats:
    """One of `features.TERMS`, by [row, unit]. Number 0 is the standard game's."""
    values = _stored(f"{network} {number}").astype(np.float32)
    if number == 0:
        return values
    return values * _stored(f"{network} {number} scales").astype(np.float32)


@lru_cache(maxsize=8)
def summed(network: str, terms: tuple[int, ...]) -> Floats:
    """The weights for one kind of game."""
    total: Floats = np.sum([term(network, number) for number in terms], axis=0)
    return total
