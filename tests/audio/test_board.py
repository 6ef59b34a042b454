"""The board as it is heard: rolls are recovered from a recording of the real game."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from ludo_access.audio.cues import rendered
from ludo_access.engine.board import COLORS
from ludo_access.narration.announcement import Cue, Stroke
from tests.support.ear import RATE, Ear, loudness, needs_ear, seconds
from tests.support.program import said
from tests.support.terminal import ESCAPE, Tty

# Red must choose, and that move has no words at minimal. Red and yellow then walk on the left
# arm, blue on the right one, and green down the middle column into its home.
TABLE = "red=51,8 green=50,yard yellow=18,yard blue=32,yard turn=red"
BLOCK = RATE // 200


@pytest.fixture
def ear():
    with Ear() as listening:
        yield listening


def heard_round(ear, dice, *flags, settings=()):
    said(typed=["set rate 450", *settings])
    game = ("--position", TABLE, "--dice", ",".join(map(str, dice)), "--verbosity", "minimal")
    with Tty(*game, *flags, env=ear.env) as tty:
        assert ear.wait_for_sound()
        ear.listen(lambda: tty.press(" "))
        return ear.listen(lambda: tty.press("1"))


def moves_in(samples):
    """The taps of each move. A tap is a leap in level, and a move ends in a silence."""
    whole = samples[: len(samples) // BLOCK * BLOCK]
    levels = np.abs(whole).max(axis=1).reshape(-1, BLOCK).max(axis=1)
    moves, last = [], -100
    for at, level in enumerate(levels):
        if level > 1500 and level > 3 * levels[max(at - 2, 0)] * (at > 1) and at - last > 6:
            if not moves or (levels[last:at] < 20).sum() > 8:
                moves.append([])
            moves[-1].append(samples[at * BLOCK : (at + 8) * BLOCK])
            last = at
    return moves


def side(taps):
    left, right = loudness(np.concatenate(taps))
    return "left" if left > 1.5 * right else "right" if right > 1.5 * left else "middle"


def pitch(tap):
    return np.abs(np.fft.rfft(tap.sum(axis=1), RATE)).argmax()


@needs_ear
@pytest.mark.parametrize("rolls", [(2, 5, 3, 4), (3, 1, 5, 2), (1, 5, 5, 5)])
def test_each_roll_and_its_side_are_recovered_from_the_taps(ear, rolls):
    samples = heard_round(ear, rolls, "--sounds", settings=["set sound-volume 100"])
    *moves, _your_turn = moves_in(samples)
    assert tuple(map(len, moves)) == rolls
    assert [side(taps) for taps in moves] == ["left", "middle", "left", "right"]
    for taps in moves:
        assert all(pitch(first) < pitch(then) for first, then in pairwise(taps))
    assert np.abs(samples).max() < 0.9 * 32767


@needs_ear
def test_mono_and_the_sound_volume_are_obeyed(ear):
    usual = heard_round(ear, (2, 5, 3, 4), "--sounds")
    settings = ["set mono on", "set sound-volume 35"]
    soft = heard_round(ear, (2, 5, 3, 4), "--sounds", settings=settings)
    assert np.abs(soft[:, 0] - soft[:, 1]).max() <= 2
    assert np.linalg.norm(soft) == pytest.approx(np.linalg.norm(usual) / 2, rel=0.05)


@needs_ear
def test_speech_and_the_loudest_sounds_do_not_clip_and_a_key_stops_both(ear):
    said(typed=["set sound-volume 100"])
    game = ("--position", "red=3 yellow=27 turn=red", "--dice", "1,3,2,6,6,5")
    with Tty(*game, "--speech", "--sounds", env=ear.env) as tty:
        assert ear.wait_for_sound()
        assert np.abs(ear.listen(lambda: tty.press(" "))).max() < 0.95 * 32767
        ear.mark()
        tty.press(" ")
        assert ear.wait_for_sound()
        tty.send(ESCAPE)
        ear.wait_for_silence(quiet=1.5)
        assert seconds(ear.samples()) < 1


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
