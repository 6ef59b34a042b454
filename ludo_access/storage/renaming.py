"""Changes or removes a person wherever the file has them, in the caller's transaction."""

import json
import sqlite3
from contextlib import suppress

from ludo_access.game.people import key_of
from ludo_access.storage import references, settings
from ludo_access.storage.rows import select

_TABLES_BY_KEY = ("skills", "puzzles", "ladder")
_DAMAGED_LIST = (ValueError, TypeError, RecursionError)  # Its game says so when it is opened.


def rename(db: sqlite3.Connection, key: str, new_name: str) -> None:
    new_key = key_of(new_name)
    settings.refresh_seats(db)  # Seats of an older format get their references while they can.
    db.execute("UPDATE people SET name = ?, key = ? WHERE key = ?", (new_name, new_key, key))
    db.execute("UPDATE OR REPLACE scores SET winner = ? WHERE winner = ?", (new_key, key))
    db.execute("UPDATE OR REPLACE scores SET loser = ? WHERE loser = ?", (new_key, key))
    for table in _TABLES_BY_KEY:
        db.execute(f"UPDATE OR REPLACE {table} SET key = ? WHERE key = ?", (new_key, key))
    references.redirect(db, key, new_key)
    settings.refresh_seats(db)
    _rename_in_games(db, key, new_name)


def remove(db: sqlite3.Connection, key: str) -> None:
    settings.refresh_seats(db)  # Seats of an older format get their references while they can.
    for table in ("people", *_TABLES_BY_KEY):
        db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
    db.execute("DELETE FROM scores WHERE ? IN (winner, loser)", (key,))
    references.redirect(db, key, references.REMOVED)
    settings.refresh_seats(db)
    _rename_in_games(db, key, "")


def _rename_in_games(db: sqlite3.Connection, key: str, new_name: str) -> None:
    """No revision rises, since no window has to catch up with a name."""

    def renamed(name: object) -> object:
        return new_name if key_of(str(name)) == key else name

    for row in select(db, "games", "WHERE names != '[]'"):
        with suppress(*_DAMAGED_LIST):
            names = [renamed(name) for name in json.loads(row["names"])]
            query = "UPDATE games SET names = ? WHERE number = ?"
            db.execute(query, (json.dumps(names), row["number"]))
    for row in select(db, "game_details", "WHERE seats NOT NULL"):
        with suppress(*_DAMAGED_LIST):
            seats = [[level, renamed(name)] for level, name in json.loads(row["seats"])]
            query = "UPDATE game_details SET seats = ? WHERE number = ?"
            db.execute(query, (json.dumps(seats), row["number"]))
