"""Writes what a game adds to the stats. `games.save` calls each of these once for each thing."""

import sqlite3
from collections.abc import Mapping
from dataclasses import astuple
from datetime import date

from ludo_access.game.game import Game
from ludo_access.game.ladder import LadderProgress
from ludo_access.game.results import Judgment, seat_results


def begin_daily(db: sqlite3.Connection, day: date) -> bool:
    """Note a try at a daily game, and return whether it is the first."""
    return db.execute("INSERT OR IGNORE INTO dailies VALUES (?, 0)", (str(day),)).rowcount == 1


def add_rolls(db: sqlite3.Connection, game: Game, already_counted: int) -> None:
    db.executemany(
        "INSERT INTO faces VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
        [(game.start.colors[seat], face) for seat, face in game.rolls[already_counted:]],
    )


def add_result(
    db: sqlite3.Connection, game: Game, number: int | None, judged: Mapping[int, Judgment]
) -> None:
    """Store a row for each seat of a finished game, and the coach's judgment of the people here."""
    db.executemany(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, *astuple(result)) for result in seat_results(game)],
    )
    for seat, (skill, puzzles) in judged.items():
        person = game.seats[seat].person
        if skill.choices:
            db.execute("INSERT INTO skills VALUES (NULL, ?, ?, ?, ?, ?)", (person, *skill))
        for position, roll in puzzles:
            db.execute("REPLACE INTO puzzles VALUES (?, ?, ?, 0, 0)", (person, str(position), roll))
    if game.day:
        db.execute("REPLACE INTO dailies VALUES (?, 1)", (str(game.day),))


def add_ladder_win(db: sqlite3.Connection, game: Game) -> bool:
    """Count a finished game on the ladder if it earns that, and return whether it did."""
    climber = game.seats[0].person
    (wins,) = db.execute("SELECT ladder_wins FROM people WHERE id = ?", (climber,)).fetchone()
    if not LadderProgress(wins).is_raised_by(game):
        return False
    db.execute("UPDATE people SET ladder_wins = ? WHERE id = ?", (wins + 1, climber))
    return True
