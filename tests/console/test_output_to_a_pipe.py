"""Keys on a terminal, and the output in a pipe, as in ludo | cat."""

import re
import shlex
import time

import pytest

from tests.storage.files import launched
from tests.support import wording
from tests.support.board import F3
from tests.support.program import LUDO, posix_only
from tests.support.terminal import BACKSPACE, Tty


@posix_only
@pytest.mark.parametrize(
    ("flags", "remembered", "keys"),
    [
        (["--view", "board"], [], []),
        ([], ["set view board"], []),
        ([], [], [F3]),
        ([], [], [f"sx{BACKSPACE}core\r"]),
        ([], ["set color on"], []),
    ],
    ids=["flag", "remembered view", "F3", "correction", "color"],
)
def test_a_pipe_gets_plain_text(flags, remembered, keys):
    launched("--seed", "1", typed=remembered)
    with Tty(command=["sh", "-c", f"{shlex.join([*LUDO, *flags])} | cat"], wait=False) as tty:
        tty.until(r"\x1b|: \Z")
        for key in [*keys, " "]:
            assert "\x1b" not in tty.written
            start = len(tty.output)
            time.sleep(0.3)  # Two separate presses.
            tty.send(key)
            tty.until(r"\x1b|\n[^\n]*: \Z", start)
        tty.send("\x03")
        assert tty.ends() == 0
        assert not re.search("\x1b|R1", tty.written) and wording.YOU_ROLL.is_in(tty.written)
