"""Each person's wins on the ladder. The unnamed player's key is empty."""

import sqlite3

from ludo_access.game.game import Game
from ludo_access.game.ladder import LADDER, Standing
from ludo_access.game.people import key_of
from ludo_access.storage.connections import Transactions
from ludo_access.storage.rows import first, select


def standing(database: Transactions, name: str) -> Standing:
    return database.read(lambda db: _standing(db, key_of(name))) or Standing()


def standings(database: Transactions) -> dict[str, Standing]:
    """Everyone who has climbed, by key."""
    rows = database.read(lambda db: select(db, "ladder", "WHERE wins > 0")) or []
    return {row["key"]: Standing(row["wins"]) for row in rows}


def count(db: sqlite3.Connection, game: Game) -> None:
    """As part of the transaction that counts the game's result."""
    if game.mode != LADDER:
        return
    key = key_of(game.seats[0].name)
    before = _standing(db, key)
    if before.is_raised_by(game):
        db.execute("REPLACE INTO ladder VALUES (?, ?)", (key, before.wins + 1))


def _standing(db: sqlite3.Connection, key: str) -> Standing:
    row = first(db, "ladder", "WHERE key = ?", (key,))
    return Standing(max(row["wins"], 0)) if row else Standing()
