"""Each person's mistakes, which return as puzzles. The unnamed player's key is empty."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from ludo_access.engine.board import FACES
from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import distinct, legal_moves
from ludo_access.engine.position import Position
from ludo_access.storage import people
from ludo_access.storage.connection import Transactions, select

SOLVES_NEEDED = 2
_MOST_DUE = 10


@dataclass(frozen=True)
class Mistake:
    key: str
    position: Position
    roll: int
    solved: int = 0
    person: str = ""  # The reference to whoever made it, which outlasts the key.

    @property
    def puzzle(self) -> tuple[Position, int]:
        return self.position, self.roll


def add(db: sqlite3.Connection, key: str, puzzles: Iterable[tuple[Position, int]]) -> None:
    for position, roll in puzzles:
        db.execute("REPLACE INTO puzzles VALUES (?, ?, ?, 0, 0)", (key, str(position), roll))


def due(database: Transactions, keys: Collection[str], today: date) -> list[Mistake]:
    """The mistakes of these people that have waited longest.

    Format 2 counted `due` in puzzles set. As the number of a day, any such count is long past.
    """
    clause = f"WHERE key IN ({', '.join('?' * len(keys))}) AND due <= ? ORDER BY due LIMIT ?"

    def find(db: sqlite3.Connection) -> list[Mistake]:
        found = []
        for row in select(db, "puzzles", clause, (*keys, today.toordinal(), _MOST_DUE)):
            key, roll = row["key"], row["roll"]
            try:
                position = Position.parse(row["position"])
            except NotationError:
                continue  # Damaged, and not worth a warning.
            if roll in FACES and len(distinct(legal_moves(position, roll))) > 1:
                person = people.reference_to(db, key) if key else ""
                found.append(Mistake(key, position, roll, row["solved"], person))
        return found

    return database.read(find) or []


def put_off(database: Transactions, mistake: Mistake, day: date) -> None:
    """Note how often it was solved and when it returns, unless it has been forgotten since."""

    def work(db: sqlite3.Connection) -> None:
        key = people.key_behind(db, mistake.person)
        if key == people.REMOVED:
            return
        this_one = key or mistake.key, str(mistake.position), mistake.roll
        db.execute(
            "UPDATE puzzles SET solved = ?, due = ? WHERE key = ? AND position = ? AND roll = ?",
            (mistake.solved, day.toordinal(), *this_one),
        )
        db.execute("DELETE FROM puzzles WHERE solved >= ?", (SOLVES_NEEDED,))

    database.change(work)
