"""Windows CPython in Wine's console. Run by .ci/windows, not by a plain pytest."""

import subprocess
import time

import pytest

from ludo_access import Position
from ludo_access.storage.paths import data_file
from ludo_access.storage.watching import Watcher
from tests.support.board import Board
from tests.support.program import EXAMPLE, WINDOWS_LUDO, eventually, whole_game
from tests.support.terminal import Tty

SHOWN = {
    "es": ["Tira:", "Elige ficha:", "en la 21:", "Llegas a la 21", "Hasta pronto."],
    "en": ["Roll:", "Which piece:", "safe at 21:", "You reach 21", "Goodbye."],
    "ja": ["あなたの番：", "どのコマ：", "21マス目へ：", "21マス目に進み", "また遊びましょう"],
}


def test_space_tab_and_enter(language):
    flags = ("--position", EXAMPLE, "--dice", "3", "--lang", language)
    with Tty(*flags, command=WINDOWS_LUDO, wait=False) as tty:

        def shown():  # Wine paints its console with cursor moves, so read the screen.
            return "".join("".join(tty.screen().display).split())

        for keys, text in zip(["", " ", "\t", "\r", "quit\r"], SHOWN[language], strict=True):
            wanted = text.replace(" ", "")
            assert not keys or wanted not in shown()
            tty.send(keys)
            assert eventually(lambda w=wanted: w in shown(), 120), tty.screen().display
        assert tty.ends() == 0


@pytest.mark.parametrize(("locale", "ending"), [("en_US", " win"), ("ja_JP", "が勝ちました。")])
def test_a_whole_piped_game_in_the_systems_language(locale, ending, tmp_path, monkeypatch):
    name = f"{locale}.UTF-8"
    subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", tmp_path / name], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", name)
    monkeypatch.delenv("LANGUAGE")
    # Wine has set the Windows locale by now. A real Windows has none of these variables.
    script = (
        "import os, sys; [os.environ.pop(name, 0) for name in ('LC_ALL', 'LANG')];"
        "from ludo_access.cli import main; sys.exit(main())"
    )
    assert ending in whole_game("--level", "expert", command=[WINDOWS_LUDO[0], "-c", script])


def test_the_menu_works_with_tab_and_space():
    with Tty("--position", EXAMPLE, "--dice", "3", command=WINDOWS_LUDO, wait=False) as tty:
        steps = [("", "Roll:"), ("\t", "Roll the die:"), ("\t", "Tutorial:"), ("\t", "Questions:")]
        steps += [
            (" ", "Questions, list:"),
            ("\t", "Board:"),
            (" ", "your piece 1 at 18"),
            ("\t", "Roll the die:"),
            (" ", "You roll 3."),
        ]
        for key, text in steps:
            before = "".join("".join(tty.screen().display).split()).count(text.replace(" ", ""))
            time.sleep(0.3)
            tty.send(key)
            assert eventually(
                lambda b=before * bool(key), t=text: (
                    "".join("".join(tty.screen().display).split()).count(t.replace(" ", "")) > b
                ),
                60,
            ), tty.screen().display


def shows(tty, text, seconds=60):
    wanted = text.replace(" ", "")
    return eventually(lambda: wanted in "".join("".join(tty.screen().display).split()), seconds)


def test_a_paste_of_two_lines_moves_nothing_and_one_line_works():
    with Tty("--position", EXAMPLE, "--dice", "3", command=WINDOWS_LUDO, wait=False) as tty:
        steps = [("", "Roll:"), (" ", "Which piece:"), ("score\r2\r", "several lines")]
        for keys, text in [*steps, ("position\r", EXAMPLE)]:
            tty.send(keys)
            assert shows(tty, text), tty.screen().display
        assert "2004" not in tty.written


def test_the_board_view():
    flags = ("--view", "board", "--position", EXAMPLE, "--dice", "3")
    with Board(*flags, command=WINDOWS_LUDO, size=(80, 24)) as board:
        assert eventually(lambda: "Roll:" in board.text, 120), board.text
        board.stands_at(Position.parse(EXAMPLE))
        board.send(" ")
        board.shows("Which piece:")
        board.send("2")
        board.shows("1/4")
        board.stands_at(Watcher(data_file()).latest().position)
        board.send("quit\r")
        assert board.ends() == 0


def test_keys_are_timed_finely_and_come_whole():
    script = (
        "from ludo_access.console.keyboard import Keyboard; import time\n"
        "keyboard = Keyboard()\n"
        "for _ in range(20): keyboard.wake('<tick>'); sum(range(1000))\n"
        "times = {keyboard.take().at for _ in range(20)}\n"
        "with keyboard.listening():\n"
        "    print('ready'); print(len(times), 'times', ascii(keyboard.take().name)); time.sleep(1)"
    )
    with Tty(command=[WINDOWS_LUDO[0], "-c", script], env={"LC_ALL": "C.UTF-8"}, wait=False) as tty:
        assert shows(tty, "ready")
        tty.send("𠮷")
        assert shows(tty, ascii("𠮷"), 10), tty.screen().display
        assert shows(tty, "20 times", 1), tty.screen().display
