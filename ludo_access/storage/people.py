"""The people who play. Everything else refers to a person by id, so a name is stored only here."""

import os
import sqlite3
from dataclasses import replace

from ludo_access.game.people import key_of
from ludo_access.game.table import UNNAMED, Seat, Seats
from ludo_access.storage.database import Database


def everyone(database: Database) -> list[Seat]:
    """A seat for each named person, in the order of their names."""
    query = "SELECT id, name FROM people WHERE id != ? ORDER BY name_key"
    return [Seat(name=name, person=person) for person, name in database.rows(query, (UNNAMED,))]


def current(database: Database, seats: Seats) -> Seats:
    """Return the seats with their people's ids and current names. Nothing is stored."""
    if not any(seat.person or seat.name for seat in seats):
        return seats
    return database.read(lambda db: identify(db, seats)) or seats


def enrolled(database: Database, seats: Seats) -> Seats:
    """As `current`, and store any new people."""
    seats = current(database, seats)
    if ids := [seat.person for seat in seats if seat.person]:
        database.change_eventually(("people", *ids), lambda db: enroll(db, seats))
    return seats


def rename(database: Database, person: int, name: str) -> bool:
    query = "UPDATE people SET name = ?, name_key = ? WHERE id = ?"
    return database.change(lambda db: db.execute(query, (name, key_of(name), person)))


def remove(database: Database, person: int) -> bool:
    """Delete a person, and all that refers to them. Their seats and friends pass to the unnamed."""

    def delete(db: sqlite3.Connection) -> None:
        db.execute("UPDATE OR IGNORE friends SET player = ? WHERE player = ?", (UNNAMED, person))
        db.execute("DELETE FROM people WHERE id = ?", (person,))
        db.execute(
            """DELETE FROM shared_tables WHERE EXISTS
                (SELECT 1 FROM json_each(seats) WHERE json_extract(value, '$.person') = ?)""",
            (person,),
        )
        db.execute("INSERT OR IGNORE INTO removed_people VALUES (?)", (person,))

    if not database.change(delete):
        return False
    database.purge_deleted_rows()
    return True


def new_id() -> int:
    return int.from_bytes(os.urandom(8), "big", signed=True)


def identify(db: sqlite3.Connection, seats: Seats) -> Seats:
    """Look up each seat's person by id, or else by name. A new name gets a new id."""
    return tuple(_identified(db, seat) for seat in seats)


def enroll(db: sqlite3.Connection, seats: Seats) -> Seats:
    """As `identify`, and store any new people."""
    for seat in identify(db, seats):
        query = "INSERT OR IGNORE INTO people (id, name, name_key) VALUES (?, ?, ?)"
        db.execute(query, (seat.person, seat.name, key_of(seat.name)))
    return identify(db, seats)  # Two seats with one new name are now one person.


def _identified(db: sqlite3.Connection, seat: Seat) -> Seat:
    key = key_of(seat.name)
    if seat.person != UNNAMED:
        if row := db.execute("SELECT name FROM people WHERE id = ?", (seat.person,)).fetchone():
            return replace(seat, name=row["name"])
        is_removed = db.execute("SELECT 1 FROM removed_people WHERE id = ?", (seat.person,))
        if is_removed.fetchone() or not key:
            return replace(seat, name="", person=UNNAMED)
    if not key:
        return seat
    if row := db.execute("SELECT id, name FROM people WHERE name_key = ?", (key,)).fetchone():
        return replace(seat, name=row["name"], person=row["id"])
    return replace(seat, person=seat.person or new_id())
