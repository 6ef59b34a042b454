"""The board as it is heard: rolls are recovered from a recording of the real game."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from tests.support.ear import RATE, loudness, needs_ear, seconds
from tests.support.program import said
from tests.support.terminal import ESCAPE, Tty

# Red must choose, and that move has no words at minimal. Red and yellow then walk on the left
# arm, blue on the right one, and green down the middle column into its home.
TABLE = "red=51,8 green=50,yard yellow=18,yard blue=32,yard turn=red"
BLOCK = RATE // 200
soak = partial(pytest.param, marks=pytest.mark.soak)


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
@pytest.mark.parametrize("rolls", [(2, 5, 3, 4), soak((3, 1, 5, 2)), soak((1, 5, 5, 5))])
def test_each_roll_and_its_side_are_recovered_from_the_taps(ear, rolls):
    samples = heard_round(ear, rolls, "--sounds", settings=["set sound-volume 100"])
    *moves, _your_turn = moves_in(samples)
    assert tuple(map(len, moves)) == rolls
    assert [side(taps) for taps in moves] == ["left", "middle", "left", "right"]
    for taps in moves:
        assert all(pitch(first) < pitch(then) for first, then in pairwise(taps))
    assert np.abs(samples).max() < 0.9 * 32767


@needs_ear
@pytest.mark.soak
def test_mono_and_the_sound_volume_are_obeyed(ear):
    usual = heard_round(ear, (2, 5, 3, 4), "--sounds")
    settings = ["set mono on", "set sound-volume 35"]
    soft = heard_round(ear, (2, 5, 3, 4), "--sounds", settings=settings)
    assert np.abs(soft[:, 0] - soft[:, 1]).max() <= 2
    assert np.linalg.norm(soft) == pytest.approx(np.linalg.norm(usual) / 2, rel=0.05)


@needs_ear
@pytest.mark.soak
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
