"""Adds a game to every total, as part of the transaction that stores it."""

import sqlite3
from collections.abc import Collection, Mapping

from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.results import Judgment, result_of
from ludo_access.storage import daily_rows, ladder, person_rows, totals, training
from ludo_access.storage.person_rows import Standings
from ludo_access.storage.record import record_of


def count(
    db: sqlite3.Connection,
    game: Game,
    number: int,
    judged: Mapping[int, Judgment],
    counted_records: Collection[str],
) -> None:
    """Count only what is new since those records, so that everything counts exactly once."""
    if game.day and not game.practice:
        daily_rows.note_try(db, game.day, number)
    if game.practice or not game.rolls or record_of(game) in counted_records:
        return
    counted_rolls = max(len(record.split()) for record in counted_records)
    totals.add_rolls(db, game.start.colors, game.rolls[counted_rolls:])
    if not game.is_over:
        return
    totals.add_result(db, result_of(game))
    person_rows.add_standings(db, Standings.of(game))
    ladder.count(db, game)
    for seat, judgment in judged.items():
        training.add_judgment(db, key_of(game.seats[seat].name), judgment)
    if game.day:
        daily_rows.note_finish(db, game.day)
