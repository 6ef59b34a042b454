"""Which person a seat refers to, through every rename and removal.

A reference outlives its person, so that no window can mistake a removed person for a new one.
"""

import hashlib
import sqlite3
from dataclasses import replace
from itertools import count

from ludo_access.game.people import key_of
from ludo_access.game.table import Seat, Seats
from ludo_access.storage.rows import first, select

REMOVED = ""  # In the place of a key.


def unused_reference(key: str, namesakes: int = 0) -> str:
    """Derived, not drawn, so that all windows agree on it before any can write it down."""
    text = f"{namesakes} {key}".encode(errors="surrogatepass")
    return hashlib.sha256(text).hexdigest()[:16]


def reference_to(db: sqlite3.Connection, key: str) -> str:
    """The reference that the person with this key has, or is going to have."""
    if known := select(db, "person_references", "WHERE key = ? ORDER BY reference", (key,)):
        return str(known[0]["reference"])
    candidates = (unused_reference(key, namesakes) for namesakes in count())
    return next(each for each in candidates if key_behind(db, each) is None)


def key_behind(db: sqlite3.Connection, reference: str) -> str | None:
    """The person's key of now, or REMOVED. None if the reference was never written down."""
    row = first(db, "person_references", "WHERE reference = ?", (reference,))
    return row["key"] if row else None


def note(db: sqlite3.Connection, reference: str, key: str) -> None:
    db.execute("INSERT OR IGNORE INTO person_references VALUES (?, ?)", (reference, key))


def redirect(db: sqlite3.Connection, old_key: str, new_key: str) -> None:
    """Make every reference to one key lead to another, or to REMOVED."""
    note(db, reference_to(db, old_key), old_key)
    db.execute("UPDATE person_references SET key = ? WHERE key = ?", (new_key, old_key))


def current(db: sqlite3.Connection, seats: Seats) -> Seats:
    """The seats with the names of now, and a reference for each name."""
    return tuple(_current_seat(db, seat) for seat in seats)


def _current_seat(db: sqlite3.Connection, seat: Seat) -> Seat:
    if not key_of(seat.name):
        return seat
    reference = seat.person or reference_to(db, key_of(seat.name))
    key = key_behind(db, reference)
    if key == REMOVED:
        return replace(seat, name="", person="")
    person = first(db, "people", "WHERE key = ?", (key or key_of(seat.name),))
    return replace(seat, name=person["name"] if person else seat.name, person=reference)
