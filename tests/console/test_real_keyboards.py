"""Keys held, doubled and dictated, at the timings of real keyboards."""

import time

import pytest

from tests.support.program import EXAMPLE, posix_only
from tests.support.terminal import DOWN, ESCAPE, Tty

pytestmark = posix_only
RACE = ("--position", "red=1 yellow=1 turn=red", "--dice", "1," * 60)
# Seconds before the first repeat, and between repeats.
HELD = {"Windows": (0.5, 0.033), "macOS": (0.5, 0.083), "X11": (0.66, 0.04)}
HELD |= {"fastest": (0.25, 0.03), "slowest": (1.0, 0.1)}


def held(system):
    delay, interval = HELD[system]
    return [delay] + [interval] * int((2 - delay) / interval)


@pytest.fixture
def choosing():
    with Tty("--position", EXAMPLE, "--dice", "3,2,1,1") as tty:
        tty.press(" ")
        yield tty


@pytest.mark.parametrize("system", HELD)
def test_a_held_space_rolls_once(system):
    with Tty(*RACE) as tty:
        assert tty.strike(" ", held(system)).count("You roll") == 1


@pytest.mark.parametrize(
    ("gaps", "rolls"), [([0.25] * 5, 6), ([0.06], 1), ([0] * 30, 1), ([0.06, 0.6, 0.06], 2)]
)
def test_deliberate_taps_all_count_and_a_doubled_one_counts_once(gaps, rolls):
    with Tty(*RACE) as tty:
        assert tty.strike(" ", gaps).count("You roll") == rolls


@pytest.mark.parametrize("system", HELD)
def test_a_held_down_key_steps_for_its_press_and_its_first_repeat_only(system):
    with Tty(*RACE) as tty:
        assert tty.strike(DOWN, held(system)).count("\n") == 2


@pytest.mark.parametrize(
    ("gaps", "steps"), [([0.15] * 3, 4), ([0.3, 0.05, 0.15, 0.15], 4), ([0.3] + [0.015] * 40, 2)]
)
def test_brisk_steps_count_but_no_doubled_or_repeated_one(gaps, steps):
    with Tty(*RACE) as tty:
        assert tty.strike(DOWN, gaps).count("\n") == steps


@pytest.mark.parametrize("gap", [0.05, 0.4])
def test_an_extra_digit_is_not_left_on_the_line(choosing, gap):
    assert ("Nothing to choose" in choosing.strike("2", [gap])) == (gap > 0.2)
    assert "You roll 1." in choosing.press(" ")


def test_a_held_digit_does_not_play_the_next_choice():
    start = ("--position", "red=1,2 yellow=yard,yard turn=red", "--dice", "2," * 40)
    with Tty(*start) as tty:
        tty.press("set autoroll on\r"), tty.press(" ")
        tty.strike("2", held("Windows"))
        assert "red=1,4 " in tty.press("position\r")


@pytest.mark.parametrize("key", ["٢", "२", "\x1bOr", "é", "\t|\t|\x1bOM"])
def test_other_ways_to_press_two(choosing, key):
    assert "first in the goal" in [choosing.press(each) for each in key.split("|")][-1]


@pytest.mark.parametrize(("burst", "rolls"), [(" Score.", 0), (" Roll.", 1), ("  roll", 1)])
def test_a_space_that_opens_dictated_text_does_not_roll(burst, rolls):
    with Tty(*RACE) as tty:
        tty.send(burst)
        time.sleep(0.2)
        tty.press("\r")
        assert tty.output.count("You roll") == rolls and "not a command" not in tty.output


def test_a_dictated_digit_moves_once(choosing):
    assert "first in the goal" in choosing.press("2.\r")
    assert "You roll 1." in choosing.press(" ")


def test_no_control_key_types_anything(choosing):
    unbound = "\x00\x07\x0c\x0f\x11\x12\x13\x16\x18\x19\x1c\x1f\x1b[99~\x1bOS\x1b[2~\x1b[1;7A"
    assert choosing.press(f"sc{unbound}ore\r").startswith("score\nYou lead")


def test_escape_clears_the_line(choosing):
    choosing.send(f"junk{ESCAPE}")
    time.sleep(0.1)
    assert "You lead" in choosing.press("score\r")
