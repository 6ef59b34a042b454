"""Adds people and their results, as part of the caller's transaction."""

import sqlite3
from typing import NamedTuple

from ludo_access.game.game import Game
from ludo_access.game.people import key_of, people_in, victories
from ludo_access.game.table import Seats
from ludo_access.storage import references
from ludo_access.storage.rows import check_types


class Standings(NamedTuple):
    """What one finished game adds to people's records. People are given by key."""

    has_won: dict[str, bool]
    victories: list[tuple[str, str]]

    @classmethod
    def of(cls, game: Game) -> "Standings":
        winners = game.winners
        has_won = {key: seat in winners for key, seat in people_in(game).items()}
        return cls(has_won, victories(game))


def add(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0)", (key_of(name), name))


def add_named(db: sqlite3.Connection, seats: Seats) -> None:
    for seat in seats:
        if key_of(seat.name):
            add(db, seat.name)


def enroll(db: sqlite3.Connection, seats: Seats) -> Seats:
    """Make a person of each name that is new, and give the seats as they are now."""
    seats = references.current(db, seats)
    for seat in seats:
        if key_of(seat.name):
            add(db, seat.name)
            references.note(db, seat.person, key_of(seat.name))
    return seats


def add_standings(db: sqlite3.Connection, standings: Standings) -> None:
    for key, has_won in standings.has_won.items():
        check_types(db, "people", "WHERE key = ?", (key,))
        check_types(db, "scores", "WHERE winner = ?", (key,))
        query = "UPDATE people SET played = played + 1, won = won + ? WHERE key = ?"
        db.execute(query, (has_won, key))
    db.executemany(
        "INSERT INTO scores VALUES (?, ?, 1)"
        " ON CONFLICT (winner, loser) DO UPDATE SET games = games + 1",
        standings.victories,
    )
