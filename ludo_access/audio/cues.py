"""How each cue sounds. Most are played on the instrument of the color that caused them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from ludo_access.audio.instruments import (
    BELL,
    DRUM,
    HOOT,
    PIPE,
    SAMPLE_RATE,
    STRING,
    THROAT,
    WOOD,
    Samples,
    Timbre,
    held,
    knock,
    mixed,
    note,
    peaking_at,
    pitched,
)
from ludo_access.narration.announcement import Cue, Stroke

TIMBRES = {"red": WOOD, "green": STRING, "yellow": BELL, "blue": PIPE}
LOUDEST = 0.55
_USUAL, _SOFT = 0.45, 0.3
_ACCENT = 1.5  # How much louder than the other steps a landing is.
_TAP = LOUDEST / _ACCENT
_TONIC = 523.25  # Hertz. The tunes count semitones from it.
_LOWEST_STEP, _RISE_TO_THE_GOAL = -12, 24
_TAP_SECONDS = {WOOD: 0.16, STRING: 0.32, BELL: 0.6, PIPE: 0.1}


def _timbre(stroke: Stroke) -> Timbre:
    return TIMBRES.get(stroke.color or "", WOOD)


def _tune(timbre: Timbre, semitones: Sequence[int], beat: float, last: float) -> Samples:
    """Notes a beat apart, each ringing into the next. The last rings for its own time."""
    lengths = [2.5 * beat] * (len(semitones) - 1) + [last]
    notes = (
        note(timbre, pitched(_TONIC, pitch), length)
        for pitch, length in zip(semitones, lengths, strict=True)
    )
    return peaking_at(1, mixed(*((n * beat, 1, each) for n, each in enumerate(notes))))


def _chord(timbre: Timbre, semitones: Sequence[int], seconds: float) -> Samples:
    notes = (note(timbre, pitched(_TONIC, pitch), seconds) for pitch in semitones)
    return peaking_at(1, mixed(*((0, 1, each) for each in notes)))


def _landing(seconds: float) -> Samples:
    """A die hits the table, and hops once."""
    return mixed(
        (0, 1, note(DRUM, 190, seconds * 0.6)),
        (0, 0.8, knock(1100, seconds * 0.3)),
        (seconds * 0.4, 0.3, knock(1400, seconds * 0.6)),
    )


def _blow() -> Samples:
    return mixed((0, 1, note(DRUM, 150, 0.25, slide=-12)), (0, 0.9, knock(1800, 0.09)))


def _die(_stroke: Stroke) -> Samples:
    clicks = ((0, 2900), (0.028, 3700), (0.047, 2400), (0.085, 3300), (0.106, 4100), (0.15, 2700))
    rattle = ((at, 0.7, knock(hertz, 0.024)) for at, hertz in clicks)
    return mixed(*rattle, (0.22, 1, _landing(0.14)))


def _no_move(_stroke: Stroke) -> Samples:
    return _landing(0.2)


def _step(stroke: Stroke) -> Samples:
    hertz = pitched(_TONIC, _LOWEST_STEP + _RISE_TO_THE_GOAL * stroke.progress)
    timbre = _timbre(stroke)
    if timbre == PIPE:
        return held(timbre, (hertz,), _TAP_SECONDS[timbre])
    return note(timbre, hertz, _TAP_SECONDS[timbre])


def _enter(stroke: Stroke) -> Samples:
    """One swoop, so that it is not counted as steps."""
    return note(_timbre(stroke), _TONIC / 2, 0.25, slide=30)


def _your_turn(stroke: Stroke) -> Samples:
    return _chord(_timbre(stroke), (12, 19), 0.2)


def _safe(stroke: Stroke) -> Samples:
    return _chord(_timbre(stroke), (0, 4, 7), 0.35)


def _danger(_stroke: Stroke) -> Samples:
    """Two notes a semitone apart, which beat against each other."""
    return mixed((0, 1, _chord(STRING, (-6, -5), 0.2)), (0.13, 1, _chord(STRING, (-6, -5), 0.3)))


def _capture_made(stroke: Stroke) -> Samples:
    """A blow, a piece that flies off, and a flourish."""
    return mixed(
        (0, 1, _blow()),
        (0.04, 0.5, note(PIPE, 500, 0.3, slide=30)),
        (0.22, 0.8, _tune(_timbre(stroke), (7, 12), 0.08, last=0.35)),
    )


def _capture_suffered(_stroke: Stroke) -> Samples:
    """A blow, a long fall, and a bump in the yard."""
    return mixed(
        (0, 1, _blow()),
        (0.06, 0.9, note(STRING, 800, 0.65, slide=-36)),
        (0.5, 0.9, note(DRUM, 110, 0.25)),
    )


def _goal(stroke: Stroke) -> Samples:
    return mixed(
        (0, 1, _tune(_timbre(stroke), (0, 4, 7, 12), 0.07, last=0.55)),
        (0.21, 0.5, _chord(BELL, (16, 19, 24), 0.55)),
    )


def _rival_goal(stroke: Stroke) -> Samples:
    """Two plain notes downward, and a door that shuts: news, and no celebration."""
    return mixed(
        (0, 1, _tune(_timbre(stroke), (2, -3), 0.11, last=0.3)), (0.11, 0.6, note(DRUM, 120, 0.2))
    )


def _win(stroke: Stroke) -> Samples:
    """A fanfare over drums, then three chords that come home under a cymbal."""
    return mixed(
        (0, 0.7, _tune(STRING, (-5, 0, 4, 7), 0.11, last=0.35)),
        (0, 0.5, note(DRUM, 98, 0.3)),
        (0.55, 0.8, _chord(STRING, (-7, 0, 5, 9), 0.4)),
        (0.77, 0.8, _chord(STRING, (-5, 2, 7, 11), 0.4)),
        (1.0, 1, _chord(STRING, (-12, 0, 4, 7, 12), 1.3)),
        (1.0, 0.5, note(DRUM, 131, 0.5)),
        (1.0, 0.25, knock(7000, 1.1)),
        (1.12, 0.4, _tune(_timbre(stroke), (12, 16, 19, 24), 0.09, last=0.8)),
    )


def _loss(_stroke: Stroke) -> Samples:
    return mixed(
        (0, 0.8, _tune(PIPE, (-5, -7, -9), 0.22, last=0.5)),
        (0.66, 1, _chord(PIPE, (-24, -12, -9), 0.9)),
    )


def _chat(_stroke: Stroke) -> Samples:
    """A doorbell."""
    return _tune(BELL, (16, 12), 0.14, last=0.35)


def _error(_stroke: Stroke) -> Samples:
    return mixed((0, 1, note(PIPE, 180, 0.13)), (0.14, 1, note(PIPE, 150, 0.16)))


def _puppy(_stroke: Stroke) -> Samples:
    """Two barks."""
    bark = mixed((0, 1, held(THROAT, (380, 560, 470, 300), 0.09)), (0, 0.4, knock(1200, 0.07)))
    return mixed((0, 0.8, bark), (0.13, 1, bark))


def _hare(_stroke: Stroke) -> Samples:
    """Three quick squeaks, each higher."""
    squeaks = (held(HOOT, (hertz, 1.4 * hertz), 0.05) for hertz in (1400, 1600, 1900))
    return mixed(*((0.07 * n, 1, each) for n, each in enumerate(squeaks)))


def _tortoise(_stroke: Stroke) -> Samples:
    """A slow, low grunt."""
    return held(THROAT, (105, 125, 110, 85), 0.32)


def _fox(_stroke: Stroke) -> Samples:
    """A yip that trails off."""
    return held(THROAT, (650, 1150, 1050, 900, 700), 0.22)


def _owl(_stroke: Stroke) -> Samples:
    """A short hoot and a long one."""
    return mixed(
        (0, 0.8, held(HOOT, (370, 410, 390), 0.09)), (0.14, 1, held(HOOT, (380, 400, 340), 0.24))
    )


# Each cue's maker, and its peak.
_CUES: dict[Cue, tuple[Callable[[Stroke], Samples], float]] = {
    Cue.YOUR_TURN: (_your_turn, _SOFT),
    Cue.DIE: (_die, _USUAL),
    Cue.NO_MOVE: (_no_move, _SOFT),
    Cue.STEP: (_step, _TAP),
    Cue.ENTER: (_enter, _USUAL),
    Cue.SAFE: (_safe, _USUAL),
    Cue.DANGER: (_danger, _USUAL),
    Cue.CAPTURE_MADE: (_capture_made, LOUDEST),
    Cue.CAPTURE_SUFFERED: (_capture_suffered, LOUDEST),
    Cue.GOAL: (_goal, LOUDEST),
    Cue.RIVAL_GOAL: (_rival_goal, _USUAL),
    Cue.WIN: (_win, LOUDEST),
    Cue.LOSS: (_loss, _USUAL),
    Cue.ERROR: (_error, _USUAL),
    Cue.CHAT: (_chat, _USUAL),
    Cue.PUPPY: (_puppy, _USUAL),
    Cue.HARE: (_hare, _SOFT),
    Cue.TORTOISE: (_tortoise, _USUAL),
    Cue.FOX: (_fox, _USUAL),
    Cue.OWL: (_owl, _SOFT),
}


def rendered(strokes: Iterable[Stroke]) -> Samples:
    """Stereo frames of the strokes in turn. One may ring on under the next."""
    placed, start = [], 0
    for stroke in strokes:
        frames = _frames(stroke)
        placed.append((start, frames))
        start += len(frames) if stroke.next_in is None else round(stroke.next_in * SAMPLE_RATE)
        start += round(stroke.rest * SAMPLE_RATE)
    whole = np.zeros((max(start, *(at + len(frames) for at, frames in placed)), 2), np.float32)
    for at, frames in placed:
        whole[at : at + len(frames)] += frames
    return whole if np.abs(whole).max() <= LOUDEST else peaking_at(LOUDEST, whole)


@lru_cache(maxsize=64)
def _frames(stroke: Stroke) -> Samples:
    make, peak = _CUES[stroke.cue]
    mono = peaking_at(peak * _ACCENT if stroke.is_accented else peak, make(stroke))
    angle = (stroke.pan + 1) * np.pi / 4  # For the same power at every place.
    return np.asarray(np.outer(mono, (np.cos(angle), np.sin(angle))), np.float32)
