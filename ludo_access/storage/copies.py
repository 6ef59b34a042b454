"""The copies beside the data file: its spare, its backup from before a migration, and so on.

They all hold friends' secrets, so only their owner may read them.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ludo_access.storage import schema
from ludo_access.storage.connection import (
    FILE_ERRORS,
    SQL_ERRORS,
    DamageError,
    InUseError,
    connect,
    is_lock,
    peek,
)

_SMALLEST_FILE = 512  # One page of SQLite's smallest size.
_ABANDONED_SECONDS = 3600  # No copy takes so long, so its program was killed.
_WRITE_VERSION = slice(18, 19)  # Above 2, SQLite takes the file to be read-only.
_OWNER_BITS = 0o700
_OWN_STEMS = ("ludo", "spare", "backup-of-*", "damaged-*", "old-spare-*", "unfinished-copy-*")


def spare_path(data_file: Path) -> Path:
    return data_file.with_name("spare.sqlite3")


def backup_path(data_file: Path, old_format: int) -> Path:
    return data_file.with_name(f"backup-of-format-{old_format}.sqlite3")


def unused_path(data_file: Path, prefix: str) -> Path:
    stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
    return data_file.with_name(f"{prefix}-{stamp}.sqlite3")


def make_private(data_file: Path) -> None:
    """Deny other users the stored files, and their folder unless it holds other things too."""
    folder = data_file.parent
    paths = [path for stem in _OWN_STEMS for path in folder.glob(f"{stem}.sqlite3*")]
    if {*folder.iterdir()} <= {*paths, folder / "voices"}:
        paths.append(folder)
    for path in paths:
        with suppress(OSError):  # It is on a read-only disk, or is another user's.
            path.chmod(path.stat().st_mode & _OWNER_BITS)


def write(path: Path, data: bytes, before_replacing: Callable[[], None] = lambda: None) -> None:
    """Create or replace a file in one step, so that a kill leaves the old one or the new."""
    new = unused_path(path, "unfinished-copy")
    try:
        new.touch(0o600)
        with new.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        before_replacing()
        try:
            new.replace(path)
        except PermissionError as error:  # Windows, while another program has the file open.
            raise InUseError(str(error)) from error
    finally:
        new.unlink(missing_ok=True)


def replace_data_file(path: Path, examined: bytes, data: bytes) -> None:
    """Replace the data file, unless it is in use or no longer holds the bytes examined."""

    def check_unused() -> None:
        try:
            with closing(connect(path)) as db:
                db.execute("BEGIN EXCLUSIVE")
        except SQL_ERRORS as error:  # A file too damaged to lock has no writer either.
            if is_lock(error):
                raise InUseError(str(error)) from error
        if path.read_bytes() != examined:
            raise InUseError("another window has changed or replaced the file")

    write(path.resolve(), data, check_unused)


def snapshot(db: sqlite3.Connection) -> bytes:
    """Copy a whole database and close it, so that no other window waits while it is checked."""
    with closing(db):
        db.execute("BEGIN")
        schema.format_of(db)  # This takes the lock.
        return db.serialize()


def load(data: bytes) -> sqlite3.Connection:
    """Open a snapshot in memory, in the current format. Raises if it is damaged, or newer."""
    db = connect()
    try:
        db.deserialize(data)
        if schema.format_of(db) == 0 or data[_WRITE_VERSION] > b"\x02":
            raise DamageError("the file is empty, or its header is wrong")
        if schema.format_of(db) < schema.FORMAT:
            from ludo_access.storage.migration import upgrade  # Few launches need it.

            schema.check_integrity(db)
            with db:
                db.execute("BEGIN")
                upgrade(db)
            db.execute("VACUUM")  # Free pages can hold the names of people removed long ago.
        schema.check_everything(db)
    except BaseException:
        db.close()
        raise
    return db


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Open a file without locking or changing it. An old format is migrated in memory."""
    check_not_emptied(path)
    with closing(peek(path)) as db:
        is_current = schema.format_of(db) == schema.FORMAT
    return peek(path) if is_current else load(snapshot(peek(path)))


def check_not_emptied(data_file: Path) -> None:
    """Raise for a file that was cut to nothing, which SQLite would take for a new one."""
    if spare_path(data_file).exists() and data_file.stat().st_size < _SMALLEST_FILE:
        raise DamageError("the file is empty")


def renew_spare(data_file: Path) -> None:
    """Replace the spare with a checked copy of the data file."""
    if not data_file.exists():
        return
    spare = spare_path(data_file)
    outdated = _modified(spare)

    def check_not_overtaken() -> None:
        if _modified(spare) != outdated:
            raise InUseError("another copy, which may be a later one, has become the spare")

    with closing(load(snapshot(connect(data_file)))) as copy:
        # A spare that cannot be read is worth nothing. One of a newer format raises.
        with suppress(*FILE_ERRORS), closing(peek(spare)) as old:
            schema.format_of(old)
        write(spare, copy.serialize(), check_not_overtaken)
    for path in data_file.parent.glob("unfinished-copy-*.sqlite3"):
        with suppress(FileNotFoundError):  # Another window has just moved its copy into place.
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()


def is_spare_stale(data_file: Path) -> bool:
    """Whether the data file has changed since the spare was made, or has none."""
    return _modified(data_file) > _modified(spare_path(data_file))


def _modified(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def retire_spare(data_file: Path) -> Path | None:
    """Rename the spare, so that it is neither used nor overwritten. None if there is none."""
    retired = unused_path(data_file, "old-spare")
    try:
        spare_path(data_file).rename(retired)
    except FileNotFoundError:
        return None
    return retired
