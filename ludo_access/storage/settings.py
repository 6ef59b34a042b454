"""Remembered choices, as names and JSON values. What they mean is not known here."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from ludo_access.storage.database import Database


def load(database: Database) -> dict[str, object]:
    return database.read(_stored) or {}


def store(database: Database, values: Mapping[str, object]) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    database.write(lambda db: db.executemany("REPLACE INTO settings VALUES (?, ?)", rows))


def stored_language(path: Path) -> str:
    """For commands that have no other use for the file, and so must not create or repair it."""
    # Not opened by a read-only URI: SQLite refuses one for a network share.
    with suppress(sqlite3.Error, OSError):
        path.stat()
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            return str(_stored(connection).get("language", ""))
    return ""


def _stored(connection: sqlite3.Connection) -> dict[str, object]:
    values = {}
    for name, text in connection.execute("SELECT name, value FROM settings"):
        with suppress(ValueError):
            values[name] = json.loads(text)
    return values
