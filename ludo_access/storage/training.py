"""What the coach remembers of each person: skill, mistakes to practice, and daily games.

The unnamed player's key is empty.
"""

import sqlite3
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from ludo_access.engine.board import FACES
from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import distinct, legal_moves
from ludo_access.engine.position import Position
from ludo_access.game.results import Judgment, Skill, SkillRecord
from ludo_access.storage import daily_rows, references
from ludo_access.storage.connections import Transactions
from ludo_access.storage.rows import select

RECENT_GAMES = 10
SOLVES_NEEDED = 2
_MOST_DUE = 10
_ALL_GAMES = 0  # The row of running totals. Those of recent games count up from 1.


class Mistake(NamedTuple):
    key: str
    position: Position
    roll: int
    solved: int = 0
    person: str = ""  # The reference to whoever made it, which outlasts the key.

    @property
    def puzzle(self) -> tuple[Position, int]:
        return self.position, self.roll


def _skill(row: sqlite3.Row) -> Skill:
    return Skill(*(row[name] for name in Skill._fields))


def add_judgment(db: sqlite3.Connection, key: str, judgment: Judgment) -> None:
    """Remember one person's play in one game, as part of the caller's transaction."""
    if judgment.skill.choices:
        _add_skill(db, key, judgment.skill)
    for position, roll in judgment.puzzles:
        db.execute("REPLACE INTO puzzles VALUES (?, ?, ?, 0, 0)", (key, str(position), roll))


def _add_skill(db: sqlite3.Connection, key: str, skill: Skill) -> None:
    by_game = {row["game"]: _skill(row) for row in select(db, "skills", "WHERE key = ?", (key,))}
    this_game = max(by_game, default=_ALL_GAMES) + 1
    overall = Skill.total([by_game.get(_ALL_GAMES, Skill()), skill])
    query = "REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(query, (key, _ALL_GAMES, *overall))
    db.execute(query, (key, this_game, *skill))
    last_forgotten = this_game - RECENT_GAMES
    db.execute("DELETE FROM skills WHERE key = ? AND game BETWEEN 1 AND ?", (key, last_forgotten))


def skills(database: Transactions) -> dict[str, SkillRecord]:
    """Each person's skill, by key."""
    by_key: dict[str, list[Skill]] = {}
    for row in database.read(lambda db: select(db, "skills", "ORDER BY key, game")) or []:
        if row["choices"] > 0:
            by_key.setdefault(row["key"], []).append(_skill(row))
    return {key: SkillRecord(overall, recent) for key, (overall, *recent) in by_key.items()}


def due_mistakes(database: Transactions, keys: Collection[str], today: date) -> list[Mistake]:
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
                person = references.reference_to(db, key) if key else ""
                found.append(Mistake(key, position, roll, row["solved"], person))
        return found

    return database.read(find) or []


def put_off(database: Transactions, mistake: Mistake, day: date) -> None:
    """Note how often it was solved and when it returns, unless it has been forgotten since."""

    def work(db: sqlite3.Connection) -> None:
        key = references.key_behind(db, mistake.person)
        if key == references.REMOVED:
            return
        this_one = key or mistake.key, str(mistake.position), mistake.roll
        db.execute(
            "UPDATE puzzles SET solved = ?, due = ? WHERE key = ? AND position = ? AND roll = ?",
            (mistake.solved, day.toordinal(), *this_one),
        )
        db.execute("DELETE FROM puzzles WHERE solved >= ?", (SOLVES_NEEDED,))

    database.change(work)


def has_tried_daily(database: Transactions, day: date) -> bool:
    """Whether that day's counted try has been begun, even if the game itself is lost."""
    return bool(database.read(lambda db: daily_rows.has_tried(db, day)))


def daily_streak(database: Transactions, last: date) -> int:
    """Days in a row with a finished daily game, up to this one."""

    def count(db: sqlite3.Connection) -> int:
        streak, day = 0, last
        while select(db, "dailies", "WHERE day = ? AND finished", (str(day),)):
            streak += 1
            day -= timedelta(days=1)
        return streak

    return database.read(count) or 0
