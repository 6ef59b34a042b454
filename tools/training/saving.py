"""Writes the file of weights that `ludo_access.ai.weights` reads."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ludo_access.ai.weights import Floats

_LEVELS = 127  # A correction is stored as whole numbers up to this, with one scale for each row.


def save_weights(path: Path, networks: Mapping[str, Floats]) -> None:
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
