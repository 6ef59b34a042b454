"""Replaces a damaged data file with its spare, plus what can still be read.

A table that reads whole is the truth, so what it lacks stays gone. Any other table is the
spare's, brought up to date by the rest and overlaid with the rows that still read.
"""

import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from ludo_access.game.people import key_of
from ludo_access.storage import game_rows, games, migration, people, schema, spare, totals
from ludo_access.storage.connection import (
    SQL_ERRORS,
    InUseError,
    columns,
    connect,
    in_memory,
    is_lock,
    is_sound,
    is_unwritable,
    peek,
    select,
)
from ludo_access.storage.game_rows import UnreadableGameError

_WRITE_VERSION = slice(18, 19)  # Above 2, SQLite takes the file to be read-only.
_MOST_MISSES = 1000  # More rows than one page can hold.
_BOOKKEEPING = ("revision", "recency")  # Their loss need not cost a game.
_GAME_TABLES = ("games", "game_details", "game_modes")
_RESULT_TABLES = ("results", "streaks", "people", "scores", "ladder", "dailies")
# By table: a count that only a reset lowers, and the columns that tell the rows apart.
_RISING_COUNTS = {
    "results": ("played", ("kind", "players", "level")),
    "streaks": ("best", ("kind",)),
    "people": ("played", ("key",)),
}

_Row = dict[str, Any]


@dataclass(frozen=True)
class Repaired:
    damaged_file: Path  # Where it is kept.
    spare_day: date | None  # None if there was no spare to use.
    has_made_practice: bool  # Of games that may have counted already.


@dataclass(frozen=True)
class _Readable:
    """What is left of one table."""

    rows: list[_Row]
    is_whole: bool


_Tables = dict[str, _Readable]


def repair(path: Path) -> Repaired | None:
    """Replace the file if it is damaged. None if it is sound."""
    examined = path.read_bytes()
    if not (_is_damaged(path) or examined[_WRITE_VERSION] > b"\x02"):
        return None
    from_spare = spare.load(path)
    spare_day = spare.made_on(path) if from_spare else None
    db, has_made_practice = _merged(from_spare, path)
    aside = spare.unused_path(path, "damaged")
    try:
        with closing(db), spare.written_beside(path, db) as new:
            # Copied, not renamed: another window never finds the file missing.
            with aside.open("wb") as file:
                file.write(examined)
                file.flush()
                os.fsync(file.fileno())
            _check_unused(path, examined)
            spare.move_over(new, path)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    if spare_day is None:
        spare.retire(path)  # It may be of use to someone, or only have been unreadable for now.
    return Repaired(aside, spare_day, has_made_practice)


def preview(path: Path) -> sqlite3.Connection:
    """What a repair would give, in memory, for a file that cannot be replaced yet."""
    db, _ = _merged(spare.load(path), path)
    return db


def _is_damaged(path: Path) -> bool:
    try:
        spare.check_not_emptied(path)
        with closing(connect(path)) as db:
            db.execute("BEGIN")
            spare.check_sound(db)
    except SQL_ERRORS as error:
        if is_lock(error) or is_unwritable(error):
            raise
        return True
    return False


def _check_unused(path: Path, examined: bytes) -> None:
    try:
        with closing(connect(path)) as db:
            db.execute("BEGIN EXCLUSIVE")
    except SQL_ERRORS as error:  # A file too damaged to lock has no writer either.
        if is_lock(error):
            raise InUseError(str(error)) from error
    if path.read_bytes() != examined:
        raise InUseError("another window has changed or replaced the file")


def _merged(from_spare: sqlite3.Connection | None, path: Path) -> tuple[sqlite3.Connection, bool]:
    """The spare with what the file still gives, and whether any game had to become practice."""
    with closing(peek(path)) as damaged:
        version = _version_by_tables(damaged)
        found = {table: _readable(damaged, table) for table in schema.tables()}
    db = from_spare or in_memory()
    schema.add_tables(db)

    _follow_people(db, found)
    was_reset = _shows_a_reset(db, found)
    if was_reset:
        totals.clear(db)

    spare_records = {row["number"]: row["record"] for row in select(db, "games")}
    numbers = {row["number"] for row in found["games"].rows}
    _take_games(db, found, numbers)
    if version == 2 and not found["game_details"].is_whole:
        migration.mark_doubtful_seats(db, numbers - spare_records.keys())
    # Without a spare, or after a reset, nothing tells which games the lost totals had counted.
    if from_spare and not was_reset:
        _count_later_play(db, spare_records)

    set_back = {row["number"] for row in select(db, "games")} - numbers
    still_to_count, known_results = games.still_to_count(db, set_back), _results(db)
    for table in found.keys() - _GAME_TABLES:
        if table != "faces" or not set_back:  # A game that is set back rolls those dice again.
            _take(db, table, found[table])
    if version == 1 and not from_spare:
        people.add_from_games(db)
    # A result that no readable game explains may be that of a game which is set back.
    if still_to_count and _results(db) != known_results:
        db.executemany("UPDATE games SET practice = 1 WHERE number = ?", zip(still_to_count))
        return db, True
    return db, False


def _version_by_tables(damaged: sqlite3.Connection) -> int | None:
    try:
        intact = schema.intact_tables(damaged)
    except SQL_ERRORS:
        return None
    versions = range(1, len(schema.MIGRATIONS) + 1)
    return next((each for each in versions if schema.tables(each).keys() == intact), None)


