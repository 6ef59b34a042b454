import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.notices import Locked, Unwritable
from ludo_access.storage.paths import data_file, voices_folder
from tests.storage.files import AS_USER, execute, folder, launched, locked, set_aside
from tests.support import wording
from tests.support.program import (
    Piped,
    needs,
    positions_in,
    posix_only,
    run,
    said,
    stats,
    whole_game,
)
from tests.support.talk import Talk

QUICK = ("--quick", "--seed", "2")


def test_a_newer_file_is_left_untouched(sample):
    execute("PRAGMA user_version = 99")
    before = sample.read_bytes()
    assert wording.FILE_IS_NEWER.count_in(whole_game(*QUICK)) == 1
    assert wording.FILE_IS_NEWER.is_in(run("stats").stderr)
    assert sample.read_bytes() == before


def test_a_bad_game_or_setting_spoils_nothing_else(sample):
    execute("UPDATE games SET record = '14 99' WHERE number = 4")
    execute(
        "REPLACE INTO settings VALUES ('rate', '\"fast\"'), ('players', '9'),"
        " ('table', '{'), ('remember', '1')"
    )
    told = said(typed=["set rate", "games", "set echo off"])
    assert wording.GAME_IS_DAMAGED(number=4).count_in(told) == 2
    assert "Rate: 200 words a minute." in told
    assert stats()["by_players"]["2"]["played"] == 1


def test_a_folder_that_cannot_be_made_gives_one_warning(home):
    home.write_text("a file is in the way")
    assert wording.CANNOT_SAVE.count_in(whole_game(*QUICK)) == 1
    assert said().endswith(f"\n{wording.GOODBYE.text}\n")


@posix_only
@needs("setpriv")
@pytest.mark.parametrize("folder_mode", [0o555, 0o755], ids=["folder", "file alone"])
@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_read_only_file_is_still_read(sample, home, folder_mode, is_migrated):
    if is_migrated:
        launched("stats")
    before = sample.read_bytes(), folder()
    sample.chmod(0o444), home.chmod(folder_mode)
    with Piped("--lang", "en", command=AS_USER) as game:
        told = game.ask("stats") + game.play_out()
    home.chmod(0o755)
    assert wording.CANNOT_SAVE.count_in(told) == 1 and wording.RESUMING(number=4).is_in(told)
    assert "0 wins in 1 game" in told and (sample.read_bytes(), folder()) == before


@needs("prlimit")
def test_a_full_disk_gives_one_warning_and_is_made_up_for_later():
    import resource

    with Piped("--players", "2", "--seed", "1") as game:
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
        assert wording.CANNOT_SAVE.count_in("".join(game.ask("roll") for _ in range(4))) == 1
        reached = positions_in(game.ask("position"))
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert game.ask("quit") == f"{wording.SAVED_GOODBYE.text}\n"
    assert positions_in(said(typed=["position"])) == reached


def test_the_default_folder_is_the_platforms(monkeypatch):
    monkeypatch.delenv("LUDO_ACCESS_HOME")
    assert data_file().parts.count("ludo-access") == 1


def test_a_newer_format_in_mid_game_is_not_damage():
    talk = Talk()
    execute("ALTER TABLE games RENAME TO matches")
    execute("PRAGMA user_version = 99")
    before = data_file().read_bytes()
    assert wording.FILE_IS_NEWER.is_in(talk("roll"))
    assert talk("quit") == f"{wording.NOT_SAVED.text}\n{wording.GOODBYE.text}"
    assert (data_file().read_bytes(), set_aside()) == (before, [])


def store(db):
    return db.execute("REPLACE INTO settings VALUES ('rate', '100')")


def test_a_file_that_refuses_writes_is_told_as_unwritable_and_not_replaced(sample):
    refused = Database(sample, durable=False)
    assert refused.write(lambda db: db.execute("PRAGMA query_only = ON") and store(db)) is None
    assert [type(notice) for notice in refused.take_notices()] == [Unwritable]
    assert set_aside() == []


