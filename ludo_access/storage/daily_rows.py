"""Which game is a day's counted try, as part of the caller's transaction.

A repair can give a number to another game, so a number is believed only if the game agrees.
"""

import sqlite3
from datetime import date

from ludo_access.storage import game_rows
from ludo_access.storage.game_rows import StoredGame
from ludo_access.storage.rows import first, select


def counted_try(db: sqlite3.Connection, day: date) -> StoredGame | None:
    if noted := first(db, "dailies", "WHERE day = ?", (str(day),)):
        candidates = [noted]
    else:
        candidates = select(db, "game_details", "WHERE day = ? ORDER BY number", (str(day),))
    for candidate in candidates:
        stored = game_rows.read(db, candidate["number"])
        if stored and stored.content.details.day == str(day) and not stored.content.basics.practice:
            return stored
    return None


def has_tried(db: sqlite3.Connection, day: date) -> bool:
    if first(db, "dailies", "WHERE day = ?", (str(day),)):
        return True
    return counted_try(db, day) is not None


def note_try(db: sqlite3.Connection, day: date, number: int) -> None:
    db.execute(
        "INSERT INTO dailies VALUES (:day, :number, 0)"
        " ON CONFLICT (day) DO UPDATE SET number = :number",
        {"day": str(day), "number": number},
    )


def note_finish(db: sqlite3.Connection, day: date) -> None:
    db.execute("UPDATE dailies SET finished = 1 WHERE day = ?", (str(day),))


def clear_streak(db: sqlite3.Connection) -> None:
    """The tries stay noted, so that none is offered again."""
    db.execute("UPDATE dailies SET finished = 0")
