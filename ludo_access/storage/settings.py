"""Remembered choices, as names and JSON values. Only the seats are understood here."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from ludo_access.game.table import seats_as_list, seats_from
from ludo_access.storage import references, rows
from ludo_access.storage.connections import Transactions, peek
from ludo_access.storage.errors import FILE_ERRORS

_SEATS = "seats"  # Of the remembered table. They refer to people, so they follow them.


class StoredSettings:
    """Holds every value, so that one that the file missed or lost can be stored later."""

    def __init__(self, database: Transactions) -> None:
        self._database = database
        self.values = database.read(_with_current_seats) or {}
        self.unsaved: set[str] = set()

    def store(self, values: Mapping[str, object]) -> None:
        self.values.update(values)
        self.unsaved.update(values)
        self.catch_up()

    def catch_up(self) -> None:
        if not self.unsaved:
            return
        waiting = {name: self.values[name] for name in sorted(self.unsaved)}
        if self._database.change(lambda db: _write(db, waiting)):
            self.unsaved.clear()

    def find_lost(self) -> None:
        """Mark for storing what the file lacks. Another window may have changed the others."""
        found = self._database.read(_stored)
        if found is not None:
            self.unsaved |= self.values.keys() - found.keys()


def refresh_seats(db: sqlite3.Connection) -> None:
    """Give the remembered table the names of now, as part of the caller's transaction."""
    values = _stored(db)
    if _SEATS in values:
        _write(db, {_SEATS: values[_SEATS]})


def stored_language(path: Path) -> str:
    return str(peeked_settings(path).get("language", ""))


def peeked_settings(path: Path) -> dict[str, object]:
    """For commands that have no other use for the file, so must not create, repair or await it."""
    with suppress(*FILE_ERRORS), closing(peek(path)) as db:
        return _stored(db)
    return {}


def _stored(db: sqlite3.Connection) -> dict[str, object]:
    return {row["name"]: json.loads(row["value"]) for row in rows.select(db, "settings")}


def _with_current_seats(db: sqlite3.Connection) -> dict[str, object]:
    values = _stored(db)
    if _SEATS in values:
        values[_SEATS] = _current_seats(db, values[_SEATS])
    return values


def _write(db: sqlite3.Connection, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        stored = _current_seats(db, value) if name == _SEATS else value
        db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(stored)))


def _current_seats(db: sqlite3.Connection, listed: object) -> object:
    """A value that is no list of seats is left as it is, and reads as the default."""
    if not isinstance(listed, list):
        return listed
    try:
        seats = seats_from(listed, len(listed))
    except ValueError:
        return listed
    return seats_as_list(references.current(db, seats))
