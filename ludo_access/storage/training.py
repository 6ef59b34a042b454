"""What the coach remembers of each person: skill, mistakes to practice, and daily games.

The unnamed player's key is empty.
"""

import sqlite3
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ludo_access.engine.board import FACES
from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import distinct, legal_moves
from ludo_access.engine.position import Position
from ludo_access.game.game import Game
from ludo_access.game.results import Skill, SkillRecord
from ludo_access.storage.database import Database
from ludo_access.storage.rows import select

RECENT_GAMES = 10
SOLVES_NEEDED = 2
_ALL_GAMES = 0  # The row of running totals. Those of recent games count up from 1.


class Mistake(NamedTuple):
    key: str
    position: Position
    roll: int
    solved: int = 0


def _skill(row: sqlite3.Row) -> Skill:
    return Skill(*(row[name] for name in Skill._fields))


def add_judged(
    database: Database, key: str, skill: Skill, mistakes: Sequence[tuple[Position, int]]
) -> None:
    def work(db: sqlite3.Connection) -> None:
        rows = {row["game"]: _skill(row) for row in select(db, "skills", "WHERE key = ?", (key,))}
        game, overall = max(rows, default=0) + 1, rows.get(_ALL_GAMES, Skill())
        new = [(key, _ALL_GAMES, *Skill.total([overall, skill])), (key, game, *skill)]
        db.executemany("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)", new * bool(skill.choices))
        forgotten = "DELETE FROM skills WHERE key = ? AND game BETWEEN 1 AND ?"
        db.execute(forgotten, (key, game - RECENT_GAMES - (not skill.choices)))
        puzzles = [(key, str(position), roll) for position, roll in mistakes]
        db.executemany("REPLACE INTO puzzles VALUES (?, ?, ?, 0, 0)", puzzles)

    database.write(work)


def skills(database: Database) -> dict[str, SkillRecord]:
    by_key: dict[str, list[Skill]] = {}
    for row in database.read(lambda db: select(db, "skills", "ORDER BY key, game")) or []:
        if row["choices"] > 0:
            by_key.setdefault(row["key"], []).append(_skill(row))
    return {key: SkillRecord(overall, recent) for key, (overall, *recent) in by_key.items()}


def due_mistake(database: Database, keys: Collection[str], now: int) -> Mistake | None:
    """Time is counted in puzzles set."""
    clause = f"WHERE key IN ({', '.join('?' * len(keys))}) AND due <= ? ORDER BY due LIMIT 10"
    for row in database.read(lambda db: select(db, "puzzles", clause, (*keys, now))) or []:
        try:
            position = Position.parse(row["position"])
        except NotationError:
            continue  # Damaged, and not worth a warning.
        if row["roll"] in FACES and distinct(legal_moves(position, row["roll"]))[1:]:
            return Mistake(row["key"], position, row["roll"], row["solved"])
    return None


def put_off(database: Database, mistake: Mistake, due: int) -> None:
    def work(db: sqlite3.Connection) -> None:
        values = mistake.key, str(mistake.position), mistake.roll, mistake.solved, due
        db.execute("REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?)", values)
        db.execute("DELETE FROM puzzles WHERE solved >= ?", (SOLVES_NEEDED,))

    database.write(work)


def note_daily(db: sqlite3.Connection, game: Game, number: int) -> None:
    """The first game of a day is the one that counts."""
    day = str(game.day)
    db.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?, 0)", (day, number))
    query = "UPDATE dailies SET finished = ? WHERE day = ? AND number = ?"
    db.execute(query, (game.is_over, day, number))


def daily_number(database: Database, day: date) -> int | None:
    rows = database.read(lambda db: select(db, "dailies", "WHERE day = ?", (str(day),)))
    return rows[0]["number"] if rows else None


def daily_streak(database: Database, last: date) -> int:
    """Days in a row with a finished daily game, up to this one."""

    def count(db: sqlite3.Connection) -> int:
        streak = 0
        while select(db, "dailies", "WHERE day = ? AND finished", (str(last - timedelta(streak)),)):
            streak += 1
        return streak

    return database.read(count) or 0
