"""Real screen readers hear a stretch of play on a screen that is already full."""

import os
import re
import shlex
import sys
import time

import pytest

from tests.support import orca
from tests.support.program import EXAMPLE, LUDO, answer_to, eventually, needs
from tests.support.terminal import DOWN, Tty
from tests.support.walk import Walker
from tests.whole.test_friends_windows import CODE, Side

needs_orca = needs(
    "orca", "xvfb-run", "xdotool", "xfce4-terminal", "openbox", "dbus-run-session", "script"
)
GAME = [*LUDO, "--position", EXAMPLE, "--dice", "6,4,2", "--seed", "1"]
# The key for Orca's desktop, the key for a terminal, and something that it must bring.
STEPS = [
    ("space", " ", "Piece 3 enters."),
    ("Tab", "\t", "Piece 1 lands in danger at 24:"),
    ("Tab", "\t", "Piece 3 enters:"),
    ("Return", "\r", "Piece 3 is in play."),
    ("space", " ", "You roll 4."),
    ("1", "1", "You capture yellow"),
    ("question", "?", "For more, type help"),
    ("type:zz", "zz", ""),
    ("Return", "\r", "zz is not a command."),
]


def assert_whole_once_and_in_order(written, speech):
    """Returns the prompt, which a reader may say twice."""
    *lines, prompt = (line.strip() for line in written.splitlines() if len(line) > 2)
    heard, at = " ".join(" ".join(speech).split()), 0
    for line in lines:
        assert heard.count(line) == " ".join([*lines, prompt]).count(line), (line, speech)
        at = heard.index(line, at) + len(line)
    assert prompt in heard[at:], (prompt, speech)
    return prompt


@needs_orca
@pytest.mark.soak
def test_orca():
    opening, *steps = orca.listen(GAME, [key for key, _, _ in STEPS])
    for step, expected in zip(
        [opening, *steps], ["You are red", *(s[2] for s in STEPS)], strict=True
    ):
        assert "\x1b" not in step["raw"]
        if expected:
            assert expected in step["raw"]
            prompt = assert_whole_once_and_in_order(step["raw"], step["speech"])
            assert step["braille_visible"].startswith(prompt), step


@needs_orca
@pytest.mark.soak
def test_orca_reads_the_whole_walk_through_the_menu(tmp_path):
    """The keys are found on a plain terminal first, so both games must have the same dice."""
    script = (
        "import os, random; os.urandom = random.Random(0).randbytes\n"
        "from ludo_access.cli import main; main()"
    )
    command, keys = [sys.executable, "-c", script], []
    with Tty(command=command, env={"LUDO_ACCESS_HOME": str(tmp_path / "rehearsal")}) as tty:
        Walker(lambda key: keys.append(key) or tty.press(key), DOWN, "\r").whole_walk()
    steps = orca.listen(command, ["Down" if key == DOWN else "Return" for key in keys], quiet=0.6)
    assert "".join(step["raw"] for step in steps).split() == tty.output.split()
    for step in steps:
        assert_whole_once_and_in_order(step["raw"], step["speech"])


@needs_orca
@pytest.mark.soak
@pytest.mark.usefixtures("relay")
def test_orca_reads_a_game_with_a_friend(tmp_path):
    """Nobody can pick the dice, so each key depends on what has been written."""
    env = os.environ | {"LUDO_ACCESS_HOME": str(tmp_path / "friend")}

    def play(written):
        def is_my_turn():
            return not written().endswith("Ben's turn: ")

        with Side("join", CODE.search(written())[1], "--names", "Ben", env=env) as ben:
            assert eventually(lambda: "Ben is here." in written(), 60), ben.told
            yield ""
            for remark in ("Good luck, Ann!", "That was close."):
                while is_my_turn():
                    yield answer_to(written()).replace("roll", "space")
                ben.ask(f"say {remark}")
                assert eventually(lambda r=remark: ben.is_asked and r in written()), ben.told
                yield ""
                while not is_my_turn():
                    ben.ask(answer_to(ben.told))
                    assert eventually(lambda: ben.is_asked or is_my_turn()), ben.told
                    yield ""

    command = [*LUDO, "invite", "--quick", "--names", "Ann"]
    steps = orca.listen(command, play, opening=CODE.pattern)
    news = "".join(step["raw"] for step in steps[1:] if not step["keys"])
    assert CODE.search(steps[0]["raw"])
    assert re.search(r"(?s)Ben is here.*Ben says: Good luck, Ann!.*Ben says: That was close", news)
    assert len(re.findall(r"Ben (?!is here|says)", news)) >= 2
    for step in steps:
        if step["raw"]:
            # Orca may say a prompt again as the news leaves it behind.
            raw = re.sub(r"(?m)^.*: \r\n", "", step["raw"])
            prompt = assert_whole_once_and_in_order(raw, step["speech"])
            assert step["braille_visible"].startswith(prompt), step
        else:
            assert not step["speech"]


@needs("yasr")
def test_yasr(tmp_path):
    log, recorder, launcher = (tmp_path / name for name in ("log", "recorder", "launcher"))
    recorder.write_text(f"#!/bin/sh\nexec cat >{log}\n")
    launcher.write_text(f"#!/bin/sh\nseq 60\nexec {shlex.join(GAME)}\n")
    recorder.chmod(0o755), launcher.chmod(0o755)
    options = f"synthesizer=emacspeak server\nsynthesizer port=|{recorder}\ncursor tracking=full"
    (tmp_path / ".yasr.conf").write_text(f"[options]\n{options}\nkey echo=off\n")

    def speech():
        return re.findall(r"q \{(.*)\}", log.read_text())

    with Tty(command=["yasr", launcher], env={"HOME": str(tmp_path)}) as tty:
        assert eventually(lambda: "Roll: " in speech())
        for _, key, expected in STEPS:
            if not expected:
                tty.send(key)
                time.sleep(0.5)
                continue
            before, written = len(speech()), tty.press(key)
            assert expected in written
            assert eventually(lambda b=before: speech()[b:] and speech()[-1].endswith(": "))
            assert_whole_once_and_in_order(written, speech()[before:])
        tty.send("quit\r")  # yasr leaks its terminal to the game, which so never sees a hang-up.
        tty.ends()
