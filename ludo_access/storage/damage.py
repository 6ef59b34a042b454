"""Tells whether the file is corrupt, and puts a sound one in its place."""

import os
import time
from contextlib import closing
from pathlib import Path

from ludo_access.storage import rows, schema
from ludo_access.storage.connections import connect
from ludo_access.storage.errors import SQL_ERRORS, InUseError, is_lock, is_unwritable
from ludo_access.storage.salvage import salvage

_WRITE_VERSION = slice(18, 19)  # Above 2, SQLite takes the file to be read-only.


def repair(path: Path) -> Path | None:
    """Replace the file if it is damaged, and return where the old one is kept."""
    data = path.read_bytes()
    is_marked_read_only = data[_WRITE_VERSION] > b"\x02"
    if not (_is_damaged(path) or is_marked_read_only):
        return None
    stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
    aside = path.with_name(f"damaged-{stamp}.sqlite3")
    fresh = path.with_name(f"new-{stamp}.sqlite3")
    try:
        with closing(salvage(data)) as saved:
            _write(fresh, saved.serialize())
        # Copied, not renamed: there is never a moment without a file for another window to open.
        _write(aside, data)
        _swap(fresh, path, data)
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    finally:
        fresh.unlink(missing_ok=True)
    return aside


def _is_damaged(path: Path) -> bool:
    try:
        with closing(connect(path)) as db:
            db.execute("BEGIN")
            tables = schema.tables(schema.version(db))
            if not tables.keys() <= schema.intact_tables(db):
                return True
            for table in tables:
                rows.check_types(db, table)
            return bool(db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok")
    except SQL_ERRORS as error:
        if is_lock(error) or is_unwritable(error):
            raise
        return True


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _swap(fresh: Path, path: Path, examined: bytes) -> None:
    try:
        with closing(connect(path)) as db:
            db.execute("BEGIN EXCLUSIVE")
    except SQL_ERRORS as error:  # A file too damaged to lock has no writer either.
        if is_lock(error):
            raise InUseError(str(error)) from error
    if path.read_bytes() != examined:
        raise InUseError("another window has changed or replaced the file")
    try:
        fresh.replace(path)
    except PermissionError as error:  # Windows, while another program has the file open.
        raise InUseError(str(error)) from error
