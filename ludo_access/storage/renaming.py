"""Changes or removes a person wherever the file has them, in the caller's transaction."""

import sqlite3

from ludo_access.game.people import key_of
from ludo_access.storage import game_rows, references, settings

_TABLES_BY_KEY = ("skills", "puzzles", "ladder")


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
    game_rows.rename_seats(db, lambda name: new_name if key_of(name) == key else name)
