"""Bursts of text on a scripted clock. Then keys and pastes on a real pseudo-terminal."""

import sys
import time

import pytest
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from ludo_access.console.keyboard import CURSOR_POSITION, ENTER, GONE, PASTE, Keyboard
from tests.console.scripted_keys import ScriptedClock, held
from tests.support import wording
from tests.support.program import EXAMPLE, LUDO, posix_only
from tests.support.terminal import BRACKETS_OFF, BRACKETS_ON, DOWN, Tty

RACE = ("--position", "red=1 yellow=1 turn=red", "--dice", "1," * 60)
needs_true_sleeps = pytest.mark.skipif(
    sys.platform != "linux", reason="needs a pseudo-terminal, and sleeps that are true to 20 ms"
)


def keys_from(*script):
    keyboard, keys = ScriptedClock(*script).keyboard, []
    while (key := keyboard.take()).name != GONE:
        keys.append((key.name, key.data))
    return keys


def names_from(*script):
    return [name for name, _ in keys_from(*script)]


@pytest.mark.parametrize(
    "script",
    [
        ["score\r2\r"],
        ["\t2\r\r 1"],
        ["s", 0.004, "core\r2"],
        ["score\r", 0.019, "2\r"],
        ["score\r2\r", 0.09, "score\r", 0.09, "2\r"],
    ],
    ids=repr,
)
def test_several_lines_in_one_burst_are_a_paste(script):
    text = "".join(step for step in script if isinstance(step, str))
    assert keys_from(*script) == [(PASTE, text)]


def test_a_pause_ends_a_burst():
    assert names_from("ab\r", 0.021, "2\r") == ["a", "b", ENTER, "2", ENTER]
    assert names_from("a", 0.006, "b\r2") == ["a", PASTE]
    assert names_from("a\rb\r", 0.11, "2") == [PASTE, "2"]


def test_a_line_that_ends_in_a_return_and_a_line_feed_has_one_enter():
    assert names_from("ab\r", 0.01, "\n") == ["a", "b", ENTER]


def test_a_report_does_not_cut_a_paste_in_two():
    assert keys_from("score\r\x1b[3;4R2\r") == [
        (PASTE, "score\r2\r"),
        (CURSOR_POSITION, "\x1b[3;4R"),
    ]


def test_the_halves_that_windows_sends_are_joined():
    """No POSIX terminal sends halves, so these are the presses of prompt_toolkit on Windows."""
    keyboard = Keyboard(DummyInput())
    for press in KeyPress("\ud842"), KeyPress("\udfb7"), KeyPress("田"):
        keyboard.receive([press])
    assert [keyboard.take().name, keyboard.take().name] == ["𠮷", "田"]
    keyboard.receive([KeyPress(Keys.BracketedPaste, "\ud842\udfb7\udcff")])
    assert keyboard.take().data == "𠮷\udcff"


@needs_true_sleeps
def test_a_really_held_space_rolls_once():
    with Tty(*RACE) as tty:
        assert wording.YOU_ROLL.count_in(tty.strike(" ", held("Windows")[:16])) == 1


@needs_true_sleeps
def test_a_really_held_down_key_steps_twice():
    with Tty(*RACE) as tty:
        assert tty.strike(DOWN, held("X11")[:12]).count("\n") == 2


@needs_true_sleeps
def test_real_taps_count_but_not_a_doubled_one():
    with Tty(*RACE) as tty:
        assert wording.YOU_ROLL.count_in(tty.strike(" ", [0.06, 0.3, 0.3])) == 3


@pytest.fixture(params=["xterm", "dumb"])
def choosing(request):
    with Tty("--position", EXAMPLE, "--dice", "3,2,1,1", env={"TERM": request.param}) as tty:
        tty.press(" ")
        assert tty.brackets_pastes == (request.param == "xterm")
        yield tty


@posix_only
@pytest.mark.parametrize(
    "text",
    ["score\n2\n", "score\n2", "2\nscore\n", "\t2\n\n 1", "score\n2\n" * 2000],
    ids=lambda text: repr(text[:20]),
)
def test_several_lines_move_nothing(choosing, text):
    assert wording.SEVERAL_LINES.is_in(choosing.paste(text))
    assert EXAMPLE in choosing.press("position\r")
    assert wording.SEVERAL_LINES.count_in(choosing.output) == 1


@posix_only
def test_one_line_with_its_enter_works(choosing):
    assert wording.YOU_LEAD.is_in(choosing.paste("score\n"))
    assert wording.REACHES_GOAL(goals="1 out of 4").is_in(choosing.paste("move 2\n"))


@posix_only
def test_a_return_and_a_line_feed_are_one_enter(choosing):
    choosing.press("score\r\n")
    time.sleep(0.2)
    assert wording.YOU_LEAD.count_in(choosing.output) == 1


@posix_only
def test_keys_sent_together_are_no_paste(choosing):
    choosing.send(f"\t\r{DOWN}\r")
    choosing.until(f"(?s){wording.YOU_REACH(to=21).pattern}.*{wording.YOU_ROLL.pattern}")


@posix_only
def test_brackets_are_off_while_suspended():
    script = (
        "from ludo_access.console.keyboard import Keyboard\n"
        "keyboard = Keyboard()\n"
        "with keyboard.listening(), keyboard.suspended(): print(end='shell', flush=True)"
    )
    with Tty(command=[sys.executable, "-c", script], wait=False) as tty:
        assert tty.ends() == 0
        assert tty.written == f"{BRACKETS_ON}{BRACKETS_OFF}shell{BRACKETS_ON}{BRACKETS_OFF}"


@posix_only
def test_output_that_goes_to_a_pipe_has_no_request():
    with Tty(command=["sh", "-c", '"$@" | cat', "sh", *LUDO]) as tty:
        assert "\x1b" not in tty.written


@posix_only
def test_a_chord_that_slips_from_a_screen_reader_does_nothing(choosing):
    with_alt = [f"\x1b{key}" for key in (" ", "2", "a", "?", "\r", "\x04", DOWN)]
    others = ["\x1b[1;3B", "\x1b[5;3~", "\x1b[1;5B", "\x1b[1;3P", "\x1b[27;5;13~", "\x00"]
    before = choosing.output
    for chord in with_alt + others:
        choosing.send(chord)
        time.sleep(0.05)
    assert choosing.output == before and EXAMPLE in choosing.press("position\r")
