"""What the cues are made of: struck and held notes, knocks and slides, all synthesized."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 24_000
Samples = NDArray[np.float32]
_ATTACK_SECONDS = 0.0015
_RELEASE_SECONDS = 0.008
_DECAY = 4.5  # A sound falls to e to the minus this, a hundredth, by its end.


class Overtone(NamedTuple):
    ratio: float  # To the note's own pitch.
    level: float
    decay_rate: float  # How many times faster than the note it dies away.


Timbre = tuple[Overtone, ...]
WOOD = (Overtone(1, 1, 1), Overtone(3.9, 0.55, 2.5), Overtone(9.2, 0.25, 5))
STRING = tuple(Overtone(n, 1 / n, 0.8 + 0.2 * n) for n in range(1, 9))
BELL = (Overtone(1, 1, 1), Overtone(2.76, 0.8, 1), Overtone(5.4, 0.5, 1.3))
PIPE = (Overtone(1, 1, 1), Overtone(3, 0.5, 1), Overtone(5, 0.25, 1.2), Overtone(7, 0.1, 1.5))
THROAT = tuple(Overtone(n, level, 1) for n, level in enumerate((0.6, 1, 0.8, 0.4, 0.3, 0.15), 1))
HOOT = (Overtone(1, 1, 1), Overtone(2, 0.08, 1))
DRUM = (Overtone(1, 1, 1), Overtone(1.6, 0.5, 1.6), Overtone(2.3, 0.3, 2.2))


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def pitched(hertz: float, semitones: float) -> float:
    return float(hertz * 2 ** (semitones / 12))


def note(timbre: Timbre, hertz: float, seconds: float, slide: float = 0) -> Samples:
    """A struck note. Over its length it slides by so many semitones."""
    age = _ages(seconds)
    pitch = hertz * 2 ** (slide * age / 12)
    phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
    highest = pitch.max()
    decay = _DECAY / 2 if slide else _DECAY  # A slide must be heard to its end.
    wave = sum(
        level * np.exp(-decay * decay_rate * age) * np.sin(ratio * phase)
        for ratio, level, decay_rate in timbre
        if ratio * highest < SAMPLE_RATE / 2
    )
    return _rounded_off(np.asarray(wave, np.float32))


def held(timbre: Timbre, contour: Sequence[float], seconds: float) -> Samples:
    """A blown or sung note, which does not die away. It glides through the contour's hertz."""
    age = _ages(seconds)
    pitch = np.interp(age, np.linspace(0, 1, len(contour)), contour)
    phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
    wave = sum(
        level * np.sin(ratio * phase)
        for ratio, level, _ in timbre
        if ratio * max(contour) < SAMPLE_RATE / 2
    )
    return _rounded_off(np.asarray(wave * (1 - age**2), np.float32))


def knock(hertz: float, seconds: float) -> Samples:
    """A burst of noise around a pitch. It is the same every time."""
    age = _ages(seconds)
    noise = np.random.default_rng(round(hertz)).standard_normal(len(age))
    octaves_off = np.log2(np.fft.rfftfreq(len(age), 1 / SAMPLE_RATE).clip(1) / hertz)
    band = np.fft.irfft(np.fft.rfft(noise) * np.exp(-2 * octaves_off**2), len(age))
    return _rounded_off(np.asarray(band * np.exp(-_DECAY * age), np.float32))


def mixed(*parts: tuple[float, float, Samples]) -> Samples:
    """Add parts together. Each is the second at which it starts, its level and its samples."""
    placed = [(round(at * SAMPLE_RATE), level * samples) for at, level, samples in parts]
    whole = np.zeros(max(start + len(samples) for start, samples in placed), np.float32)
    for start, samples in placed:
        whole[start : start + len(samples)] += samples
    return whole


def peaking_at(peak: float, samples: Samples) -> Samples:
    return np.asarray(samples * (peak / np.abs(samples).max()), np.float32)


def _ages(seconds: float) -> NDArray[np.float64]:
    """How far into the sound each sample is, from 0 to 1."""
    return np.linspace(0, 1, round(seconds * SAMPLE_RATE))


def _rounded_off(samples: Samples) -> Samples:
    """Bring samples to full level, with no click at either end."""
    seconds = np.arange(len(samples)) / SAMPLE_RATE
    edges = np.minimum(seconds / _ATTACK_SECONDS, seconds[::-1] / _RELEASE_SECONDS)
    return peaking_at(1, samples * edges.clip(0, 1).astype(np.float32))
