"""The distant people whom this copy has met, and the secrets by which it meets them again."""

import sqlite3
from dataclasses import dataclass
from itertools import count

from ludo_access.game.game import FRIENDS
from ludo_access.game.people import NAME_LIMIT, key_of
from ludo_access.game.table import UNNAMED, Seat
from ludo_access.storage import people
from ludo_access.storage.database import Database

_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM friends)"


@dataclass(frozen=True)
class Friend:
    """Someone whom a player here can meet without a code."""

    seat: Seat  # The person that they are in this copy.
    player: Seat  # Who plays with them here.
    secret: str
    was_invited: bool  # From this copy, and not the other way round.


def everyone(database: Database) -> list[Friend]:
    """The friends, with the one who was met last first."""

    def read(db: sqlite3.Connection) -> list[Friend]:
        found = []
        for row in db.execute("SELECT * FROM friends ORDER BY recency DESC").fetchall():
            both = people.identify(db, (Seat(person=row["person"]), Seat(person=row["player"])))
            found.append(Friend(both[0], both[1], row["secret"], bool(row["was_invited"])))
        return found

    return database.read(read) or []


def with_unfinished_games(database: Database) -> list[Friend]:
    """The friends who are at a table here whose last game is not over."""
    query = """SELECT json_extract(value, '$.person') FROM shared_tables, json_each(seats)
        WHERE last_seed IN (SELECT seed FROM games WHERE mode = ? AND NOT is_over)"""
    if not (seated := {person for (person,) in database.rows(query, (FRIENDS,))}):
        return []  # As at most launches.
    return [friend for friend in everyone(database) if friend.seat.person in seated]


def remember(database: Database, friend: Friend) -> None:
    """Store a friend as the one who was met last, in place of any earlier secret."""

    def write(db: sqlite3.Connection) -> None:
        seat, player = people.enroll(db, (friend.seat, friend.player))
        if seat.person != UNNAMED:  # Or they have been removed meanwhile.
            db.execute(
                f"REPLACE INTO friends VALUES (?, ?, ?, ?, {_NEXT_RECENCY})",
                (seat.person, player.person, friend.secret, friend.was_invited),
            )

    database.change_eventually(("friend", friend.seat.person, friend.player.person), write)


def person_for(database: Database, member_id: str, offered: str) -> Seat:
    """A member's person here. A newcomer gets the offered name, with a number if that is taken."""

    def find(db: sqlite3.Connection) -> Seat:
        if row := db.execute("SELECT person FROM members WHERE id = ?", (member_id,)).fetchone():
            return people.identify(db, (Seat(person=row["person"]),))[0]
        taken = {key for (key,) in db.execute("SELECT name_key FROM people")}
        names = (offered if n == 1 else f"{offered[: NAME_LIMIT - 4]} {n}" for n in count(1))
        free = next(name for name in names if key_of(name) not in taken)
        return people.identify(db, (Seat(name=free),))[0]

    seat = database.read(find) or Seat(name=offered, person=people.new_id())
    recognize(database, member_id, seat)
    return seat


def recognize(database: Database, member_id: str, person: Seat) -> None:
    """Know this id as that person at every table, unless it is known already."""

    def write(db: sqlite3.Connection) -> None:
        (seat,) = people.enroll(db, (person,))
        if seat.person != UNNAMED:
            db.execute("INSERT OR IGNORE INTO members VALUES (?, ?)", (member_id, seat.person))

    database.change_eventually(("member", member_id), write)
