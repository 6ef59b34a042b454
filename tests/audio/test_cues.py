from itertools import combinations

import numpy as np

from ludo_access.audio.cues import rendered
from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.engine.board import COLORS
from ludo_access.narration.announcement import Cue, Stroke


def spectrum(stroke):
    power = np.abs(np.fft.rfft(rendered([stroke])[:, 0], 2**16))
    return power / np.linalg.norm(power)


def test_each_color_has_overtones_of_its_own():
    def overtones(color):
        above = spectrum(Stroke(Cue.STEP, color))[1100:]  # From 400 hertz. The note is at 262.
        return above / np.linalg.norm(above)

    for one, other in combinations(map(overtones, COLORS), 2):
        assert one @ other < 0.75


def test_every_cue_has_a_sound_unlike_the_others():
    for one, other in combinations(Cue, 2):
        assert spectrum(Stroke(one)) @ spectrum(Stroke(other)) < 0.9, (one, other)


def test_the_bell_rings_on_when_the_wood_has_died_away():
    def seconds_to_a_tenth(color):
        levels = np.abs(rendered([Stroke(Cue.STEP, color)])[:, 0])
        return np.flatnonzero(levels > levels.max() / 10)[-1] / SAMPLE_RATE

    wood, string, bell, pipe = map(seconds_to_a_tenth, COLORS)
    assert bell > 0.25 and bell > 1.5 * string > 1.5 * pipe > 1.5 * wood
