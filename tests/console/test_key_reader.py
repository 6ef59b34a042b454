"""What the key reader hands to a front end, from a real pseudo-terminal."""

import json
import re
import sys
import time

import pytest
from prompt_toolkit.key_binding import KeyPress

from ludo_access.console import keyboard
from ludo_access.console.keyboard import CURSOR_POSITION, MOUSE, PASTE, Keyboard
from tests.support.program import posix_only
from tests.support.terminal import DOWN, Tty

FRONT_END = """
import json, sys
from ludo_access.console.intent import Intent, Role
from ludo_access.console.keyboard import Keyboard

def role_of(name):
    if name in ("down", "c-c"):
        return Role.STEPS
    return Role.TYPES if name.isalpha() else Role.ACTS

keyboard, keys = Keyboard(), []
intent = Intent(keyboard, role_of, guard=lambda: float(sys.argv[1]))
with keyboard.listening():
    print("ready", flush=True)
    while (key := intent.next_key()[0]).name != "c-d":
        keys.append([key.name, key.data])
print(json.dumps(keys))
"""


def keys_from(*script, guard=0):
    """Send each text and wait each number of seconds. Returns the names and data that counted."""
    with Tty(guard, command=[sys.executable, "-c", FRONT_END], wait=False) as tty:
        tty.until("ready")
        for step in (*script, "\x04"):
            tty.send(step) if isinstance(step, str) else time.sleep(step)
        assert tty.ends() == 0
        return json.loads(re.search(r"\[.*\]", tty.output)[0])


def names_from(*script, guard=0):
    return [name for name, _ in keys_from(*script, guard=guard)]


@posix_only
@pytest.mark.parametrize(("key", "name"), [(" ", " "), (DOWN, "down")])
def test_the_guard_runs_from_the_press_that_counted(key, name):
    taps = (key, 0.35, key, 0.35, key, 0.5, key)
    assert names_from(*taps) == [name] * 4
    assert names_from(*taps, guard=1) == [name] * 2


@posix_only
def test_the_guard_is_for_each_key_by_itself():
    assert names_from(DOWN, 0.2, " ", 0.2, DOWN, guard=5) == ["down", " "]


@posix_only
def test_the_guard_spares_text_its_enter_and_control_c():
    names = names_from("roll\r", 0.3, "roll\r", 0.3, "\r", "\x03", 0.05, "\x03", guard=5)
    assert names == [*"roll", "c-m", *"roll", "c-m", "c-c", "c-c"]


@posix_only
def test_each_report_is_one_key_with_its_data_and_never_a_repeat():
    reports = [[MOUSE, "\x1b[<0;120;7M"]] * 2 + [[MOUSE, "\x1b[<0;120;7m"]]
    reports += [[CURSOR_POSITION, "\x1b[1;2R"]] * 2
    together = "".join(data for _, data in reports)
    assert keys_from(together, 0.05, together, guard=5) == reports * 2


@posix_only
def test_a_report_does_not_cut_a_paste_in_two():
    assert keys_from("score\r\x1b[3;4R2\r") == [
        [PASTE, "score\r2\r"],
        [CURSOR_POSITION, "\x1b[3;4R"],
    ]


def test_the_halves_that_windows_sends_are_joined(monkeypatch):
    """No POSIX terminal sends halves, so these are the presses of prompt_toolkit on Windows."""
    monkeypatch.setattr(keyboard, "create_input", lambda: type("Source", (), {"closed": False}))
    reader = Keyboard()
    for press in KeyPress("\ud842"), KeyPress("\udfb7"), KeyPress("田"):
        reader._pass_on([press])
    assert [reader.take().name, reader.take().name] == ["𠮷", "田"]
    reader._pass_on([KeyPress(keyboard.Keys.BracketedPaste, "\ud842\udfb7\udcff")])
    assert reader.take().data == "𠮷\udcff"
