"""Opens SQLite connections, and classifies SQLite's errors."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import quote

# Damage can also show as text that is not UTF-8 or not JSON, as a request for an absurd size, or
# as a row with a missing column or a value of another type.
SQL_ERRORS = (sqlite3.Error, ValueError, MemoryError, OverflowError, IndexError, TypeError)
FILE_ERRORS = (*SQL_ERRORS, OSError)
_UNWRITABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
# Short, since Control C cannot end SQLite's own wait. The caller tries again.
_WAIT_SECONDS = 0.01


class DamageError(sqlite3.DatabaseError):
    """The file holds what no version of the game can have written."""


class InUseError(OSError):
    """Another program is using the file, so it cannot be replaced yet."""


def _error_code(error: Exception) -> int:
    """The general kind of error, which is the low byte of SQLite's extended code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_lock(error: Exception) -> bool:
    return isinstance(error, InUseError) or _error_code(error) == sqlite3.SQLITE_BUSY


def is_unwritable(error: Exception) -> bool:
    return isinstance(error, OSError) or _error_code(error) in _UNWRITABLE


def connect(path: Path | str = ":memory:") -> sqlite3.Connection:
    return _configured(sqlite3.connect(path, timeout=_WAIT_SECONDS))


def peek(path: Path) -> sqlite3.Connection:
    """Open for reading past any lock. It may see half of a write, so errors prove no damage."""
    # Slashes are quoted too, or SQLite would refuse a network share.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    return _configured(sqlite3.connect(uri, uri=True))


def _configured(db: sqlite3.Connection) -> sqlite3.Connection:
    db.isolation_level, db.row_factory = None, sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # Or VACUUM would need a writable disk.
    return db
