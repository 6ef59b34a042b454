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
IN_ONE_COLUMN = ("--position", "red=6,20 yellow=31,yard turn=red", "--dice", "3,4")
BLOCK = RATE // 200
BEATS = {1: (), 2: (1,), 3: (1, 1), 4: (1, 2, 1), 5: (1, 1, 2, 1)}  # Between a roll's taps.
soak = partial(pytest.param, marks=pytest.mark.soak)


def heard_round(ear, dice, *flags, settings=()):
    said(typed=["set rate 450", *settings])
    game = ("--position", TABLE, "--dice", ",".join(map(str, dice)), "--verbosity", "minimal")
    with Tty(*game, *flags, env=ear.env) as tty:
        assert ear.wait_for_sound()
        ear.listen(lambda: tty.press(" "))
        return ear.listen(lambda: tty.press("1"))


def onsets(samples):
    """The blocks in which a sound is struck: each is a leap in level."""
    whole = samples[: len(samples) // BLOCK * BLOCK]
    levels = np.abs(whole).max(axis=1).reshape(-1, BLOCK).max(axis=1)
    found = []
    for at, level in enumerate(levels):
        is_leap = level > 1500 and level > 1.7 * levels[max(at - 4, 0) : max(at - 1, 0)].max(
            initial=0
        )
        if is_leap and (not found or at - found[-1] > 12):
            found.append(at)
    return found


def moves_in(samples):
    """The onsets of each move's taps. A longer gap than that between groups ends a move."""
    moves = []
    for at in onsets(samples):
        if not moves or (at - moves[-1][-1]) * BLOCK / RATE > 0.37:
            moves.append([])
        moves[-1].append(at)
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
    tapped = [[samples[at * BLOCK : (at + 12) * BLOCK] for at in move] for move in moves]
    assert [side(taps) for taps in tapped] == ["left", "middle", "left", "right"]
    for move, taps in zip(moves, tapped, strict=True):
        assert all(pitch(first) < pitch(then) for first, then in pairwise(taps))
        beats = np.diff(move) * BLOCK / RATE / 0.14
        assert tuple(beats.round()) == BEATS[len(move)]
        *on_the_way, landing = (np.linalg.norm(tap) for tap in taps)
        assert all(landing > 1.25 * tap for tap in on_the_way)
    assert np.abs(samples).max() < 0.9 * 32767


@needs_ear
@pytest.mark.soak
def test_mono_and_the_sound_volume_are_obeyed(ear):
    usual = heard_round(ear, (2, 5, 3, 4), "--sounds")
    settings = ["set mono on", "set sound-volume 35"]
    soft = heard_round(ear, (2, 5, 3, 4), "--sounds", settings=settings)
    assert np.abs(soft[:, 0] - soft[:, 1]).max() <= 2
    assert np.linalg.norm(soft) == pytest.approx(np.linalg.norm(usual) / 2, rel=0.05)


def parted(samples):
    """The voice and the sounds apart, where the sounds come from the column left of the middle.

    The voice is alike in both ears, so their difference holds the sounds alone.
    """
    angle = (1 - 0.9 / 7) * np.pi / 4
    left, right = samples.T
    sounds = (left - right) / (np.cos(angle) - np.sin(angle)) * np.cos(angle)
    return left - sounds, sounds


def decibels(samples):
    """The level of the loudest twentieth of a second."""
    window = RATE // 20
    energy = np.cumsum(samples**2)
    return 10 * np.log10((energy[window:] - energy[:-window]).max() / window + 1)


@needs_ear
@pytest.mark.soak
def test_each_sound_is_heard_with_its_own_sentence_and_below_it(ear, start):
    # Red walks 3 up that column into danger, and yellow follows with 4 and captures.
    tty = start("--speech", "--sounds", *IN_ONE_COLUMN, rate=200)
    ear.listen(lambda: tty.press(" "), quiet=1.5)
    samples = ear.listen(lambda: tty.press("1"), quiet=1.5)
    voice, sounds = parted(samples)
    struck = [at * BLOCK for at in onsets(sounds[:, None] * 2)]
    *_, landing, blow = next(
        struck[at : at + 5]
        for at in range(3, len(struck))
        if struck[at] - struck[at - 1] > RATE // 2
    )

    def words_after(at):
        return np.flatnonzero(np.abs(voice[at:]) > 300)[0] / RATE

    first_words, taps = slice(0, RATE // 2), slice(0, struck[2] - BLOCK)
    own_landing = slice(struck[2], struck[2] + RATE // 10)
    spoken = blow + round(words_after(blow) * RATE)
    rest = slice(spoken + RATE // 20, spoken + RATE // 2)
    figures = {
        "taps to words": words_after(struck[0]),
        "landing to blow": (blow - landing) / RATE,
        "blow to words": words_after(blow),
        "taps below words": decibels(voice[first_words]) - decibels(sounds[taps]),
        "landing below words": decibels(voice[first_words]) - decibels(sounds[own_landing]),
        "blow below words": decibels(voice[rest]) - decibels(sounds[blow : blow + RATE // 5]),
        "its rest below words": decibels(voice[rest]) - decibels(sounds[rest]),
        "peak": np.abs(samples).max() / 32767,
    }
    print({name: round(float(figure), 3) for name, figure in figures.items()})
    # A busy machine leaves gaps in the recording, so a time can only come out too long.
    assert figures["taps to words"] < 0.3 and 0.12 < figures["landing to blow"] < 0.45
    assert 0.18 < figures["blow to words"] < 0.55
    for name in ("taps", "landing", "its rest"):
        assert 6 < figures[f"{name} below words"] < 15, name
    assert figures["blow below words"] < 9
    assert figures["peak"] < 0.95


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
