import os
import pkgutil
import re
import subprocess
import sys

import pytest

import ludo_access
from ludo_access import Position
from ludo_access.cli import main
from tests.support.program import (
    EXAMPLE,
    LUDO,
    Piped,
    positions_in,
    posix_only,
    quick_first,
    run,
    said,
    stats,
)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["--plyers", "2"], "Did you mean --players?"),
        (["analyse"], "Did you mean analyze?"),
        (["--players", "5"], "--players: 5 is not a choice here. Use a number from 2 to 4."),
        (["--players"], "--players needs a value."),
        (["--quick=1"], "--quick takes no value."),
        (["--players", "2", "--humans", "3"], "from 1 to 2"),
        (["--humans", "1", "--names", "A,B"], "more names than humans"),
        (["--names", "Al,AL"], "same name"),
        (["--level", "hard"], "Use easy, classic or expert."),
        (["--rules", "jokers"], "blockades"),
        (["--rules", "teams", "--players", "3"], "Teams need four players."),
        (["--rules", "teams,play-on"], "cannot go together"),
        (["simulate", "--levels", "easy,easy", "--rules", "teams"], "Teams need four players."),
        (["--dice", ","], "--dice takes up to"),
        (["--seats", "easy,expert"], "At least one seat needs a human"),
        (["--seats", "Ann"], "2, 3 or 4 seats"),
        (["--seats", "Ann,ANN"], "same name"),
        (["--seats", "Yellow,easy"], "Yellow is a color."),
        (["--seats", "you,easy"], "speaks of the player"),
        (["--seats", "\u200b\u2060,easy"], "can be seen"),
        (["--seats", "Ann,An\u2060n"], "only invisibly"),
        (["--seats", "me,easy", "--players", "3"], "one seat for each color"),
        (["--seats", "me,easy", "--level", "easy"], "does not go with --seats"),
        (["--dice", "6,7"], "from 1 to 6"),
        (["--seed", "x"], "whole number"),
        (["--lang", "fr"], "Use en, es or ja."),
        (["--position", "red=1 yellow=27 turn=red"], "shares an unsafe square"),
        (["--position", EXAMPLE, "--players", "4"], "disagrees with the position"),
        (["--position", "red=0 yellow=26 turn=red", "--rules", "no-safe-squares"], "unsafe square"),
        (["analyze"], "Give a position"),
        (["analyze", "red=\x1b[2J"], "is not a step"),
        (["stats", "--players", "2"], "does not go with ludo stats"),
        (["simulate", "--levels", "classic"], "2 to 4 levels"),
        (["simulate", "--levels", "easy,easy", "--games", "0"], "--games"),
        (["--lang", "ja", "--players", "5"], "2から4までの数"),
    ],
)
@pytest.mark.parametrize("is_launched", quick_first([False, True]))
def test_a_wrong_call_gets_one_plain_message(call, cause, is_launched, home, capsys):
    if is_launched:
        done = run(*call)
        status, out, error = done.returncode, done.stdout, done.stderr
    else:
        status, (out, error) = main(call), capsys.readouterr()
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert "\x1b" not in error
    assert not home.exists()


def test_flags_as_people_type_them():
    told = said(
        "--Players=２", "--rules", "Head-Start, easy-finish", "--pieces", " 1", typed=["position"]
    )
    assert positions_in(told) == ["red=0 yellow=0 turn=red rules=easy-finish,head-start"]


def test_lines_as_people_save_them():
    said()  # So that neither is the first run.
    clean = said("--position", EXAMPLE, "--dice", "3,2", typed=["roll", "2", "position"])
    messy = "\ufeffROLL \r\n\r\n\u3000\r\n\t２\r\n/position".encode()
    assert said("--position", EXAMPLE, "--dice", "3,2", typed=messy) == clean
    assert "\nWhich piece:\n" in clean


def test_bytes_that_are_not_text():
    told = said("--position", EXAMPLE, typed=b"\xff\xferoll\nro\x00ll\nposition\n")
    assert ("bytes that are not text" in told, "control character" in told) == (True, True)
    assert positions_in(told) == [EXAMPLE]


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_200_megabyte_line_is_refused_without_being_held():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

    told = said("--position", EXAMPLE, typed=b"r" * (200 << 20) + b"\nposition\n", preexec_fn=limit)
    assert told.count("too long") == 1
    assert positions_in(told) == [EXAMPLE]


def test_a_closed_pipe_ends_quietly_and_keeps_the_game():
    with Piped("--position", EXAMPLE, "--dice", "3", stderr=subprocess.PIPE) as game:
        game.process.stdout.close()
        print("roll", file=game.process.stdin, flush=True)
        assert game.process.wait(30) == 0
        assert game.process.stderr.read().startswith("The output was closed.")
    assert "You roll 3." in said()


