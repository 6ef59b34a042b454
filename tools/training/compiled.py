"""The numba decorators and array types that the training code shares."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, fastmath=True, error_model="numpy", _nrt=True))


def kernel(function: _Function) -> _Function:
    """Compile a function that makes no array, and so can skip numba's slow reference counting."""
    return cast(_Function, numba.njit(function, fastmath=True, error_model="numpy", _nrt=False))
