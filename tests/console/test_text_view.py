import subprocess
import time

import pytest

from tests.support import wording
from tests.support.program import EXAMPLE, LUDO, eventually, needs, posix_only, said
from tests.support.terminal import BACKSPACE, HOME, Tty

pytestmark = posix_only
PROMPT = "Roll: "


@pytest.fixture
def tty():
    with Tty("--position", EXAMPLE, "--dice", "3,2,4,1") as terminal:
        yield terminal


def test_long_lines_break_between_sentences(tty):
    wide = tty.press("help new\r")
    tty.resize(300)
    assert tty.press("help new\r").split() == wide.split()
    assert [len(row) <= 80 and row.endswith(".") for row in wide.splitlines()[1:-1]] == [True] * 5
    assert len(tty.press("help new\r").splitlines()) == 3


def test_editing_a_wrapped_line_leaves_nothing_stale(tty):
    tty.send("x" * 150 + HOME + "ab" + "\x05" + BACKSPACE * 147 + "!")
    tty.until("!")
    screen = tty.screen()
    rows = [row.rstrip() for row in screen.display[screen.cursor.y :]]
    assert rows[0] == f"{PROMPT}abxxx!"
    assert not any(rows[1:])
    assert wording.HOW_TO_HEAR_SPEECH.begins(screen.display[screen.cursor.y - 1])


@needs("tmux")
@pytest.mark.parametrize("letter", ["x", "あ"])
def test_resizing_leaves_nothing_stale(tmp_path, letter):
    def tmux(*words):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", tmp_path / "tmux", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def shows(text):
        return eventually(
            lambda: tmux("capture-pane", "-pJ", "-S", "-").rstrip().endswith(text.rstrip())
        )

    tmux("new-session", "-d", "-x", "80", "-y", "24", *LUDO)
    try:
        assert shows(PROMPT)
        for width, added, erased, left in (("40", 100, 90, 10), ("100", 70, 75, 5)):
            tmux("send-keys", "-l", letter * added)
            assert shows(letter * (erased + left))
            tmux("resize-window", "-x", width, "-y", "24")
            time.sleep(0.5)
            tmux("send-keys", *["BSpace"] * erased)
            assert shows(f"{wording.HOW_TO_HEAR_SPEECH.text}\n{PROMPT}{letter * left}")
    finally:
        tmux("kill-server")


def test_color_is_optional_and_honors_no_color(tty):
    tty.press("set color on\r")
    assert f"\x1b[31m{wording.YOU_ROLL(roll=3).text}\x1b[0m" in tty.press(" ")
    assert "\x1b[33mY1\x1b[0m" in tty.press("draw\r")
    with Tty(env={"NO_COLOR": "1"}) as plain:
        assert wording.YOU_ROLL(roll=3).is_in(plain.opening) and "\x1b" not in plain.output
    assert "\x1b" not in said()
