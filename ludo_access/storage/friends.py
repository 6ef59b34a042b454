"""The distant people whom this copy has met."""

import sqlite3
from dataclasses import dataclass, field
from itertools import count

from ludo_access.game.people import NAME_LIMIT, key_of
from ludo_access.game.table import UNNAMED, Seat
from ludo_access.storage import people
from ludo_access.storage.database import Database

_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM friends)"


@dataclass(frozen=True)
class Friend:
    id: str  # By which the protocol knows them.
    seat: Seat  # The person that they are in this copy.
    secret: str = ""  # Empty for someone who was only met at a friend's table.
    is_host: bool = False  # Whether their copy holds the table when the two meet.
    player: Seat = field(default_factory=Seat)  # Who plays with them here.
    seed: str = ""  # Of the last game together.


def everyone(database: Database) -> list[Friend]:
    """The friends who can be met without a code, the one played last first."""

    def read(db: sqlite3.Connection) -> list[Friend]:
        rows = db.execute("SELECT * FROM friends WHERE secret != '' ORDER BY recency DESC")
        return [_friend(db, row) for row in rows]

    return database.read(read) or []


def seat_for(database: Database, friend_id: str, offered: str) -> Seat:
    """Their person here. A newcomer gets the offered name, with a number if that is taken."""

    def find(db: sqlite3.Connection) -> Seat:
        if row := db.execute("SELECT * FROM friends WHERE id = ?", (friend_id,)).fetchone():
            return _friend(db, row).seat
        taken = {key for (key,) in db.execute("SELECT name_key FROM people")}
        names = (offered if n == 1 else f"{offered[: NAME_LIMIT - 4]} {n}" for n in count(1))
        free = next(name for name in names if key_of(name) not in taken)
        return people.identify(db, (Seat(name=free),))[0]

    return database.read(find) or Seat(name=offered)


def remember(database: Database, friend: Friend) -> None:
    def write(db: sqlite3.Connection) -> None:
        seat, player = people.enroll(db, (friend.seat, friend.player))
        if seat.person != UNNAMED:  # Or they have been removed meanwhile.
            db.execute(
                f"REPLACE INTO friends VALUES (?, ?, ?, ?, ?, ?, {_NEXT_RECENCY})",
                (friend.id, seat.person, friend.secret, friend.is_host, player.person, friend.seed),
            )

    database.change_eventually(("friend", friend.id), write)


def _friend(db: sqlite3.Connection, row: sqlite3.Row) -> Friend:
    seat, player = people.identify(db, (Seat(person=row["person"]), Seat(person=row["player"])))
    return Friend(row["id"], seat, row["secret"], bool(row["is_host"]), player, row["seed"])
