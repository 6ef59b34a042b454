"""The file of weights: for each network, the standard game's term and the corrections to it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
PATH = Path(__file__).with_name("weights.npz")
_LEVELS = 127  # A correction is stored as whole numbers up to this, with one scale for each row.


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


def save(path: Path, networks: Mapping[str, Floats]) -> None:
    """Write the file of weights. Each network is given by [term, row, unit]."""
    arrays: dict[str, NDArray[np.generic]] = {}
    for network, terms in networks.items():
        arrays[f"{network} 0"] = terms[0].astype(np.float16)
        for number, values in enumerate(terms[1:], 1):
            # The floor rounds away what is too small to matter, so that the file compresses.
            scales = np.maximum(abs(values).max(axis=1, keepdims=True) / _LEVELS, np.float32(2e-4))
            arrays[f"{network} {number}"] = np.rint(values / scales).astype(np.int8)
            arrays[f"{network} {number} scales"] = scales
    np.savez_compressed(path, allow_pickle=False, **arrays)
