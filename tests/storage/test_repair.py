"""What counts as damage, and what a repair restores and says."""

import re
import shutil
import sqlite3
from pathlib import Path
from random import Random

import pytest

from ludo_access.storage import games, repair
from ludo_access.storage.connection import InUseError, is_lock
from ludo_access.storage.database import Database
from ludo_access.storage.notices import Repaired
from ludo_access.storage.paths import data_file
from tests.storage.files import (
    backup_file,
    every_row,
    execute,
    launched,
    locked,
    root_page,
    sample_path,
    set_aside,
    spare_file,
    use_sample,
    zero,
)
from tests.support import wording
from tests.support.program import positions_in, quick_first, said, stats, whole_game
from tests.support.talk import Talk

QUICK = ("--quick", "--seed", "2")
FORMAT_VERSION = range(60, 64)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database, " * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
    ],
    ids=["garbage", "cut short", "bad pages"],
)
def test_a_damaged_file_is_set_aside_unchanged(sample, home, damage):
    sample.write_bytes(broken := damage(sample.read_bytes()))
    told = whole_game(*QUICK)
    (aside,) = home.glob("damaged-*")
    assert (aside.read_bytes(), told.count(aside.name)) == (broken, 1)
    assert stats()["house_rules"]["played"] == 1  # The old results were on the lost pages.


def test_another_programs_database_is_not_written_to(home):
    home.mkdir()
    execute("CREATE TABLE recipes (name)")
    before = data_file().read_bytes()
    database = Database(data_file())
    database.check()
    assert database.take_notices()[0].damaged_file.read_bytes() == before


def test_what_is_in_memory_is_carried_over_and_counted_once():
    talk = Talk("red=54,56,56,56 yellow=1,1,1,1 turn=red", dice=(1, 1, 1))
    talk("set rate 325", "roll", "roll")
    talk.saver.finish()
    spare_file().unlink()
    totals = "SELECT sum(count), (SELECT sum(is_main) FROM results) FROM faces"
    zero(root_page("games"), root_page("settings"))
    assert wording.SET_ASIDE.is_in(talk("games"))
    assert execute(totals) == [(3, 1)]
    assert games.load(Database(data_file()), 1).game == talk.game
    assert execute("SELECT value FROM settings WHERE name = 'rate'") == [("325",)]


def test_a_second_window_uses_the_replacement():
    first, second = Talk(seed=1), Talk(seed=2)
    zero(root_page("games"))
    assert wording.SET_ASIDE.is_in(first("games"))
    assert second("stats", "quit") == wording.SAVED_GOODBYE.text
    assert len(set_aside()) == 1
    assert execute("SELECT number, seed FROM games") == [(1, "1"), (2, "2")]


