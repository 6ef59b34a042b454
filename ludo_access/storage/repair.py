"""Sets a damaged data file aside, and restores its spare."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from ludo_access.storage import copies, schema
from ludo_access.storage.connection import FILE_ERRORS, SQL_ERRORS, connect, is_lock, is_unwritable
from ludo_access.storage.notices import Repaired


def repair(path: Path) -> Repaired | None:
    """Replace the file if it is damaged. Returns None if it is sound."""
    examined = path.read_bytes()
    if not _is_damaged(path):
        return None
    replacement, spare_day = load_spare(path)
    aside = copies.unused_path(path, "damaged")
    try:
        with closing(replacement):
            copies.write(aside, examined)  # Not renamed, or another window could find no file.
            copies.replace_data_file(path, examined, replacement.serialize())
    except OSError:
        aside.unlink(missing_ok=True)
        raise
    if spare_day is None:
        copies.retire_spare(path)  # It may only have been unreadable for now.
    return Repaired(aside, spare_day)


def load_spare(path: Path) -> tuple[sqlite3.Connection, date | None]:
    """The spare in memory, and its date. Without a good one, an empty database and None."""
    spare = copies.spare_path(path)
    try:
        return copies.load(spare.read_bytes()), date.fromtimestamp(spare.stat().st_mtime)
    except FILE_ERRORS:
        empty = connect()
        schema.create(empty)
        return empty, None


def _is_damaged(path: Path) -> bool:
    try:
        copies.check_not_emptied(path)
        if path.stat().st_size:  # Otherwise it is new, and its tables could not be written.
            copies.load(copies.snapshot(connect(path))).close()
    except SQL_ERRORS as error:
        if is_lock(error) or is_unwritable(error):
            raise
        return True
    return False
