"""The distant people whom this copy has met, each known by an id and never by a name."""

import sqlite3
from dataclasses import dataclass, field
from itertools import count

from ludo_access.game.game import FRIENDS
from ludo_access.game.people import NAME_LIMIT, key_of
from ludo_access.game.table import Seat
from ludo_access.storage import people
from ludo_access.storage.connection import first, select
from ludo_access.storage.database import Database


@dataclass(frozen=True)
class Friend:
    id: str
    name: str  # As this copy calls them.
    secret: str = ""  # Empty for someone who was only met at a friend's table.
    is_host: bool = False  # Whether their copy holds the table when the two meet.
    player: Seat = field(default_factory=Seat)  # Who plays with them here.
    seed: str = ""  # Of the last game together.


def everyone(database: Database) -> list[Friend]:
    """The friends who can be met without a code, the one played last first."""

    def read(db: sqlite3.Connection) -> list[Friend]:
        rows = select(db, "friends", "WHERE secret != '' ORDER BY rowid DESC")
        return [friend for row in rows if (friend := _friend(db, row))]

    return database.read(read) or []


def name_for(database: Database, friend_id: str, offered: str) -> str:
    """Their name here. A newcomer gets the offered one, with a number if that is taken."""

    def find(db: sqlite3.Connection) -> str:
        row = first(db, "friends", "WHERE id = ?", (friend_id,))
        if row and (known := _friend(db, row)):
            return known.name
        names = (offered if n == 1 else f"{offered[: NAME_LIMIT - 4]} {n}" for n in count(1))
        return next(name for name in names if not _name_of(db, key_of(name)))

    return database.read(find) or offered


def remember(database: Database, friend: Friend) -> None:
    def write(db: sqlite3.Connection) -> None:
        people.enroll(db, (Seat(name=friend.name),))
        db.execute(
            "REPLACE INTO friends VALUES (?, ?, ?, ?, ?, ?)",
            (
                friend.id,
                key_of(friend.name),
                friend.secret,
                friend.is_host,
                friend.player.person,
                friend.seed,
            ),
        )

    database.change(write)


def note_game(database: Database, friend_id: str, seed: str) -> None:
    """Make this the last game with a friend, and them the friend who was played last."""
    query = "UPDATE friends SET seed = ?, rowid = (SELECT max(rowid) + 1 FROM friends) WHERE id = ?"
    database.change(lambda db: db.execute(query, (seed, friend_id)))


def game_number(database: Database, seed: str) -> int | None:
    """The number under which the game with friends that has this seed is stored."""
    clause = "WHERE mode = ? AND seed = ? ORDER BY number DESC"
    row = database.read(lambda db: first(db, "game_modes", clause, (FRIENDS, seed)))
    return row["number"] if row else None


def _friend(db: sqlite3.Connection, row: sqlite3.Row) -> Friend | None:
    name = _name_of(db, row["key"])
    own_name = _name_of(db, people.key_behind(db, row["player"]))
    player = Seat(name=own_name, person=row["player"] if own_name else "")
    if not name:
        return None
    return Friend(row["id"], name, row["secret"], bool(row["is_host"]), player, row["seed"])


def _name_of(db: sqlite3.Connection, key: str | None) -> str:
    row = first(db, "people", "WHERE key = ?", (key,))
    return row["name"] if row else ""
