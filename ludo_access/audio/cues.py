"""The sound cues, synthesized here. No two share a pitch contour and a rhythm."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 24_000
Samples = NDArray[np.float32]
_LEVEL = 0.25
_OVERTONE = 0.2  # The octave above, as a share of the note.
_ATTACK_SECONDS = 0.004

# Each note: pitch at its start and end in hertz (0 is a rest), and its length in milliseconds.
TUNES: dict[str, tuple[tuple[int, int, int], ...]] = {
    "your_turn": ((1320, 1320, 140),),
    "die": ((1500, 1500, 18), (0, 0, 22), (1900, 1900, 18), (0, 0, 34), (1650, 1650, 18)),
    "enter": ((400, 1200, 190),),
    "safe": ((784, 784, 70), (1175, 1175, 190)),
    "danger": ((932, 932, 60), (880, 880, 60), (932, 932, 60), (880, 880, 60), (932, 932, 60)),
    "capture_made": ((1400, 500, 70), (0, 0, 40), (900, 1800, 130)),
    "capture_suffered": ((1000, 200, 420),),
    "goal": ((659, 659, 80), (831, 831, 80), (988, 988, 80), (1319, 1319, 220)),
    "win": (
        (784, 784, 100), (784, 784, 100), (1047, 1047, 240),
        (988, 988, 100), (1175, 1175, 100), (1568, 1568, 360),
    ),
    "loss": ((622, 622, 230), (523, 523, 230), (415, 370, 400)),
    "error": ((240, 240, 110), (0, 0, 60), (240, 240, 110)),
}  # fmt: skip


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def _note(first_hertz: int, last_hertz: int, milliseconds: int) -> Samples:
    count = SAMPLE_RATE * milliseconds // 1000
    phase = 2 * np.pi * np.cumsum(np.linspace(first_hertz, last_hertz, count)) / SAMPLE_RATE
    attack = np.minimum(np.arange(count) / (_ATTACK_SECONDS * SAMPLE_RATE), 1)
    envelope = attack * np.sqrt(np.linspace(1, 0, count))
    return np.asarray(
        _LEVEL * envelope * (np.sin(phase) + _OVERTONE * np.sin(2 * phase)), np.float32
    )


@cache
def cue(name: str, pan: float) -> Samples:
    """Stereo frames. Pan runs from -1, left, to 1, right, at constant power."""
    mono = np.concatenate([_note(*note) for note in TUNES[name]])
    angle = (pan + 1) * np.pi / 4
    return np.asarray(np.outer(mono, (np.cos(angle), np.sin(angle))), np.float32)
