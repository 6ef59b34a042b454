"""Reads rows and checks each value against its column's declared type, which SQLite does not."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache

from ludo_access.storage import schema
from ludo_access.storage.errors import DamageError

_TYPES = {"INTEGER": int, "REAL": float, "TEXT": str, "BLOB": bytes}


def prepare(db: sqlite3.Connection) -> sqlite3.Connection:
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


def is_sound(table: str, row: sqlite3.Row | Mapping[str, object]) -> bool:
    if not all(isinstance(row[name], allowed) for name, allowed in columns(table).items()):
        return False
    texts = (row[name] for name in schema.JSON_COLUMNS.get(table, ()))
    return all(_is_json(str(text)) for text in texts if text is not None)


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
