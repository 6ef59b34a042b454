"""Opens the data file, reads its rows with their values checked, and sorts SQLite's errors."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import quote

from ludo_access.storage import schema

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
# Short, since Control C cannot end SQLite's own wait. The caller tries again.
_WAIT_SECONDS = 0.01
Value = TypeVar("Value")
Work = Callable[[sqlite3.Connection], Value]
_TYPES = {"INTEGER": int, "REAL": float, "TEXT": str, "BLOB": bytes}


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


class Transactions(Protocol):
    """What the stores need of `Database`, which imports them in order to migrate and repair."""

    def read(self, work: Work[Value]) -> Value | None: ...

    def write(self, work: Work[Value]) -> Value | None: ...

    def change(self, work: Work[object]) -> bool: ...


def in_memory() -> sqlite3.Connection:
    return _prepared(sqlite3.connect(":memory:"))


def connect(path: Path) -> sqlite3.Connection:
    return _prepared(sqlite3.connect(path, timeout=_WAIT_SECONDS))


def peek(path: Path) -> sqlite3.Connection:
    """Open for reading past any lock. It may see half of a write, so errors prove no damage."""
    # Slashes are quoted too, or SQLite would refuse a network share.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    return _prepared(sqlite3.connect(uri, uri=True))


def _prepared(db: sqlite3.Connection) -> sqlite3.Connection:
    db.isolation_level, db.row_factory, db.text_factory = None, sqlite3.Row, _text
    return db


def _text(data: bytes) -> str | bytes:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data  # As bytes, it fails the check of types.


@cache
def columns(table: str) -> dict[str, tuple[type, ...]]:
    """The types that each column may hold."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(schema.tables()[table])
        declared = db.execute(f"PRAGMA table_info({table})").fetchall()
    types: dict[str, tuple[type, ...]] = {}
    for _, name, kind, is_required, _, is_in_key in declared:
        if is_required or is_in_key:
            types[name] = (_TYPES[kind],)
        else:
            types[name] = (_TYPES[kind], type(None))
    return types


def select(
    db: sqlite3.Connection, table: str, clause: str = "", values: Sequence[object] = ()
) -> list[sqlite3.Row]:
    query = f"SELECT {', '.join(columns(table))} FROM {table} {clause}"
    found = db.execute(query, values).fetchall()
    if not all(is_sound(table, row) for row in found):
        raise DamageError(f"the table {table} holds a damaged value")
    return found


def is_sound(table: str, values: Sequence[object]) -> bool:
    """Whether a row, with its values in the order of the columns, can have been written."""
    if not all(map(isinstance, values, columns(table).values())):
        return False
    texts = (values[index] for index in _json_columns(table))
    return all(_is_json(text) for text in texts if text is not None)


@cache
def _json_columns(table: str) -> list[int]:
    return [list(columns(table)).index(name) for name in schema.JSON_COLUMNS.get(table, ())]


@lru_cache(maxsize=1024)  # The same people meet in game after game.
def _is_json(text: str) -> bool:
    try:
        # An emoji is stored as two escapes. One without the other parses, but is not text.
        json.dumps(json.loads(text), ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return False
    return True


def first(
    db: sqlite3.Connection, table: str, clause: str, values: Sequence[object]
) -> sqlite3.Row | None:
    found = select(db, table, clause, values)
    return found[0] if found else None


def check_types(
    db: sqlite3.Connection, table: str, clause: str = "", values: Sequence[object] = ()
) -> None:
    """Raise for a value of the wrong type. SQL would add to such a value, and so hide it."""
    select(db, table, clause, values)
