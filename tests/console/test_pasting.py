"""Pasting as terminals do it: with brackets if the game asked for them, and else without."""

import signal
import sys
import time

import pytest

from tests.support.program import EXAMPLE, LUDO, posix_only
from tests.support.terminal import BRACKETS_OFF, BRACKETS_ON, DOWN, Tty

pytestmark = posix_only


@pytest.fixture(params=["xterm", "dumb"])
def choosing(request):
    with Tty("--position", EXAMPLE, "--dice", "3,2,1,1", env={"TERM": request.param}) as tty:
        tty.press(" ")
        assert tty.brackets_pastes == (request.param == "xterm")
        yield tty


@pytest.mark.parametrize(
    "text",
    ["score\n2\n", "score\n2", "2\nscore\n", "\t2\n\n 1", "score\n2\n" * 2000],
    ids=lambda text: repr(text[:20]),
)
def test_several_lines_move_nothing(choosing, text):
    assert "several lines" in choosing.paste(text)
    assert EXAMPLE in choosing.press("position\r")
    assert choosing.output.count("several lines") == 1


def test_one_line_with_its_enter_works(choosing):
    assert "You lead" in choosing.paste("score\n")
    assert "first in the goal" in choosing.paste("move 2\n")


def test_a_return_and_a_line_feed_are_one_enter(choosing):
    choosing.press("score\r\n")
    time.sleep(0.2)
    assert choosing.output.count("You lead") == 1


def test_keys_sent_together_are_no_paste(choosing):
    choosing.send(f"\t\r{DOWN}\r")
    choosing.until("(?s)Now at 21.*You roll")


@pytest.mark.parametrize("how", ["quit\r", "\x03", "\x04", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_brackets_are_off_after_every_exit(how):
    with Tty() as tty:
        assert tty.brackets_pastes
        if how.startswith("SIG"):
            tty.process.send_signal(getattr(signal, how))
        else:
            tty.send(how)
        tty.ends()
        assert not tty.brackets_pastes


def test_brackets_are_off_while_suspended():
    script = (
        "from ludo_access.console.keyboard import Keyboard\n"
        "keyboard = Keyboard()\n"
        "with keyboard.listening(), keyboard.suspended(): print(end='shell', flush=True)"
    )
    with Tty(command=[sys.executable, "-c", script], wait=False) as tty:
        assert tty.ends() == 0
        assert tty.written == f"{BRACKETS_ON}{BRACKETS_OFF}shell{BRACKETS_ON}{BRACKETS_OFF}"


def test_output_that_goes_to_a_pipe_has_no_request():
    with Tty(command=["sh", "-c", '"$@" | cat', "sh", *LUDO]) as tty:
        assert "\x1b" not in tty.written
