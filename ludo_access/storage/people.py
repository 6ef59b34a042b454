"""People, each with a running record and a score against each other person."""

import sqlite3
from dataclasses import replace

from ludo_access.game.people import Person, key_of
from ludo_access.game.results import Tally
from ludo_access.game.table import Seat, Seats
from ludo_access.storage import adoption, person_rows, references, renaming, schema
from ludo_access.storage.connections import Transactions
from ludo_access.storage.rows import select


def enrolled(database: Transactions, seats: Seats) -> Seats:
    """Make people of the named seats, and give each a reference.

    If the file cannot be written, the references hold all the same, and the people are made
    when a game of theirs is saved.
    """
    if all(seat.person or not seat.name for seat in seats):
        return current(database, seats)
    return database.write(lambda db: person_rows.enroll(db, seats)) or current(database, seats)


def current(database: Transactions, seats: Seats) -> Seats:
    """The seats with the names of now. That of a removed person is unnamed."""
    if not any(seat.name for seat in seats):
        return seats
    found = database.read(lambda db: references.current(db, seats))
    return found or tuple(map(_with_a_reference, seats))


def _with_a_reference(seat: Seat) -> Seat:
    key = key_of(seat.name)
    if seat.person or not key:
        return seat
    return replace(seat, person=references.unused_reference(key))


def everyone(database: Transactions) -> list[Person]:
    """Every person's name and record, without their scores."""
    by_key = database.read(_by_key) or {}
    return list(by_key.values())


def person(database: Transactions, name: str) -> Person | None:
    return database.read(lambda db: _with_scores(db, key_of(name)))


def _by_key(db: sqlite3.Connection) -> dict[str, Person]:
    if schema.version(db) == 1:  # People are still only names in games.
        adoption.adopt_people(db)
    rows = select(db, "people", "ORDER BY key")
    return {row["key"]: Person(row["name"], Tally(row["played"], row["won"])) for row in rows}


def _with_scores(db: sqlite3.Connection, key: str) -> Person | None:
    known = _by_key(db)
    if key not in known:
        return None
    rows = select(db, "scores", "WHERE ? IN (winner, loser)", (key,))
    wins = {(row["winner"], row["loser"]): row["games"] for row in rows}
    for other_key, other in known.items():
        ahead, behind = wins.get((key, other_key), 0), wins.get((other_key, key), 0)
        if ahead or behind:
            known[key].scores[other.name] = (ahead, behind)
    return known[key]


def add(database: Transactions, name: str) -> bool:
    return database.change(lambda db: person_rows.add(db, name))


def rename(database: Transactions, old: str, new: str) -> bool:
    """Their record, their saved games and the remembered table all follow."""
    return database.change(lambda db: renaming.rename(db, key_of(old), new))


def remove(database: Transactions, name: str) -> bool:
    """Forget a person. Their saved games stay, with nobody's name on that seat."""
    return database.change(lambda db: renaming.remove(db, key_of(name)))
