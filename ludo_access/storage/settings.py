"""Remembered choices, as names and JSON values."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from ludo_access.storage import people
from ludo_access.storage.connection import FILE_ERRORS, Transactions, peek, select
from ludo_access.storage.people import SEATS_SETTING


class StoredSettings:
    """The settings of one run. They are held here, so that any the file missed can follow."""

    def __init__(self, database: Transactions) -> None:
        self._database = database
        self.values = database.read(_with_current_seats) or {}
        self.unsaved: set[str] = set()
        self._chosen: set[str] = set()  # In this run.

    def store(self, values: Mapping[str, object]) -> None:
        self.values.update(values)
        self.unsaved.update(values)
        self._chosen.update(values)
        self.catch_up()

    def catch_up(self) -> None:
        if not self.unsaved:
            return
        waiting = {name: self.values[name] for name in sorted(self.unsaved)}
        if self._database.change(lambda db: _write(db, waiting)):
            self.unsaved.clear()

    def store_again(self) -> None:
        """Store this run's choices once more, after a repair may have brought older ones back."""
        self.unsaved |= self._chosen
        self.catch_up()

    def find_lost(self) -> None:
        """Mark for storing what the file lacks. Another window may have changed the others."""
        found = self._database.read(_stored)
        if found is not None:
            self.unsaved |= self.values.keys() - found.keys()


def stored_language(path: Path) -> str:
    return str(peeked_settings(path).get("language", ""))


def peeked_settings(path: Path) -> dict[str, object]:
    """Read the settings without creating, repairing or waiting for the file."""
    with suppress(*FILE_ERRORS), closing(peek(path)) as db:
        return _stored(db)
    return {}


def _stored(db: sqlite3.Connection) -> dict[str, object]:
    return {row["name"]: json.loads(row["value"]) for row in select(db, "settings")}


def _with_current_seats(db: sqlite3.Connection) -> dict[str, object]:
    values = _stored(db)
    if SEATS_SETTING in values:
        values[SEATS_SETTING] = people.current_listed_seats(db, values[SEATS_SETTING])
    return values


def _write(db: sqlite3.Connection, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        stored = people.current_listed_seats(db, value) if name == SEATS_SETTING else value
        db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(stored)))
