import os

import pytest

from ludo_access.storage import copies, games
from ludo_access.storage.paths import data_file
from ludo_access.storage.watching import Watcher
from tests.storage.files import PAGE, execute, launched, locked, stored, use_sample
from tests.support import wording
from tests.support.board import Board
from tests.support.games import finished_game
from tests.support.program import posix_only


@pytest.fixture
def watcher():
    return Watcher(data_file())


def folder():
    paths = data_file().parent.iterdir()
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def test_it_waits_for_a_game_and_follows_each_roll_and_each_new_game(watcher):
    assert watcher.latest() is None
    assert not data_file().parent.exists()
    launched("--seats", "Ann,Ben", "--dice", "6,3", typed=["roll"])
    assert [play.roll for play in watcher.latest().plays] == [6]
    launched(typed=["roll"])
    assert [play.roll for play in watcher.latest().plays] == [6, 3]
    assert [seat.name for seat in watcher.latest().seats] == ["Ann", "Ben"]
    launched("--players", "3", typed=["roll"])
    assert len(watcher.latest().seats) == 3


def test_the_same_game_is_the_same_object(watcher, database):
    stored(database, finished_game(1))
    game = watcher.latest()
    database.check()
    assert watcher.latest() is game is not None


def test_a_file_at_rest_is_not_loaded(watcher, database, monkeypatch):
    stored(database, finished_game(1))
    game = watcher.latest()
    with monkeypatch.context() as patch:
        patch.setattr(copies, "peek", None)
        assert watcher.latest() is game
    stored(database, finished_game(2))
    assert watcher.latest() == finished_game(2)


def test_two_saves_within_one_tick_of_the_clock(watcher, database):
    stored(database, finished_game(1))
    tick = data_file().stat().st_mtime_ns
    assert watcher.latest() == finished_game(1)
    stored(database, finished_game(2))
    os.utime(data_file(), ns=(tick, tick))
    assert watcher.latest() == finished_game(2)


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5])
def test_every_format_is_read_past_a_lock_and_left_as_it_was(watcher, database, version):
    use_sample(version)
    before = folder()
    with locked():
        game = watcher.latest()
    assert folder() == before
    assert game == games.latest(database).game


def test_a_save_under_way_is_not_shown_until_it_is_done(watcher, database):
    stored(database, finished_game(1))
    game = watcher.latest()
    execute("UPDATE games SET record = ''")
    journal = data_file().with_name(f"{data_file().name}-journal")
    journal.touch()
    assert watcher.latest() is game
    journal.unlink()
    assert watcher.latest().plays == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: data_file().unlink(),
        lambda: data_file().write_bytes(data_file().read_bytes()[: PAGE + 100]),
        lambda: data_file().write_bytes(b"nonsense" * PAGE),
        lambda: execute("PRAGMA user_version = 99"),
        lambda: execute("UPDATE games SET record = '99'"),
        lambda: execute("UPDATE games SET record = CAST(x'ff' AS TEXT)"),
    ],
    ids=["gone", "cut", "foreign", "newer", "illegal", "not UTF-8"],
)
def test_a_bad_file_keeps_the_last_good_game_and_is_tried_again(watcher, database, spoil):
    stored(database, finished_game(2))
    good = data_file().read_bytes()
    stored(database, finished_game(1))
    game = watcher.latest()
    spoil()
    before = folder()
    assert watcher.latest() is game is not None
    assert Watcher(data_file()).latest() is None
    assert folder() == before
    data_file().write_bytes(good)
    assert watcher.latest() == finished_game(2)


UNWATCHABLE = {
    "newer version": lambda: execute("PRAGMA user_version = 99"),
    "not a database": lambda: data_file().write_bytes(b"nonsense" * PAGE),
    "is empty": lambda: data_file().write_bytes(b""),
    "Game 1 is damaged": lambda: execute("UPDATE games SET record = '99'"),
}


@pytest.mark.parametrize(
    ("cause", "message"),
    [
        ("newer version", wording.FILE_IS_TOO_NEW_TO_WATCH),
        ("not a database", wording.FILE_IS_UNREADABLE(cause="file is not a database")),
        ("is empty", wording.FILE_IS_UNREADABLE(cause="the file is empty")),
        ("Game 1 is damaged", wording.GAME_IS_DAMAGED(number=1)),
    ],
)
def test_a_pipe_is_told_why_there_is_no_board(cause, message):
    launched()
    UNWATCHABLE[cause]()
    before = folder()
    told = launched("watch")
    assert message.is_in(told) and not wording.NO_GAME_TO_WATCH.is_in(told) and folder() == before


@posix_only
def test_a_terminal_is_told_each_cause_as_it_comes():
    launched("--seed", "1", typed=["roll"])
    sound = data_file().read_bytes()
    UNWATCHABLE["newer version"]()
    with Board("watch", size=(200, 40)) as board:
        board.tells(wording.FILE_IS_TOO_NEW_TO_WATCH)
        assert not board.has_told(wording.NO_GAME_TO_WATCH)
        data_file().write_bytes(sound)
        board.shows("R1")
        UNWATCHABLE["not a database"]()
        board.tells(wording.FILE_IS_UNREADABLE)
        board.send("q")
        assert board.ends() == 0


@posix_only
def test_a_cause_that_comes_later_is_in_the_viewers_language():
    launched()
    with Board("watch", "--lang", "es", size=(200, 40)) as board:
        board.shows("R1")
        UNWATCHABLE["Game 1 is damaged"]()
        board.tells(wording.GAME_IS_DAMAGED(number=1).in_language("es"))
