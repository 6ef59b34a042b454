"""Remembered choices, as names and JSON values. What they mean is not known here."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from ludo_access.storage import rows
from ludo_access.storage.connections import peek
from ludo_access.storage.database import Database
from ludo_access.storage.errors import FILE_ERRORS


class StoredSettings:
    """Holds every value, so that one that the file missed or lost can be stored later."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.values = database.read(_stored) or {}
        self.unsaved: set[str] = set()

    def store(self, values: Mapping[str, object]) -> None:
        self.values.update(values)
        self.unsaved.update(values)
        self.catch_up()

    def catch_up(self) -> None:
        if not self.unsaved:
            return
        pairs = [(name, json.dumps(self.values[name])) for name in sorted(self.unsaved)]
        query = "REPLACE INTO settings VALUES (?, ?)"
        if self._database.write(lambda db: db.executemany(query, pairs)):
            self.unsaved.clear()

    def find_lost(self) -> None:
        """Only those that are missing: another window may have changed the others."""
        if (found := self._database.read(_stored)) is not None:
            self.unsaved |= self.values.keys() - found.keys()


def stored_language(path: Path) -> str:
    """For commands that have no other use for the file, so must not create, repair or await it."""
    with suppress(*FILE_ERRORS), closing(peek(path)) as db:
        return str(_stored(db).get("language", ""))
    return ""


def _stored(db: sqlite3.Connection) -> dict[str, object]:
    values = {}
    for name, text in rows.select(db, "settings"):
        with suppress(ValueError, RecursionError):
            values[name] = json.loads(text)
    return values
