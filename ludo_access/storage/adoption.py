"""Makes people of the names in saved games, where the file has no people of its own."""

import sqlite3
from contextlib import suppress
from functools import cache

from ludo_access.game.people import key_of
from ludo_access.storage import game_rows, person_rows
from ludo_access.storage.game_rows import StoredGame, UnreadableGameError
from ludo_access.storage.person_rows import Standings
from ludo_access.storage.rows import select


def adopt_people(db: sqlite3.Connection) -> None:
    """Each also gets the results of the games that they finished."""
    for row in select(db, "games", "WHERE names != '[]'"):
        with suppress(UnreadableGameError):  # It says so when it is opened.
            names, standings = _names_and_standings(game_rows.completed(db, row))
            for name in names:
                person_rows.add(db, name)
            if standings:
                person_rows.add_standings(db, standings)


@cache  # Until a file of format 1 is first written, each reading of its people comes here.
def _names_and_standings(stored: StoredGame) -> tuple[list[str], Standings | None]:
    game = game_rows.replayed(stored)
    names = [seat.name for seat in game.seats if key_of(seat.name)]
    if game.is_over and not game.practice:
        return names, Standings.of(game)
    return names, None
