"""Remembered choices, as names and JSON values."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ludo_access.storage.connection import FILE_ERRORS, peek

if TYPE_CHECKING:  # Every launch peeks at the language, and many need no more of storage.
    from ludo_access.storage.database import Database


def load_settings(database: "Database") -> dict[str, object]:
    return database.read(_read) or {}


def peek_at_settings(path: Path) -> dict[str, object]:
    """Read the settings without creating, migrating, repairing or waiting for the file."""
    with suppress(*FILE_ERRORS), closing(peek(path)) as db:
        return _read(db)
    return {}


def store_settings(database: "Database", values: Mapping[str, object]) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    database.change_eventually(
        ("settings", *values),
        lambda db: db.executemany("REPLACE INTO settings VALUES (?, ?)", rows),
    )


def _read(db: sqlite3.Connection) -> dict[str, object]:
    rows = db.execute("SELECT name, value FROM settings WHERE json_valid(value)")
    return {name: json.loads(value) for name, value in rows}
