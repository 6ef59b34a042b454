import os
import pkgutil
import re
import subprocess
import sys

import pytest

import ludo_access
from ludo_access import Position
from ludo_access.cli import main
from ludo_access.language import languages
from tests.support import wording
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
        (["--plyers", "2"], wording.DID_YOU_MEAN(guess="--players")),
        (["analyse"], wording.DID_YOU_MEAN(guess="analyze")),
        (["--players", "5"], "--players: "),
        (["--players", "5"], wording.NOT_A_CHOICE(word=5, choices="a number from 2 to 4")),
        (["--players"], wording.NEEDS_A_VALUE(flag="--players")),
        (["--quick=1"], wording.TAKES_NO_VALUE(flag="--quick")),
        (["--players", "2", "--humans", "3"], "from 1 to 2"),
        (["--humans", "1", "--names", "A,B"], wording.TOO_MANY_NAMES),
        (["--names", "Al,AL"], wording.SAME_NAME),
        (["--level", "hard"], "easy, classic or expert"),
        (["--rules", "jokers"], "blockades"),
        (["--rules", "teams", "--players", "3"], wording.TEAMS_NEED_FOUR),
        (["--rules", "teams,play-on"], wording.TEAMS_OR_PLAY_ON),
        (["simulate", "--levels", "easy,easy", "--rules", "teams"], wording.TEAMS_NEED_FOUR),
        (["--dice", ","], wording.BAD_DICE),
        (["--seats", "easy,expert"], wording.NEEDS_A_HUMAN),
        (["--seats", "Ann"], wording.NUMBER_OF_SEATS),
        (["--seats", "Ann,ANN"], wording.SAME_NAME),
        (["--seats", "Yellow,easy"], wording.NAME_IS_A_COLOR(name="Yellow")),
        (["--seats", "you,easy"], wording.NAME_IS_THE_PLAYERS),
        (["--seats", "\u200b\u2060,easy"], wording.NAME_IS_INVISIBLE),
        (["--seats", "Ann,An\u2060n"], wording.NAME_DIFFERS_INVISIBLY),
        (["--seats", "me,easy", "--players", "3"], wording.SEAT_FOR_EACH_COLOR),
        (["--seats", "me,easy", "--level", "easy"], wording.NOT_WITH_SEATS),
        (["--dice", "6,7"], wording.BAD_DICE),
        (["--seed", "x"], wording.BAD_SEED),
        (["--lang", "xx"], ", ".join(languages()[:-1])),
        (["--position", "red=1 yellow=27 turn=red"], wording.UNSAFE_SHARED_SQUARE),
        (["--position", EXAMPLE, "--players", "4"], wording.DISAGREES_WITH_POSITION),
        (
            ["--position", "red=0 yellow=26 turn=red", "--rules", "no-safe-squares"],
            wording.UNSAFE_SHARED_SQUARE,
        ),
        (["analyze"], wording.GIVE_A_POSITION),
        (["analyze", "red=\x1b[2J"], wording.NOT_A_STEP),
        (["stats", "--players", "2"], wording.NOT_FOR_SUBCOMMAND(name="ludo stats")),
        (["simulate", "--levels", "classic"], wording.GIVE_LEVELS),
        (["simulate", "--levels", "easy,easy", "--games", "0"], "--games"),
        (["--lang", "ja", "--players", "5"], "2から4までの数"),
    ],
)
@pytest.mark.parametrize("is_launched", quick_first([False, True]))
def test_a_wrong_call_gets_one_plain_message(call, cause, is_launched, home, capsys):
    """The cause is a message, or words that the message must name."""
    if is_launched:
        done = run(*call)
        status, out, error = done.returncode, done.stdout, done.stderr
    else:
        status, (out, error) = main(call), capsys.readouterr()
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error if isinstance(cause, str) else cause.is_in(error)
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
    assert wording.NOT_TEXT.is_in(told) and wording.CONTROL_CHARACTER.is_in(told)
    assert positions_in(told) == [EXAMPLE]


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_200_megabyte_line_is_refused_without_being_held():
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

    told = said("--position", EXAMPLE, typed=b"r" * (200 << 20) + b"\nposition\n", preexec_fn=limit)
    assert wording.LINE_TOO_LONG.count_in(told) == 1
    assert positions_in(told) == [EXAMPLE]


def test_a_closed_pipe_ends_quietly_and_keeps_the_game():
    with Piped("--position", EXAMPLE, "--dice", "3", stderr=subprocess.PIPE) as game:
        game.process.stdout.close()
        print("roll", file=game.process.stdin, flush=True)
        assert game.process.wait(30) == 0
        assert wording.OUTPUT_CLOSED.begins(game.process.stderr.read())
    assert wording.YOU_ROLL(roll=3).is_in(said())


def test_the_null_device_is_not_a_terminal():
    done = subprocess.run(
        LUDO, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=60
    )
    assert wording.GOODBYE.ends(done.stdout.decode())


@posix_only
def test_closed_standard_input():
    assert wording.GOODBYE.ends(said(preexec_fn=lambda: os.close(0)))


def test_the_first_run_alone_mentions_speech_and_the_tutorial():
    first, second = said(), said("--new")
    for mention in wording.HOW_TO_HEAR_SPEECH, wording.TUTORIAL_OFFERED:
        assert mention.is_in(first) and not mention.is_in(second)


def test_table_flags_are_not_remembered_but_new_is():
    said("--players", "3", "--level", "easy")
    assert positions_in(said("--new", typed=["position"])) == [str(Position.opening(4))]
    said(typed=["set level expert", "new 2 2 pieces 1"])
    assert positions_in(said("--seed", "1", typed=["position"])) == [str(Position.opening(2, 1))]
    told = said("--pieces", "2", typed=["position"])
    assert (positions_in(told), wording.LEVEL.is_in(told)) == ([str(Position.opening(4, 2))], False)


def test_quick_is_not_remembered():
    told = said("--quick", typed=["position", "set"])
    assert positions_in(told) == ["red=0,yard yellow=0,yard turn=red rules=easy-finish,head-start"]
    assert "Autoroll: on." in told and "Verbosity: brief." in told
    told = said("--new", typed=["set"])
    assert "Autoroll: off." in told and "Verbosity: normal." in told


def test_a_won_position_ends_at_once_and_is_not_counted():
    assert wording.YOU_WIN.count_in(said("--position", "red=56 yellow=1 turn=red")) == 1
    assert stats()["house_rules"]["played"] == 0


def test_names_cannot_steer_the_terminal():
    told = said("--players", "2", "--names", "\x1b[31mAnn, {who}")
    assert "\x1b" not in told and "[31mAnn" in told and "{who}" in told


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
    expected = [
        wording.LESSON_NEEDS_DANGER,
        wording.LESSON_NEEDS_PIECE(number=2),
        wording.LESSON_ON_STARS,
        wording.LESSON_AFTER_CAPTURE,
        wording.LESSON_ON_OVERSHOOTING,
        wording.YOU_WIN,
    ]
    assert [message for message in expected if not message.is_in(told)] == []
    assert (
        wording.NO_GAMES.in_language("en").count_in(said("tutorial", typed=["games", "quit"])) == 1
    )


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
    cause = wording.STOPPED(cause="Bad file descriptor")
    assert done.stderr == f"{cause.text} {wording.HOW_TO_GO_ON.text}\n"
    assert positions_in(said(typed=["position"])) == [EXAMPLE]
