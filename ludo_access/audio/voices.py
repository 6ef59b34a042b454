"""A voice and its rates, as both the game and its worker know them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# Words a minute. Each is at least a tenth above the one before: less is hard to hear.
RATE_STEPS = (
    80, 100, 125, 150, 175, 200, 225, 250, 280, 315, 350, 400, 450, 520, 600, 700, 800, 900,
)  # fmt: skip
VOLUME_STEPS = (10, 15, 25, 35, 50, 70, 100)
PIPER_PREFIX = "piper:"
_AUDIBLE_CHANGE = 1.1


class Voice(NamedTuple):
    id: str
    name: str
    language: str
    rates: Sequence[int] = RATE_STEPS  # The steps of faster and slower, and so its range.


def rates_up_to(fastest: int) -> tuple[int, ...]:
    return tuple(rate for rate in RATE_STEPS if rate <= fastest)


def clamped(steps: Sequence[int], value: int) -> int:
    return min(max(value, steps[0]), steps[-1])


def nearest_step(steps: Sequence[int], value: int) -> int:
    return min(steps, key=lambda step: max(step / value, value / step))


def next_step(steps: Sequence[int], value: int, up: bool) -> int:
    """The first step that is audibly different, or the limit."""
    value = clamped(steps, value)
    if up:
        return next((step for step in steps if step / value >= _AUDIBLE_CHANGE), steps[-1])
    return next((step for step in steps[::-1] if value / step >= _AUDIBLE_CHANGE), steps[0])


def preferred(voices: Iterable[Voice], language: str, chosen: Mapping[str, str]) -> list[Voice]:
    """A language's voices, the chosen one first."""
    able = (voice for voice in voices if voice.language == language)
    return sorted(able, key=lambda voice: voice.id != chosen.get(language))
