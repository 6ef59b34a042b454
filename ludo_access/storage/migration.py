"""Brings the rows of an older format up to date. The tables themselves come from `schema`."""

import sqlite3
from collections.abc import Iterable

from ludo_access.game.game import Game
from ludo_access.storage import game_rows, people, schema
from ludo_access.storage.game_rows import SEATS_ARE_LISTED, DetailsRow, UnreadableGameError


def upgrade(db: sqlite3.Connection) -> None:
    """Raise the file to the current format, in the caller's transaction."""
    old_version = schema.add_tables(db)
    if old_version == 1:
        people.add_from_games(db)
    elif old_version == 2:
        mark_listed_seats(db)


def mark_listed_seats(db: sqlite3.Connection) -> None:
    """Note in `games` which have a list of seats, as format 2 did not.

    Without the mark, a game that lost its list would be read with the humans first, and a loss
    could become a win.
    """
    db.execute(
        "UPDATE games SET humans = ?"
        " WHERE (number, seed) IN (SELECT number, seed FROM game_details WHERE seats NOT NULL)",
        (SEATS_ARE_LISTED,),
    )


def mark_doubtful_seats(db: sqlite3.Connection, numbers: Iterable[int]) -> None:
    """Mark the games of format 2 that may have lost a list: their record proves no seating."""
    for number in numbers:
        stored = game_rows.read(db, number)
        if stored is None or stored.rows.details != DetailsRow():
            continue
        try:
            game = game_rows.replayed(stored)
        except UnreadableGameError:
            continue
        if _is_doubtful(game):
            db.execute("UPDATE games SET humans = ? WHERE number = ?", (SEATS_ARE_LISTED, number))


def _is_doubtful(game: Game) -> bool:
    # Only a choice shows whether a seat was a human's.
    have_chosen = {play.before.seat for play in game.plays if len(play.options) > 1}
    is_all_human = len(game.local_seats) == len(game.seats)
    return game.is_over and not is_all_human and not have_chosen.issuperset(game.local_seats)