def test_each_spell_of_a_lock_is_told_once_and_read_past(sample, monkeypatch):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    shared = Database(sample, durable=False)
    for _ in range(2):
        with locked():
            assert shared.write(store) is None
            assert shared.read(lambda db: db.execute("SELECT count(*) FROM games").fetchone()[0])
        assert [type(notice) for notice in shared.take_notices()] == [Locked]
        assert shared.write(store)


@pytest.mark.parametrize("reason", ["last chance", "a write went through"])
def test_a_lock_is_waited_for_again(sample, monkeypatch, reason):
    shared = Database(sample, durable=False)
    with monkeypatch.context() as patch, locked():
        patch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
        assert shared.write(store) is None
    shared.wait_again() if reason == "last chance" else shared.write(store)
    holder = sqlite3.connect(sample, isolation_level=None, check_same_thread=False)
    holder.execute("BEGIN EXCLUSIVE")
    threading.Timer(0.05, holder.close).start()
    assert shared.write(store)


def test_a_folder_that_cannot_be_made_is_told_once(database, home):
    home.write_text("a file is in the way")
    database.check()
    assert games.latest(database) is None
    (notice,) = database.take_notices()
    assert notice == Unwritable(database.path)
    assert database.take_notices() == []


def test_where_the_files_are(home, monkeypatch):
    assert (data_file(), voices_folder()) == (home / "ludo.sqlite3", home / "voices")
    monkeypatch.setenv("LUDO_ACCESS_VOICES", str(home / "elsewhere"))
    assert voices_folder() == home / "elsewhere"


@pytest.mark.parametrize("count", [2, pytest.param(8, marks=pytest.mark.soak)])
def test_games_at_once_lose_no_result(count):
    def play(seed):
        return whole_game("--players", "2", "--seed", seed)

    with ThreadPoolExecutor(count) as pool:
        told = list(pool.map(play, range(count)))
    faults = (
        wording.CANNOT_SAVE,
        wording.NOT_SAVED,
        wording.FILE_IS_LOCKED,
        wording.FILE_IS_GONE,
        wording.SET_ASIDE,
        wording.NO_SPARE_MADE,
    )
    assert not any(fault.is_in(text) for fault in faults for text in told)
    assert stats()["by_players"]["2"] == {
        "played": count,
        "won": sum(wording.YOU_WIN.is_in(text) for text in told),
    }


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_system_itself_ends_a_piped_game_so_that_no_signal_waits_for_a_line(name):
    with Piped() as game:
        game.process.send_signal(ending := getattr(signal, name))
        assert game.process.wait(60) == -ending


def timed(action):
    began = time.monotonic()
    return action(), time.monotonic() - began


def test_a_lock_is_told_soon_and_everything_is_saved_once_it_is_gone():
    talk = Talk("red=54,56,56,56 yellow=1,1,1,1 turn=red", dice=(1, 1, 1))
    with locked():
        told, seconds = timed(lambda: talk("roll"))
        assert wording.FILE_IS_LOCKED.begins(told) and seconds < 2
        told, seconds = timed(lambda: talk("roll"))
        assert wording.YOU_WIN.is_in(told)
        assert not wording.FILE_IS_LOCKED.is_in(told)
        assert seconds < 0.5
        talk("set rate 325", "new quick")
    talk("score")
    assert execute("SELECT number FROM games ORDER BY recency") == [(1,), (2,)]
    assert execute("SELECT count(*) FROM results WHERE is_main") == [(1,)]
    assert execute("SELECT value FROM settings WHERE name = 'rate'") == [("325",)]


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_file_of_format_1_that_is_locked_at_launch_is_read_whole(sample, kind):
    with locked(kind):
        told = launched(typed=["set rate", "games", "stats", "1", "1"])
    assert "Rate: 325 words a minute." in told and "0 wins in 1 game" in told
    for expected in wording.RESUMING(number=4), wording.GAME_LISTED(number=1), wording.NOT_SAVED:
        assert expected.is_in(told)
    assert wording.FILE_IS_LOCKED.count_in(told) == 1
