"""Keeps a spare copy beside the data file, and makes sure that only a sound file is copied."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from ludo_access.storage import migration, schema
from ludo_access.storage.connection import (
    FILE_ERRORS,
    DamageError,
    InUseError,
    check_types,
    connect,
    in_memory,
    peek,
)

_SMALLEST_FILE = 512  # One page of SQLite's smallest size.
_ABANDONED_SECONDS = 3600  # No copy takes so long, so its program was killed.


def path_beside(data_file: Path) -> Path:
    return data_file.with_name("spare.sqlite3")


def unused_path(data_file: Path, prefix: str) -> Path:
    stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
    return data_file.with_name(f"{prefix}-{stamp}.sqlite3")


def check_sound(db: sqlite3.Connection) -> None:
    """Examine a whole database, and raise if it is damaged or of a newer format."""
    tables = schema.tables(schema.version(db))
    if tables.keys() != schema.intact_tables(db):
        raise DamageError("the tables are not those of the file's format")
    for table in tables:
        check_types(db, table)
    verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise DamageError(verdict)


def check_not_emptied(data_file: Path) -> None:
    """Raise for a file that was cut to nothing, which SQLite would take for a new one."""
    if path_beside(data_file).exists() and data_file.stat().st_size < _SMALLEST_FILE:
        raise DamageError("the file is empty")


def make(db: sqlite3.Connection, data_file: Path) -> None:
    """Replace the spare with a checked copy of the open data file, and close that."""
    with closing(_snapshot(db)) as copy:
        check_sound(copy)
        if schema.version(copy) == 0:
            return  # The data file was deleted meanwhile.
        # A spare that cannot be read is worth nothing. One of a newer format raises.
        with suppress(*FILE_ERRORS), closing(peek(path_beside(data_file))) as old:
            schema.version(old)
        with written_beside(data_file, copy) as new:
            move_over(new, path_beside(data_file))
    _delete_abandoned(data_file)


def load(data_file: Path) -> sqlite3.Connection | None:
    """The spare in memory, in the current format. None if it is missing or damaged."""
    try:
        copy = _snapshot(peek(path_beside(data_file)))
        check_sound(copy)
        migration.upgrade(copy)
    except FILE_ERRORS:
        return None
    return copy


def is_stale(data_file: Path) -> bool:
    """Whether the data file has changed since the spare was made, or has none."""
    if not path_beside(data_file).exists():
        return data_file.exists()
    return data_file.stat().st_mtime > path_beside(data_file).stat().st_mtime


def made_on(data_file: Path) -> date:
    return date.fromtimestamp(path_beside(data_file).stat().st_mtime)


def retire(data_file: Path) -> Path | None:
    """Rename the spare, so that it is neither used nor overwritten. None if there is none."""
    retired = unused_path(data_file, "old-spare")
    try:
        path_beside(data_file).rename(retired)
    except FileNotFoundError:
        return None
    return retired


@contextmanager
def written_beside(data_file: Path, db: sqlite3.Connection) -> Iterator[Path]:
    """Write a database to a file of its own, which is deleted unless it is moved into place."""
    new = unused_path(data_file, "unfinished-copy")
    try:
        with closing(connect(new)) as target:
            target.execute("PRAGMA journal_mode = OFF")  # Half a copy is never used.
            db.backup(target)
        yield new
    finally:
        new.unlink(missing_ok=True)


def move_over(new: Path, old: Path) -> None:
    try:
        new.replace(old)
    except PermissionError as error:  # Windows, while another program has the file open.
        raise InUseError(str(error)) from error


def _snapshot(db: sqlite3.Connection) -> sqlite3.Connection:
    """Copy a database into memory and close it, so that no other window waits for the check."""
    with closing(db):
        # The backup call would wait for a lock without end, so the lock is taken first.
        db.execute("BEGIN")
        schema.version(db)
        copy = in_memory()
        db.backup(copy)
    return copy


def _delete_abandoned(data_file: Path) -> None:
    for path in data_file.parent.glob("unfinished-copy-*.sqlite3"):
        with suppress(FileNotFoundError):  # Another window has just moved its copy into place.
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
