"""Keeps a game whose list of seats is lost from being read as one with the humans first.

Format 2 left no sign in `games` that a game had such a list, so a loss could become a win.
"""

import sqlite3
from contextlib import suppress

from ludo_access.game.game import Game
from ludo_access.storage import game_rows
from ludo_access.storage.game_rows import SEATS_ARE_LISTED, Details, UnreadableGameError
from ludo_access.storage.rows import select


def mark_listed(db: sqlite3.Connection) -> None:
    """Give the games of format 2 the sign that format 3 writes."""
    db.execute(
        "UPDATE games SET humans = ?"
        " WHERE (number, seed) IN (SELECT number, seed FROM game_details WHERE seats NOT NULL)",
        (SEATS_ARE_LISTED,),
    )


def mark_doubtful(db: sqlite3.Connection) -> None:
    """After format 2 has lost details: give up each result that its record does not bear out."""
    for row in select(db, "games"):
        stored = game_rows.completed(db, row)
        with suppress(UnreadableGameError):
            if stored.content.details == Details() and _is_doubtful(game_rows.replayed(stored)):
                query = "UPDATE games SET humans = ? WHERE number = ?"
                db.execute(query, (SEATS_ARE_LISTED, stored.number))


def _is_doubtful(game: Game) -> bool:
    """Only a choice shows whether a seat was a human's."""
    have_chosen = {play.before.seat for play in game.plays if len(play.options) > 1}
    is_all_human = len(game.humans) == len(game.seats)
    return game.is_over and not is_all_human and not have_chosen.issuperset(game.humans)
