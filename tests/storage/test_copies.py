"""When the spare copy is made, that it is always a good one, and who may read the copies."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random
from threading import Barrier

import pytest

from ludo_access.game.table import Seat
from ludo_access.storage import copies, people
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.storage.examples import ANN_AND_BEN
from tests.storage.files import (
    backup_file,
    every_row,
    execute,
    folder,
    launched,
    locked,
    root_page,
    ruin,
    set_aside,
    spare_file,
    use_sample,
    zero,
)
from tests.support import wording
from tests.support.program import (
    ROOT,
    Piped,
    eventually,
    positions_in,
    posix_only,
    said,
    stats,
    whole_game,
)
from tests.support.talk import Talk
from tests.support.terminal import Tty

QUICK = ("--quick", "--seed", "2")


@pytest.mark.parametrize(
    "sitting",
    [
        lambda: launched(typed=["roll", "quit"]),
        lambda: launched(typed=["roll"]),
        lambda: whole_game(*QUICK),
        lambda: said("doctor"),
    ],
    ids=["quit", "end of input", "end of game", "subcommand"],
)
def test_a_run_that_changed_something_leaves_a_spare(sitting):
    sitting()
    assert every_row(spare_file()) == every_row()
    assert folder() == {"ludo.sqlite3", "spare.sqlite3"}


@posix_only
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "closed terminal"])
def test_a_hang_up_leaves_a_spare(ending):
    with Tty("--seed", "1") as tty:
        tty.press(" ")
        if ending == "closed terminal":
            tty.hang_up()
        else:
            tty.process.send_signal(getattr(signal, ending))
        tty.process.wait(30)
    assert every_row(spare_file()) == every_row()


def test_the_next_launch_makes_up_for_a_window_that_was_closed():
    Talk(dice=(1,))("set rate 100")  # It never ends in order.
    with Piped():
        assert eventually(spare_file().exists)
    assert ("rate", "100") in every_row(spare_file())["settings"]


def test_a_run_that_only_reads_makes_none():
    use_sample(5)
    launched("stats")
    launched("watch")
    assert folder() == {"ludo.sqlite3"}


@pytest.mark.parametrize(
    "harm",
    [lambda data: Random(1).randbytes(len(data)), lambda _: b"", lambda data: data[:5000]],
    ids=["noise", "empty", "cut short"],
)
def test_a_ruined_file_costs_only_the_last_sitting(harm):
    launched(*QUICK, typed=["roll", "1", "2"] * 100)
    before = launched("--seats", "Ann,Ben", typed=["set rate 325", "roll", "position"])
    counted, noon = stats(), datetime(2026, 3, 7, 12).timestamp()
    os.utime(spare_file(), (noon, noon))
    Talk()("set rate 100")  # It never ends in order.
    data_file().write_bytes(ruined := harm(data_file().read_bytes()))
    told = said(typed=["position", "set rate"])
    assert wording.SPARE_IS_USED(date="March 7").is_in(told)
    assert positions_in(told) == positions_in(before) and "Rate: 325" in told
    assert stats() == counted and counted["house_rules"]["played"] == 1
    assert [path.read_bytes() for path in set_aside()] == [ruined]


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5])
def test_a_spare_of_any_format_is_used_whole(version):
    use_sample(version)
    expected = launched("stats", "--json"), launched(typed=["games"])
    use_sample(version)
    data_file().replace(spare_file())
    ruin()
    assert wording.SPARE_IS_USED.is_in(launched("stats"))
    assert (launched("stats", "--json"), launched(typed=["games"])) == expected


def test_a_damaged_spare_is_kept_but_not_used(home):
    launched("--seats", "Ann,Ben")
    zero(root_page("people"))
    spare_file().write_bytes(broken := data_file().read_bytes())
    told = launched()
    assert wording.NO_GOOD_SPARE.is_in(told) and "Ann" not in told
    assert [path.read_bytes() for path in home.glob("old-spare-*")] == [broken]
    assert every_row(spare_file()) == every_row()


def test_damage_that_play_never_met_is_repaired_and_told_before_the_copy():
    use_sample(3)
    launched()
    puzzles = every_row()["puzzles"]
    talk = Talk()
    zero(root_page("puzzles"))
    told = talk("quit")
    assert wording.SET_ASIDE.is_in(told) and wording.SAVED_GOODBYE.ends(told)
    assert every_row(spare_file()) == every_row() and every_row()["puzzles"] == puzzles


@pytest.mark.parametrize(
    "harm",
    [
        lambda: zero(root_page("puzzles")),
        lambda: execute("UPDATE people SET name = CAST(x'ff' AS TEXT)"),
        lambda: execute("INSERT INTO skills VALUES (1, 99, 1, 0, 0, 0)"),
    ],
    ids=["page", "value", "reference"],
)
def test_a_damaged_file_is_never_copied(database, harm):
    launched()
    before = spare_file().read_bytes()
    people.enrolled(database, (Seat(name="Ann"),))
    harm()
    database.make_spare(may_repair=False)
    assert (spare_file().read_bytes(), set_aside()) == (before, [])


def test_a_newer_file_is_never_copied(database):
    launched()
    before = spare_file().read_bytes()
    people.enrolled(database, (Seat(name="Ann"),))
    execute("PRAGMA user_version = 99")
    database.make_spare()
    assert spare_file().read_bytes() == before


def test_a_newer_spare_is_neither_overwritten_nor_given_up():
    launched()
    with closing(sqlite3.connect(spare_file())) as db:
        db.execute("PRAGMA user_version = 99")
    newer = spare_file().read_bytes()
    assert wording.SAVED_GOODBYE.ends(launched(typed=["roll"]))
    data_file().write_bytes(noise := b"noise" * 999)
    assert wording.FILE_IS_NEWER.is_in(launched())
    assert (spare_file().read_bytes(), data_file().read_bytes()) == (newer, noise)


def test_a_kill_half_way_leaves_the_old_spare_and_no_lasting_litter(home):
    launched("--seed", "1")
    before = spare_file().read_bytes()
    dying = (
        "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9);"
        "from ludo_access.cli import main; main([])"
    )
    done = subprocess.run([sys.executable, "-c", dying], input=b"roll\n", cwd=ROOT, check=False)
    assert done.returncode == 9 and spare_file().read_bytes() == before
    (litter,) = home.glob("unfinished-copy-*")
    launched()
    assert litter.exists()  # It could be another window's, at work.
    os.utime(litter, (1e9, 1e9))
    launched()
    assert folder() == {"ludo.sqlite3", "spare.sqlite3"}


def test_windows_that_leave_together_leave_one_good_spare():
    windows, together = [Database(data_file(), durable=False) for _ in range(4)], Barrier(4)
    for number, window in enumerate(windows):
        people.enrolled(window, (Seat(name=f"Person {number}"),))

    def leave(window):
        together.wait()
        window.make_spare()
        return window.take_notices()

    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(leave, windows))
    assert every_row(spare_file()) == every_row() and folder() == {"ludo.sqlite3", "spare.sqlite3"}


def test_leaving_waits_for_a_renewal_that_a_later_one_has_overtaken(database, monkeypatch):
    is_writing, may_finish, fsync = threading.Event(), threading.Event(), os.fsync

    def slow_once(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        is_writing.set()
        may_finish.wait()

    people.enrolled(database, (Seat(name="Ann"),))
    monkeypatch.setattr(os, "fsync", slow_once)
    database.make_spare_in_background()
    is_writing.wait()
    database.make_spare_in_background()
    threading.Timer(0.3, may_finish.set).start()
    database.make_spare()
    assert folder() == {"ludo.sqlite3", "spare.sqlite3"}


def test_a_spare_that_another_window_has_open_is_waited_for(database, monkeypatch):
    def refuse_once(*_):
        patch.undo()
        raise PermissionError("as on Windows, while the file is open")

    people.enrolled(database, (Seat(name="Ann"),))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse_once)
        database.make_spare()
    assert every_row(spare_file()) == every_row() and database.take_notices() == []


def test_a_locked_file_does_not_keep_a_run_from_ending(database, monkeypatch):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    people.enrolled(database, (Seat(name="Ann"),))
    with locked():
        database.make_spare()
    assert folder() == {"ludo.sqlite3"} and database.take_notices() == []


def test_a_spare_that_cannot_be_written_is_told_once(monkeypatch, home):
    monkeypatch.setattr(copies, "unused_path", lambda *_: home / "no such folder" / "copy")
    told = launched(typed=["roll"])
    assert wording.NO_SPARE_MADE.count_in(told) == 1 and wording.SAVED_GOODBYE.ends(told)


def test_a_deleted_file_starts_afresh_and_its_spare_can_bring_it_back(home):
    launched("--seats", "Ann,Ben")
    data_file().unlink()
    told = launched(typed=["people"])
    (old_spare,) = home.glob("old-spare-*")
    assert wording.FILE_IS_GONE.is_in(told)
    assert old_spare.name in told
    assert wording.NOBODY_IS_KNOWN.is_in(told)
    ruin()
    assert wording.NOBODY_IS_KNOWN.is_in(launched(typed=["people"]))
    old_spare.replace(data_file())
    assert wording.PEOPLE(names="Ann and Ben").is_in(launched(typed=["people"]))


def test_looking_at_a_deleted_file_does_not_make_it_damaged():
    launched("--seats", "Ann,Ben")
    data_file().unlink()
    told = launched("stats") + launched(typed=["people"])
    assert wording.FILE_IS_GONE.count_in(told) == 1
    assert not wording.SET_ASIDE.is_in(told)
    assert wording.NOBODY_IS_KNOWN.is_in(told)


def test_a_repair_in_mid_game_keeps_this_sittings_game_and_settings():
    launched(typed=["set rate 325"])
    talk = Talk()
    talk("set rate 100", "roll")
    ruin()
    told = talk("quit")
    assert wording.SPARE_IS_USED.is_in(told) and wording.SAVED_GOODBYE.ends(told)
    told = launched(typed=["position", "set rate"])
    assert positions_in(told) == [str(talk.game.position)] and "Rate: 100" in told


def test_a_destroyed_file_costs_no_finished_game_though_the_window_was_killed():
    launched()
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,), seats=ANN_AND_BEN)  # It never ends in order.
    assert talk("roll") and talk.game.winners == (0,)
    assert eventually(lambda: every_row(spare_file())["results"])
    ruin()
    assert wording.LEADS_IN_GAMES(name="Ann", other="Ben", count=1, behind=0).is_in(
        launched("stats", "Ann")
    )


def test_the_prompt_does_not_wait_for_the_spare(monkeypatch):
    has_begun, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(copies, "renew_spare", lambda _: (has_begun.set(), may_end.wait(30)))
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,))
    assert talk("roll") and talk.game.is_over and has_begun.wait(30)
    talk("rematch", "roll")
    assert any(isinstance(each, threading.Timer) for each in threading.enumerate())
    may_end.set()


def test_a_slow_copy_does_not_overwrite_a_later_one(database, monkeypatch):
    def overtaken(data):
        patch.undo()
        assert people.remove(Database(data_file()), ben.person)
        return copies.load(data)

    _, ben = people.enrolled(database, ANN_AND_BEN)
    with monkeypatch.context() as patch:
        patch.setattr(copies, "load", overtaken)
        database.make_spare()
    assert b"Ben" not in spare_file().read_bytes() and database.take_notices() == []


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(home):
    return {path.stat().st_mode & 0o777 for path in home.iterdir()}, home.stat().st_mode & 0o777


@posix_only
def test_only_the_owner_can_read_new_files(open_umask, home):
    launched()
    ruin()
    launched()
    assert len(folder()) == 3 and modes(home) == ({0o600}, 0o700)


@posix_only
@pytest.mark.parametrize("stored_format", [4, 5])
def test_only_the_owner_can_read_old_files(open_umask, home, stored_format):
    use_sample(stored_format).chmod(0o644)
    for name in "spare", "damaged-2026-12-01-120000-abcd", "old-spare-2026-12-01-120000-abcd":
        shutil.copy(data_file(), home / f"{name}.sqlite3")
    launched("stats")
    assert backup_file(4).exists() == (stored_format == 4) and modes(home) == ({0o600}, 0o700)


@posix_only
def test_another_programs_files_and_their_folder_keep_their_modes(open_umask, home):
    home.mkdir()
    (home / "recipes.sqlite3").touch()
    launched()
    assert modes(home) == ({0o600, 0o666}, 0o777)
