"""Saves and loads the tables that are shared with friends.

A table's row holds its members and its messages. Its games are ordinary rows of `games`, which are
found by their seeds, so a move is written once.
"""

import json
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from ludo_access.friends.messages import table_from_json, to_json
from ludo_access.friends.tables import SharedGame, SharedTable, merge
from ludo_access.game.game import FRIENDS
from ludo_access.game.table import Seats, decode_seats, encode_seats
from ludo_access.storage import people
from ludo_access.storage.database import Database


class KeptTable(NamedTuple):
    """A shared table, and who its members are in this copy."""

    shared: SharedTable
    seats: Seats

    @property
    def own_seat(self) -> int:
        """The seat that speaks for this copy."""
        return next(index for index, seat in enumerate(self.seats) if seat.is_local)

    @property
    def is_hosted_here(self) -> bool:
        return self.own_seat == self.shared.host


def load(database: Database) -> list[KeptTable]:
    """Every table, with its games. A damaged one is left out, and a friend can give it back."""

    def read(db: sqlite3.Connection) -> list[KeptTable]:
        found, games = [], _games_by_seed(db)
        for row in db.execute("SELECT * FROM shared_tables").fetchall():
            with suppress(ValueError):
                seats = people.identify(db, decode_seats(json.loads(row["seats"])))
                found.append(KeptTable(_with_games(table_from_json(row["state"]), games), seats))
        return found

    return database.read(read) or []


def with_stored_games(database: Database, table: SharedTable) -> SharedTable:
    """Add whichever games of a table this copy still has, though it does not have the table."""
    return _with_games(table, database.read(_games_by_seed) or {})


def save(database: Database, table: KeptTable) -> None:
    """Store all but the table's games, unless one of its people has been removed meanwhile."""

    def write(db: sqlite3.Connection) -> None:
        seats, shared = people.enroll(db, table.seats), table.shared
        if sum(bool(each.name) for each in seats) < sum(bool(each.name) for each in table.seats):
            return
        for row in db.execute("SELECT state FROM shared_tables WHERE id = ?", (shared.id,)):
            with suppress(ValueError):  # Another window may have added to it.
                shared = merge(shared, table_from_json(row["state"]))
        last_seed = shared.seed(shared.games_begun - 1) if shared.games_begun else None
        state = to_json(shared.outline._replace(chat=shared.chat))
        values = shared.id, json.dumps(encode_seats(seats)), last_seed, state
        db.execute("REPLACE INTO shared_tables VALUES (?, ?, ?, ?)", values)

    database.change_eventually(("table", table.shared.id), write)


def _games_by_seed(db: sqlite3.Connection) -> dict[str, list[sqlite3.Row]]:
    games = defaultdict(list)
    query = "SELECT seed, seats, record, is_over FROM games WHERE mode = ? ORDER BY recency"
    for row in db.execute(query, (FRIENDS,)):
        games[row["seed"]].append(row)
    return games


def _with_games(table: SharedTable, games: dict[str, list[sqlite3.Row]]) -> SharedTable:
    finished, playing = set(), None
    for number in range(table.games_begun):
        for row in games.get(table.seed(number), ()):
            seats = json.loads(row["seats"])
            late = tuple(index for index, seat in enumerate(seats) if seat.get("is_late"))
            if row["is_over"]:
                finished.add(SharedGame(number, late, row["record"]))
            else:  # A roll that waits for a choice is this copy's own.
                plays = (word for word in row["record"].split() if len(word) > 1)
                playing = SharedGame(number, late, " ".join(plays))
    table = table._replace(finished=frozenset(finished))
    return table.with_game(playing, is_over=False) if playing else table
