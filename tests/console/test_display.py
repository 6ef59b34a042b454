"""Going between text and the board, in the real program."""

import re
import shlex
import time

import pytest

from tests.support import wording
from tests.support.board import ENTERS, F3, LEAVES
from tests.support.program import EXAMPLE, LUDO, needs, posix_only, said
from tests.support.terminal import Tty

pytestmark = posix_only
BRACKETED_PASTE = "2004"
# The modes that a terminal starts with: wrapping, and a cursor that is seen.
USUAL_MODES = {"7", "25"}


def modes_on(tty):
    """The terminal's private modes that are switched on, by number."""
    modes = set(USUAL_MODES)
    for number, switch in re.findall(r"\x1b\[\?(\d+)([hl])", tty.written):
        if switch == "h":
            modes.add(number)
        else:
            modes.discard(number)
    return modes


def line_settings(tty):
    import termios

    return termios.tcgetattr(tty.master)


def send_until(tty, keys, pattern):
    start = len(tty.output)
    tty.send(keys)
    tty.until(f"(?s){pattern}", start)


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_leaving_the_board_leaves_the_terminal_as_text_had_it(term):
    with Tty("--position", EXAMPLE, env={"TERM": term}) as tty:
        before = modes_on(tty), line_settings(tty)
        assert (BRACKETED_PASTE in before[0]) == (term == "xterm")
        send_until(tty, F3, re.escape(ENTERS) + ".*Roll:")
        assert (BRACKETED_PASTE in modes_on(tty)) == (term == "xterm")
        send_until(tty, "set view text\r", re.escape(LEAVES) + r".*Roll: \Z")
        assert (modes_on(tty), line_settings(tty)) == before
        assert wording.SEVERAL_LINES.is_in(tty.paste("roll\n2\n"))


@needs("dash")
@pytest.mark.parametrize("view", ["text", "board"])
def test_control_z_gives_every_mode_back_and_fg_sets_it_again(view):
    # Unlike bash, dash sets no modes of its own, which would hide the game's.
    with Tty(command=["dash", "-i"], env={"PS1": "\nshell: "}) as tty:
        drawn = re.escape(ENTERS) + r".*Roll:.*\x1b\[\?25h" if view == "board" else r"Roll: \Z"
        send_until(tty, shlex.join([*LUDO, "--position", EXAMPLE, "--view", view]) + "\r", drawn)
        in_play = modes_on(tty), line_settings(tty)
        assert BRACKETED_PASTE in in_play[0]
        send_until(tty, "\x1a", "Stopped.*shell: ")
        assert modes_on(tty) == USUAL_MODES and line_settings(tty) != in_play[1]
        send_until(tty, "fg\r", drawn)
        assert (modes_on(tty), line_settings(tty)) == in_play


def test_f3_says_the_way_back_first_and_is_not_remembered():
    with Tty() as tty:
        assert "F3" in tty.opening
        tty.send(F3)
        assert wording.BOARD_IS_UNREADABLE.is_in(tty.until(re.escape(ENTERS)).partition(ENTERS)[0])
        time.sleep(0.3)
        assert tty.press(F3).rpartition(LEAVES)[2].endswith("View: text.\nRoll: ")
        tty.send(F3)
    assert "View: text." in said(typed=["set view"])
    assert "\x1b" not in said("--view", "board", typed=["set view board", "roll"])
