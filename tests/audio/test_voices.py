from itertools import pairwise

import pytest

from ludo_access.audio.synths.piper import RATES as PIPER_RATES
from ludo_access.audio.synths.system import SAPI_RATES
from ludo_access.audio.voices import RATE_STEPS, VOLUME_STEPS, nearest_step, next_step


@pytest.mark.parametrize("steps", [RATE_STEPS, SAPI_RATES, PIPER_RATES, VOLUME_STEPS])
def test_a_step_is_never_too_small_and_skips_none(steps):
    for low, high in pairwise(steps):
        assert (next_step(steps, low, True), next_step(steps, high, False)) == (high, low)
    for value in range(steps[0], steps[-1]):
        reached = next_step(steps, value, True)
        assert reached / value >= 1.1 or reached == steps[-1]
        # SAPI speaks at the nearest of its steps.
        assert steps is not SAPI_RATES or reached > min(nearest_step(steps, value), steps[-2])
