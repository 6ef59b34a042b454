"""Brings the rows of an older format up to date. The tables themselves come from `schema`."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from ludo_access.ai.levels import RIVALS
from ludo_access.game.game import Game
from ludo_access.game.people import against_rivals
from ludo_access.game.results import GameCategory
from ludo_access.storage import game_rows, people, schema
from ludo_access.storage.connection import select
from ludo_access.storage.game_rows import SEATS_ARE_LISTED, DetailsRow, UnreadableGameError


def upgrade(db: sqlite3.Connection) -> None:
    """Raise the file to the current format, in the caller's transaction."""
    old_version = schema.add_tables(db)
    if old_version == 1:
        people.add_from_games(db)
    elif old_version == 2:
        mark_listed_seats(db)
    elif old_version == 3:
        _add_rival_scores(db)


def _add_rival_scores(db: sqlite3.Connection) -> None:
    """Count the games against the animals, as format 3 did not for each person.

    Only the latest count, as many as the totals have, since the stats may have been cleared.
    """
    totals = select(db, "results", "WHERE kind != ?", (GameCategory.SHARED,))
    counted = sum(row["played"] for row in totals if row["level"] in RIVALS)
    for row in select(db, "games", "WHERE NOT practice ORDER BY recency DESC") if counted else []:
        stored = game_rows.from_row(db, row)
        levels = f"{stored.rows.main.level} {stored.rows.details.seats}"
        if not counted or not any(rival in levels for rival in RIVALS):
            continue
        with suppress(UnreadableGameError):  # It says so when it is opened.
            game = game_rows.replayed(stored)
            game.seats = people.current_seats(db, game.seats)
            if game.is_over and (victories := against_rivals(game)):
                people.add_result(db, people.ResultByPerson({}, victories))
                counted -= 1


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