def test_the_null_device_is_not_a_terminal():
    done = subprocess.run(
        LUDO, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=60
    )
    assert done.stdout.rstrip().endswith(b"Goodbye.")


@posix_only
def test_closed_standard_input():
    assert said(preexec_fn=lambda: os.close(0)).endswith("Goodbye.\n")


def test_the_first_run_alone_mentions_speech_and_the_tutorial():
    first, second = said(), said("--new")
    assert all(word in first and word not in second for word in ("set speech on", "ludo tutorial"))


def test_table_flags_are_not_remembered_but_new_is():
    said("--players", "3", "--level", "easy")
    assert positions_in(said("--new", typed=["position"])) == [str(Position.opening(4))]
    said(typed=["set level expert", "new 2 2 pieces 1"])
    assert positions_in(said("--seed", "1", typed=["position"])) == [str(Position.opening(2, 1))]
    told = said("--pieces", "2", typed=["position"])
    assert (positions_in(told), "Level" in told) == ([str(Position.opening(4, 2))], False)


def test_quick_is_not_remembered():
    told = said("--quick", typed=["position", "set"])
    assert positions_in(told) == ["red=0,yard yellow=0,yard turn=red rules=easy-finish,head-start"]
    assert "Autoroll: on." in told and "Verbosity: brief." in told
    told = said("--new", typed=["set"])
    assert "Autoroll: off." in told and "Verbosity: normal." in told


def test_a_won_position_ends_at_once_and_is_not_counted():
    assert said("--position", "red=56 yellow=1 turn=red").count("You win.") == 1
    assert stats()["house_rules"]["played"] == 0


def test_names_cannot_steer_the_terminal():
    told = said("--players", "2", "--names", "\x1b[31mAnn, {who}")
    assert told.startswith("[31mAnn is red. {who} is yellow.")


def test_help_and_version(language):
    told = said("--lang", language, "--help")
    assert all(word in told for word in ("--players N", "ludo tutorial", "--no-speech"))
    assert told.isascii() == (language == "en")
    assert "--jobs" in said("simulate", "-h")
    assert said("--version").startswith("Ludo Access 0.")


def test_plain_play_loads_nothing_heavy_and_opens_no_socket():
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and sys.exit(event))\n"
        "from ludo_access.cli import main\n"
        "main(['--seed', '1']); print(*sys.modules)"
    )
    loaded = said(
        command=[sys.executable, "-c", script], typed=["roll", "danger", "whatif", "stats"]
    )
    assert {"numpy", "prompt_toolkit", "pyttsx3", "miniaudio", "urllib.request"}.isdisjoint(
        loaded.split()
    )


@pytest.mark.soak
def test_the_tutorial_survives_wrong_input_and_stores_nothing(language):
    script = [
        "roll",
        "roll",
        "roll",
        "danger",
        "roll",
        "roll",
        "2",
        "roll",
        "2",
        "roll",
        "1",
        "r",
        "r",
        "r",
    ]
    noisy = [line for step in script for line in ("xyzzy", "4", "undo", "score", step)]
    noisy.insert(noisy.index("danger"), "roll")
    noisy.insert(noisy.index("2"), "1")
    told = said("tutorial", "--lang", language, typed=noisy)
    expected = {
        "en": [
            "First ask about danger",
            "lesson needs piece 2",
            "safe on a star",
            "captures yellow",
            "needs a 3",
            "You win.",
        ],
        "es": ["Antes, pregunta", "necesita la ficha 2", "Te comes una ficha", "¡Has ganado!"],
        "ja": [
            "先に「危険」",
            "2番のコマを動かして",
            "星のマスで安全",
            "黄色のコマを取りました",
            "3が必要",
            "あなたが勝ちました",
        ],
    }
    assert [text for text in expected[language] if text not in told] == []
    assert said("tutorial", typed=["games", "quit"]).count("No games are saved.") == 1


def test_a_level_given_by_flag_ends_with_its_game():
    told = said("--level", "expert", typed=["set level", "new 2 1", "set level"])
    assert re.findall(r"(?m)^Level: (\w+)", told) == ["expert", "classic"]


def test_no_part_of_the_package_hides_a_public_name():
    parts = {each.name for each in pkgutil.iter_modules(ludo_access.__path__)}
    assert "engine" in parts and not parts & set(ludo_access.__all__)


@posix_only
def test_output_that_cannot_be_written_stops_with_its_cause_and_keeps_the_game(tmp_path):
    (tmp_path / "output").touch()
    with (tmp_path / "output").open() as read_only:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": read_only, "stderr": subprocess.PIPE}
        done = subprocess.run([*LUDO, "--position", EXAMPLE], **pipes, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr == "Stopped: Bad file descriptor. Run ludo to go on where you were.\n"
    assert positions_in(said(typed=["position"])) == [EXAMPLE]