def _readable(damaged: sqlite3.Connection, table: str) -> _Readable:
    with suppress(*SQL_ERRORS):  # Then it is read row by row.
        # A bad page can hide rows from a scan without any error.
        if damaged.execute(f"PRAGMA integrity_check({table})").fetchone()[0] == "ok":
            # By our own names, as SQLite gives those of the file, where a letter's case may differ.
            rows = [dict(zip(columns(table), row, strict=True)) for row in select(damaged, table)]
            return _Readable(rows, is_whole=True)
    found = _rows_one_by_one(damaged, table)
    for row in found:
        row |= {name: 0 for name in _BOOKKEEPING if not isinstance(row.get(name, 0), int)}
    sound = [row for row in found if is_sound(table, list(row.values()))]
    return _Readable(sound, is_whole=False)


def _rows_one_by_one(damaged: sqlite3.Connection, table: str) -> list[_Row]:
    """Ask for each row in turn, which gets past a bad page where a scan would stop."""
    names = list(columns(table))
    query = f"SELECT rowid, {', '.join(names)} FROM {table} WHERE rowid >= ? LIMIT ?"
    try:
        damaged.execute(query, (0, 0))
    except SQL_ERRORS:  # The table itself cannot be found.
        return []
    found, wanted, misses = [], 0, 0
    while misses < _MOST_MISSES:
        try:
            row = damaged.execute(query, (wanted, 1)).fetchone()
        except SQL_ERRORS:
            wanted, misses = wanted + 1, misses + 1
            continue
        if row is None:
            break
        if row[0] < wanted:  # A damaged page has led backwards.
            wanted, misses = wanted + 1, misses + 1
        else:
            found.append(dict(zip(names, row[1:], strict=True)))
            wanted, misses = row[0] + 1, 0
    return found


def _follow_people(db: sqlite3.Connection, found: _Tables) -> None:
    """Repeat in the spare each rename and removal that the damaged file shows."""
    keys = {row["reference"]: row["key"] for row in found["person_references"].rows}
    present = {row["key"]: row["name"] for row in found["people"].rows}
    renamed = {}
    for row in select(db, "people"):
        reference = people.reference_to(db, row["key"])
        key = keys.get(reference, row["key"])
        if key == people.REMOVED:
            people.remove_rows(db, row["key"])
        elif key != row["key"]:
            people.rename_rows(db, row["key"], reference)  # For now, as two may have swapped names.
            renamed[reference] = present.get(key) or _name_in_games(found, key)
        elif found["people"].is_whole and key not in present:
            people.remove_rows(db, key)
            # It may have been a rename, so a seat with this reference keeps its name.
            db.execute("DELETE FROM person_references WHERE reference = ?", (reference,))
    for reference, name in renamed.items():
        if select(db, "people", "WHERE key = ?", (key_of(name),)):
            people.remove_rows(db, key_of(name))
        people.rename_rows(db, reference, name)


def _name_in_games(found: _Tables, key: str) -> str:
    """How the readable games spell a person's name, or else the key itself."""
    for row in found["games"].rows:
        try:
            names = game_rows.names_in(row["names"])
        except ValueError:
            continue
        if spellings := [name for name in names if key_of(name) == key]:
            return spellings[0]
    return key


def _shows_a_reset(db: sqlite3.Connection, found: _Tables) -> bool:
    for table, (count, key) in _RISING_COUNTS.items():
        now = {tuple(row[name] for name in key): row[count] for row in found[table].rows}
        for row in select(db, table):
            count_now = now.get(tuple(row[name] for name in key))
            if count_now is None and found[table].is_whole:
                return True
            if count_now is not None and count_now < row[count]:
                return True
    return False


def _take_games(db: sqlite3.Connection, found: _Tables, numbers: set[int]) -> None:
    """Take the games with these numbers. Any other keeps all its rows from the spare."""
    _take(db, "games", found["games"])
    for table in _GAME_TABLES[1:]:
        if found[table].is_whole:
            db.executemany(f"DELETE FROM {table} WHERE number = ?", zip(numbers))
        own_rows = [row for row in found[table].rows if row["number"] in numbers]
        _take(db, table, _Readable(own_rows, is_whole=False))
    migration.mark_listed_seats(db)


def _take(db: sqlite3.Connection, table: str, readable: _Readable) -> None:
    if readable.is_whole:
        db.execute(f"DELETE FROM {table}")
    values = ", ".join(f":{name}" for name in columns(table))
    db.executemany(f"REPLACE INTO {table} VALUES ({values})", readable.rows)


def _count_later_play(db: sqlite3.Connection, spare_records: dict[int, str]) -> None:
    """Add to the spare's totals what the games show was played since."""
    for row in select(db, "games", "ORDER BY recency"):
        counted = spare_records.get(row["number"], "")
        if row["record"] == counted or not row["record"].startswith(counted):
            continue
        with suppress(UnreadableGameError):  # It says so when it is opened.
            game = game_rows.replayed(game_rows.from_row(db, row))
            people.add_named(db, game.seats)
            totals.add_game(db, game, row["number"], {}, [counted])


def _results(db: sqlite3.Connection) -> list[set[tuple[object, ...]]]:
    return [{tuple(row) for row in select(db, table)} for table in _RESULT_TABLES]