def test_a_file_that_cannot_be_replaced_yet_is_read_and_replaced_later(sample, monkeypatch):
    def refuse(*_):
        raise PermissionError("as on Windows, while the file is open")

    launched()
    zero(1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        told = launched(typed=["set rate"])
    assert wording.FILE_IS_LOCKED.is_in(told)
    assert wording.RESUMING(number=4).is_in(told)
    assert "Rate: 325 words a minute." in told
    assert {*sample.parent.iterdir()} == {sample, spare_file(), backup_file(1)}
    assert wording.SET_ASIDE.is_in(launched())


def store(db):
    return db.execute("REPLACE INTO settings VALUES ('rate', '100')")


def test_a_sound_file_of_any_format_is_left_alone(sample):
    before = sample.read_bytes()
    assert repair.repair(sample) is None and sample.read_bytes() == before
    checked = Database(sample, durable=False)
    checked.check()
    assert execute("SELECT value FROM settings WHERE name = 'checked'") == [("true",)]
    assert (repair.repair(sample), checked.take_notices(), set_aside()) == (None, [], [])


def test_each_repair_is_counted_and_told(sample):
    mended = Database(sample, durable=False)
    for count in (1, 2):
        zero(1)
        assert mended.write(store) and len(set_aside()) == count
        assert [type(notice) for notice in mended.take_notices()] == [Repaired]


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_file_is_never_replaced(sample, kind):
    execute("UPDATE faces SET count = 'x'")
    before = sample.read_bytes()
    with locked(kind), pytest.raises((InUseError, sqlite3.OperationalError)) as refusal:
        repair.repair(sample)
    assert is_lock(refusal.value) and "locked" in str(refusal.value)
    assert (sample.read_bytes(), [*sample.parent.iterdir()]) == (before, [sample])


def test_a_file_that_changes_during_the_repair_is_not_replaced(sample, monkeypatch):
    def overtaken(path):
        execute("UPDATE faces SET count = 1")
        return load_spare(path)

    execute("UPDATE faces SET count = 'x'")
    load_spare = repair.load_spare
    monkeypatch.setattr(repair, "load_spare", overtaken)
    with pytest.raises(InUseError):
        repair.repair(sample)
    assert (execute("SELECT DISTINCT count FROM faces"), set_aside()) == ([(1,)], [])


@pytest.mark.parametrize(
    "harm",
    [
        lambda: zero(root_page("games_in_order")),
        lambda: execute("PRAGMA user_version = 0"),
        lambda: execute("PRAGMA user_version = 4"),
        lambda: execute("ALTER TABLE faces ADD COLUMN extra TEXT"),
        lambda: execute("PRAGMA application_id = 1"),
        lambda: execute("DELETE FROM games"),
        lambda: execute("UPDATE games SET record = CAST(x'ff' AS TEXT)"),
    ],
    ids=["index", "no format", "old format", "declaration", "application", "reference", "UTF-8"],
)
def test_the_doctor_sets_a_damaged_file_aside_and_restores_the_spare(harm):
    use_sample(5)
    said("doctor")
    before = every_row()
    harm()
    told = said("doctor")
    (aside,) = set_aside()
    assert re.fullmatch(r"damaged-\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{4}\.sqlite3", aside.name)
    assert wording.SPARE_IS_USED.is_in(told)
    assert aside.name in told
    assert not wording.FILE_IS_FINE.is_in(told)
    assert every_row() == before and repair.repair(data_file()) is None


@pytest.mark.parametrize(
    "change",
    [
        "games SET revision = 'x'",
        "games SET recency = 'x' WHERE number = 1",
        "games SET record = CAST(x'ff' AS TEXT) WHERE number = 4",
        "results SET played = 'x'",
        "streaks SET best = 'x'",
        "faces SET count = 'x'",
    ],
)
def test_a_value_of_the_wrong_type_in_an_old_file_is_damage(sample, change):
    shutil.copy(sample, spare_file())
    execute(f"UPDATE {change}")
    told = launched(typed=["set rate"])
    assert wording.SET_ASIDE.count_in(told) == 1
    assert wording.RESUMING(number=4).is_in(told)
    assert "Rate: 325" in told


def bits(data, count):
    """Half from anywhere, and half from the bytes in use, since most of the file is empty."""
    rng, used = Random(10), [bit for bit in range(len(data) * 8) if data[bit // 8] or bit < 800]
    return rng.sample(range(len(data) * 8), count // 2) + rng.sample(used, count // 2)


def check_with_a_flipped_bit(stored_format, bit):
    shutil.rmtree(data_file().parent, ignore_errors=True)
    data = bytearray(use_sample(stored_format).read_bytes())
    if bit % 2:
        shutil.copy(data_file(), spare_file())
    data[bit // 8] ^= 1 << bit % 8
    data_file().write_bytes(data)
    # Against classic, since the expert's thinking would be most of the time.
    typed = ["games", "stats", "stats Ann", "dice", "set level classic", "1", "1", "position"]
    told = launched("stats") + launched(typed=typed)
    for untrue in (
        wording.CANNOT_SAVE,
        wording.FILE_IS_LOCKED,
        wording.FILE_IS_UNUSABLE,
        wording.NO_SUCH_GAME,
    ):
        assert not untrue.is_in(told), bit
    assert wording.SET_ASIDE.count_in(told) == len(set_aside()) <= 1, bit
    if wording.FILE_IS_NEWER.is_in(told):
        assert bit // 8 in FORMAT_VERSION and data_file().read_bytes() == data, bit
    else:
        assert wording.SAVED_GOODBYE.ends(told), bit
        assert positions_in(launched(typed=["position"])) == positions_in(told), bit
    return told


@pytest.mark.parametrize(
    ("stored_format", "bit"),
    [(1, 145), (5, 145), (1, 31328), (5, 611186), (5, 207320), (5, 210146)],
    ids=["old header", "header", "old column", "column", "uid as a blob", "in the list"],
)
def test_a_flipped_bit_that_sqlite_reads_without_complaint_is_damage(stored_format, bit):
    assert wording.SET_ASIDE.is_in(check_with_a_flipped_bit(stored_format, bit))


@pytest.mark.parametrize("count", quick_first([10, 2000]))
@pytest.mark.parametrize("stored_format", [1, 5])
def test_any_flipped_bit_gives_a_true_message(stored_format, count):
    for bit in bits(sample_path(stored_format).read_bytes(), count):
        check_with_a_flipped_bit(stored_format, bit)
