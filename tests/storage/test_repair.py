"""What counts as damage, and when a damaged file may be replaced."""

import re
import sqlite3
import threading

import pytest

from ludo_access.storage import database, repair, schema, spare
from ludo_access.storage.database import Database, Locked, Unwritable
from ludo_access.storage.errors import InUseError, is_lock
from ludo_access.storage.repair import Repaired
from tests.storage.files import execute, locked, root_page, set_aside, zero


def everything():
    return {table: sorted(execute(f"SELECT * FROM {table}")) for table in schema.tables(1)}


def store(db):
    return db.execute("REPLACE INTO settings VALUES ('rate', '100')")


def test_a_sound_file_of_any_format_is_left_alone(sample):
    before = sample.read_bytes()
    assert repair.repair(sample) is None and sample.read_bytes() == before
    checked = Database(sample, durable=False)
    checked.check()
    assert execute("SELECT value FROM settings WHERE name = 'checked'") == [("true",)]
    assert (repair.repair(sample), checked.take_notices(), set_aside()) == (None, [], [])


@pytest.mark.parametrize(
    "harm",
    [
        lambda: zero(root_page("games_by_recency")),
        lambda: execute("PRAGMA user_version = 0"),
        lambda: execute("ALTER TABLE streaks ADD COLUMN extra"),
        lambda: execute("PRAGMA application_id = 1"),
    ],
    ids=["index", "version", "declaration", "application"],
)
def test_damage_outside_the_rows_costs_none_of_them(sample, harm):
    before = everything()
    harm()
    broken = sample.read_bytes()
    aside = repair.repair(sample).damaged_file
    assert re.fullmatch(r"damaged-\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{4}\.sqlite3", aside.name)
    assert (aside.read_bytes(), everything()) == (broken, before)
    assert repair.repair(sample) is None and {*sample.parent.iterdir()} == {sample, aside}


def test_each_repair_is_counted_and_told(sample):
    mended = Database(sample, durable=False)
    for count in (1, 2):
        zero(1)
        assert mended.write(store) and mended.repairs == count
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
    def overtaken(_path):
        execute("UPDATE faces SET count = 1")

    execute("UPDATE faces SET count = 'x'")
    monkeypatch.setattr(spare, "load", overtaken)
    with pytest.raises(InUseError):
        repair.repair(sample)
    assert (execute("SELECT DISTINCT count FROM faces"), set_aside()) == ([(1,)], [])


def test_a_file_that_refuses_writes_is_told_as_unwritable_and_not_replaced(sample):
    refused = Database(sample, durable=False)
    assert refused.write(lambda db: db.execute("PRAGMA query_only = ON") and store(db)) is None
    assert [type(notice) for notice in refused.take_notices()] == [Unwritable]
    assert set_aside() == []


def test_each_spell_of_a_lock_is_told_once_and_read_past(sample, monkeypatch):
    monkeypatch.setattr(database, "_HELD_SECONDS", 0)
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
        patch.setattr(database, "_HELD_SECONDS", 0)
        assert shared.write(store) is None
    shared.wait_again() if reason == "last chance" else shared.write(store)
    holder = sqlite3.connect(sample, isolation_level=None, check_same_thread=False)
    holder.execute("BEGIN EXCLUSIVE")
    threading.Timer(0.05, holder.close).start()
    assert shared.write(store)
