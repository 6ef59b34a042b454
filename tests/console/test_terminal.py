import re
import shlex
import signal
import time
from random import Random

import pytest

from ludo_access.language import tr
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support import wording
from tests.support.noise import random_command
from tests.support.program import (
    EXAMPLE,
    LUDO,
    LUDO_WITH_FIXED_DICE,
    ROOT,
    answer_to,
    eventually,
    needs,
    posix_only,
    said,
    stats,
)
from tests.support.terminal import (
    BACKSPACE,
    ESCAPE,
    F1,
    HOME,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    SHIFT_TAB,
    UP,
    Tty,
)

pytestmark = posix_only
FIRST_GOAL = wording.REACHES_GOAL(piece="Piece 2", goals="1 out of 4")
PROMPT = "Roll: "


@pytest.fixture
def tty():
    with Tty("--position", EXAMPLE, "--dice", "3,2,4,1") as terminal:
        yield terminal


@pytest.fixture
def choosing(tty):
    tty.press(" ")
    return tty


def test_space_tab_and_enter_write_plain_text_downward(tty):
    first = wording.OPTION_LANDS_SAFE(piece="Piece 1", to=21).text.rstrip(".")
    second = wording.OPTION_REACHES_GOAL(piece="Piece 2").text.rstrip(".")
    assert tty.press(" ").endswith(f"{wording.HOW_TO_CHOOSE.text}\nWhich piece: ")
    assert tty.press("\t") == f"\n{first}: "
    assert tty.press("\t") == f"\n{second}: "
    assert tty.press(SHIFT_TAB) == f"\n{first}: "
    assert tty.press("\r").startswith(f"\n{wording.YOU_REACH(to=21).text}\n")
    assert "\x1b" not in tty.output and "\r" not in tty.output.replace("\r\n", "")


@pytest.mark.parametrize(("space", "digit"), [(" ", "2"), ("\u3000", "２")])
def test_a_digit_moves_at_once_and_enter_repeats(tty, space, digit):
    assert wording.YOU_ROLL(roll=3).is_in(tty.press(space))
    assert wording.YOU_ROLL(roll=3).is_in(tty.press(space))
    played = tty.press(digit)
    assert played.startswith(f"{digit}\n{FIRST_GOAL.text}")
    assert tty.press("\r") == played[1:]


def test_paging_through_past_play(tty):
    tty.press(" "), tty.press("2")
    assert tty.press(PAGE_UP).startswith(f"\n1 back: {FIRST_GOAL.text}")
    assert tty.press(PAGE_UP).startswith(f"\n2 back: {wording.YOU_ROLL(roll=3).text}")
    assert re.match(f"\n3 back: {wording.YOU_FACE_COMPUTERS.pattern}", tty.press(PAGE_UP))
    assert wording.NOTHING_EARLIER.is_in(tty.press(PAGE_UP))
    assert tty.press(PAGE_DOWN).startswith("\n2 back:")


def test_help_keys(tty):
    assert tty.press("?")[1:] == tty.press(F1)


def test_answers_to_new_take_enter(tty):
    tty.press(" "), tty.press("new\r")
    assert tty.press(f"3{BACKSPACE}2\r").endswith("Humans, from 1 to 2: ")


def test_reminders_fade_and_help_brings_them_back():
    with Tty("--position", "red=1,2 yellow=yard,yard turn=red", "--dice", "2," * 20) as tty:

        def reminded():
            return wording.HOW_TO_CHOOSE.is_in(tty.press(" ") + tty.press("2"))

        assert [reminded(), reminded(), reminded()] == [True, True, False]
        tty.press("?")
        assert reminded()


@pytest.mark.parametrize("key", ["\x03", "\x04", "quit\r"])
def test_leaving_saves_and_restores_the_terminal(tty, key):
    import termios

    tty.press(" ")
    tty.send(key)
    assert tty.ends() == 0
    assert tty.output.endswith(f"\r\n{wording.SAVED_GOODBYE.text}\r\n")
    assert termios.tcgetattr(tty.master)[3] & termios.ECHO
    assert not tty.brackets_pastes
    assert wording.YOU_ROLL(roll=3).is_in(said())


@pytest.mark.parametrize("how", ["hang up", "terminate"])
def test_a_closed_terminal_loses_nothing(tty, how):
    tty.press(" ")
    tty.hang_up() if how == "hang up" else tty.process.send_signal(signal.SIGTERM)
    tty.process.wait(20)
    assert wording.YOU_ROLL(roll=3).is_in(said())


