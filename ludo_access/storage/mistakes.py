"""Each person's mistakes, which return as puzzles."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import distinct, legal_moves
from ludo_access.engine.position import Position
from ludo_access.storage.database import Database

SOLVES_NEEDED = 2
_MOST_DUE = 10


@dataclass(frozen=True)
class Mistake:
    person: int
    position: Position
    roll: int
    solved: int = 0

    @property
    def puzzle(self) -> tuple[Position, int]:
        return self.position, self.roll


def due(database: Database, people: Collection[int], today: date) -> list[Mistake]:
    """The mistakes of these people that have waited longest."""
    query = f"""SELECT person, position, roll, solved FROM puzzles JOIN people ON id = person
        WHERE person IN ({", ".join("?" * len(people))}) AND due <= ?
        ORDER BY due, name_key, position, roll LIMIT ?"""
    rows = database.rows(query, (*people, today.toordinal(), _MOST_DUE))
    found = []
    for person, notation, roll, solved in rows:
        try:
            position = Position.parse(str(notation))
        except NotationError:
            continue  # Damaged, and not worth a warning.
        if len(distinct(legal_moves(position, roll))) > 1:
            found.append(Mistake(person, position, roll, solved))
    return found


def put_off(database: Database, mistake: Mistake, day: date) -> None:
    """Store how often it was solved and when it returns, or delete it if it is solved."""
    key = mistake.person, str(mistake.position), mistake.roll

    def update(db: sqlite3.Connection) -> None:
        query = """UPDATE puzzles SET solved = max(solved, ?), due = ?
            WHERE (person, position, roll) = (?, ?, ?)"""
        db.execute(query, (mistake.solved, day.toordinal(), *key))
        db.execute("DELETE FROM puzzles WHERE solved >= ?", (SOLVES_NEEDED,))

    database.change_eventually(("puzzle", *key), update)
