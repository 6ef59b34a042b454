"""What SQLite's errors mean."""

import sqlite3

# A damaged file can put bytes that are not UTF-8 in a message, or ask for absurd sizes.
SQL_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError, OverflowError)
FILE_ERRORS = (*SQL_ERRORS, OSError)
_UNWRITABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class DamageError(sqlite3.DatabaseError):
    """The file holds what no version of the game can have written."""


class InUseError(OSError):
    """Another program is using the file, so it cannot be replaced yet."""


def _code(error: Exception) -> int:
    """The general kind of error, which is the low byte of SQLite's extended code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_lock(error: Exception) -> bool:
    return isinstance(error, InUseError) or _code(error) == sqlite3.SQLITE_BUSY


def is_unwritable(error: Exception) -> bool:
    return isinstance(error, OSError) or _code(error) in _UNWRITABLE
