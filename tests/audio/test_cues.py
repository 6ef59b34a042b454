from itertools import combinations

import numpy as np

from ludo_access.audio.cues import rendered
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