def test_a_whole_game_by_keys_ends_at_a_prompt_that_space_does_not_dismiss(language):
    with Tty("--quick", "--seed", "4", "--lang", language) as tty:
        told = tty.opening
        while tr("Game over. Down for menu:") not in told:
            told = tty.press(answer_to(told).replace("roll", " "))
        assert tty.press(" ").splitlines()[-1] == told.splitlines()[-1]
    assert stats()["house_rules"]["played"] == 1


@pytest.mark.soak
def test_ten_thousand_random_keys_and_commands(language):
    rng = Random(language)
    keys = [
        " ",
        "\t",
        SHIFT_TAB,
        "\r",
        ESCAPE + "x",
        UP,
        LEFT,
        HOME,
        PAGE_UP,
        PAGE_DOWN,
        F1,
        BACKSPACE,
    ]
    keys += [  # Not Control Z: while it suspends, the terminal itself obeys the keys that follow.
        *"1234?\x01\x05\x0b\x0c\x0e\x10\x12\x13\x15\x17\x19\x1c\x1f\x00",
        "\x1b[3~",
        "\x1b[99~",
    ]
    with Tty("--lang", language, command=LUDO_WITH_FIXED_DICE) as tty:
        since_command = []
        for _ in range(10_000):
            key = rng.choice(keys)
            nears_quit = key in (SHIFT_TAB, UP) and {SHIFT_TAB, UP} & {*since_command}
            if nears_quit or rng.random() < 0.5:
                key = "\x05\x15" + random_command(rng, language).replace("q", "") + "\r"
                since_command.clear()
            since_command.append(key)
            tty.send(key)
        tty.send("\x05\x15cancel\r\x05\x15endofit\r")
        assert eventually(lambda: tty.output[-400:].count("endofit") == 2, 240), tty.output[-2000:]
        tty.send("\x03")
        assert tty.ends() == 0
    database = Database(data_file())
    stored = [games.load(database, number).game for number in games.recent_numbers(database, 1000)]
    assert sum(len(game.plays) for game in stored) > 500
    assert all(face == g.dice.roll(n) for g in stored for n, (_, face) in enumerate(g.rolls))


def test_control_c_ends_a_wait_and_loses_nothing(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import time, ludo_access.game.game as game\n"
        "game.choose_move = lambda *_: print('thinking', flush=True) or time.sleep(600)"
    )
    start = "red=1,56 yellow=1,2 turn=red"
    with Tty("--position", start, "--dice", "1,1", env={"PYTHONPATH": f"{tmp_path}:{ROOT}"}) as tty:
        tty.send(" ")
        tty.until("thinking")
        tty.send("\x03")
        assert tty.ends() == 0 and wording.GOODBYE.ends(tty.output)
    assert start in said(typed=["position"])


@needs("bash")
def test_control_z_suspends_and_fg_resumes():
    with Tty(command=["bash", "--norc", "-i"], env={"PS1": "\nshell: "}) as tty:
        tty.send(shlex.join([*LUDO, "--position", EXAMPLE, "--dice", "3"]) + "\r")
        tty.until(PROMPT)
        tty.send("\x1a")
        tty.until("(?s)Stopped.*shell: ")
        start = len(tty.output)
        tty.send("fg\r")
        tty.until(PROMPT, start)
        assert wording.YOU_ROLL(roll=3).is_in(tty.press(" "))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT"])
def test_every_signal_that_ends_the_game_restores_the_terminal(tty, name):
    import termios

    assert tty.brackets_pastes
    tty.process.send_signal(getattr(signal, name))
    tty.ends()
    wanted = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(tty.master)[3] & wanted == wanted
    assert not tty.brackets_pastes


@pytest.mark.parametrize("key", ["٢", "२", "\x1bOr", "é", "\t|\t|\x1bOM"])
def test_other_ways_to_press_two(choosing, key):
    assert FIRST_GOAL.is_in([choosing.press(each) for each in key.split("|")][-1])


def test_no_control_key_types_anything(choosing):
    unbound = "\x00\x07\x0c\x0f\x11\x12\x13\x16\x18\x19\x1c\x1f\x1b[99~\x1bOS\x1b[2~\x1b[1;7A"
    assert choosing.press(f"sc{unbound}ore\r").startswith(
        f"score\n{wording.YOU_LEAD(count=23).text}"
    )


def test_escape_clears_the_line(choosing):
    choosing.send(f"junk{ESCAPE}")
    choosing.until(r"junk.*\x1b\[K")
    assert wording.YOU_LEAD.is_in(choosing.press("score\r"))


def test_space_rolls_again_after_a_stray_letter():
    with Tty("--position", EXAMPLE, "--dice", "3") as tty:
        for key in "x", " ":
            tty.send(key)
            time.sleep(0.3)
        assert wording.YOU_ROLL(roll=3).is_in(tty.press(" "))
