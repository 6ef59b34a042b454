"""Reads the stats. Each is a query over the results, added to its opening balance."""

import sqlite3
from collections import Counter
from datetime import date, timedelta
from typing import Any

from ludo_access.ai.levels import RIVALS
from ludo_access.engine.board import COLORS, FACES
from ludo_access.game.game import DAILY
from ludo_access.game.ladder import LadderProgress
from ludo_access.game.results import (
    GameCategory,
    PersonStats,
    Skill,
    SkillRecord,
    Stats,
    Tally,
    Total,
)
from ludo_access.storage.database import Database

RECENT_GAMES = 10

_TOTALS = """
    SELECT category, players, level, count(*), sum(won), sum(captures_made),
        sum(captures_suffered), min(rolls) FILTER (WHERE won)
    FROM results WHERE is_main GROUP BY category, players, level
    UNION ALL SELECT category, players, level, played, won, captures_made,
        captures_suffered, shortest_win
    FROM opening_totals"""
_DAILY = f"""
    SELECT count(*), count(*) FILTER (WHERE won)
    FROM games JOIN results ON game = number WHERE mode = '{DAILY}' AND is_main"""
_PEOPLE = """
    SELECT id, name, opening_played + (SELECT count(*) FROM results WHERE person = people.id),
        opening_won + (SELECT count(*) FROM results WHERE person = people.id AND won = 1),
        ladder_wins
    FROM people ORDER BY name_key"""
_SCORES = """
    SELECT other.person, sum(own.place < other.place), sum(own.place > other.place)
    FROM results AS own JOIN results AS other USING (game)
    WHERE own.person = :person AND own.category = 'shared' AND other.person != :person
    GROUP BY other.person
    UNION ALL SELECT opponent, ahead, behind FROM opening_scores
    WHERE person = :person AND opponent NOT NULL"""
# A win counts against every animal that lost, and a loss only against those that won.
_RIVAL_SCORES = """
    SELECT other.rival, count(DISTINCT game) FILTER (WHERE own.won),
        count(DISTINCT game) FILTER (WHERE other.won)
    FROM results AS own JOIN results AS other USING (game)
    WHERE own.person = :person AND own.category != 'shared'
        AND other.rival NOT NULL AND own.won != other.won
    GROUP BY other.rival
    UNION ALL SELECT rival, ahead, behind FROM opening_scores
    WHERE person = :person AND rival NOT NULL"""


def overall(database: Database) -> Stats:
    def read(db: sqlite3.Connection) -> Stats:
        totals = [Total(*row) for row in db.execute(_TOTALS)]
        return Stats(totals, *_streaks(db), Tally(*db.execute(_DAILY).fetchone()))

    return database.read(read) or Stats()


def _streaks(db: sqlite3.Connection) -> tuple[int, int]:
    """The current and the longest run of wins in standard games."""
    standard = (GameCategory.STANDARD,)
    query = "SELECT streak, best_streak FROM opening_totals WHERE category = ?"
    streak, best = db.execute(query, standard).fetchone() or (0, 0)
    query = "SELECT won FROM results WHERE is_main AND category = ? ORDER BY id"
    for (won,) in db.execute(query, standard):
        streak = streak + 1 if won else 0
        best = max(best, streak)
    return streak, best


def by_person(database: Database) -> dict[int, PersonStats]:
    """Everyone's stats by id, the unnamed player's included, in the order of their names."""

    def read(db: sqlite3.Connection) -> dict[int, PersonStats]:
        return {
            person: PersonStats(name, Tally(played, won), _skill(db, person), LadderProgress(wins))
            for person, name, played, won, wins in db.execute(_PEOPLE)
        }

    return database.read(read) or {}


def _skill(db: sqlite3.Connection, person: int) -> SkillRecord:
    query = f"SELECT {', '.join(Skill._fields)} FROM skills WHERE person = ? ORDER BY id DESC"
    recent = [Skill(*row) for row in db.execute(f"{query} LIMIT ?", (person, RECENT_GAMES))]
    if not recent:
        return SkillRecord()
    sums = ", ".join(f"sum({name})" for name in Skill._fields)
    total = db.execute(f"SELECT {sums} FROM skills WHERE person = ?", (person,)).fetchone()
    return SkillRecord(Skill(*total), recent[::-1])


def scores(database: Database, person: int) -> dict[int, Tally]:
    """By each other person's id, the games in which one of the two came out ahead of the other."""
    return _tallies(database, _SCORES, person)


def rival_scores(database: Database, person: int) -> dict[str, Tally]:
    """A person's games alone against each animal."""
    found = _tallies(database, _RIVAL_SCORES, person)
    return {rival: found.get(rival, Tally()) for rival in RIVALS}


def _tallies(database: Database, query: str, person: int) -> dict[Any, Tally]:
    played: Counter[Any] = Counter()
    won: Counter[Any] = Counter()
    for opponent, ahead, behind in database.rows(query, {"person": person}):
        played[opponent] += ahead + behind
        won[opponent] += ahead
    return {each: Tally(played[each], won[each]) for each in played if played[each]}


def ladder_progress(database: Database, person: int) -> LadderProgress:
    rows = database.rows("SELECT ladder_wins FROM people WHERE id = ?", (person,))
    return LadderProgress(rows[0]["ladder_wins"] if rows else 0)


def face_counts(database: Database) -> dict[str, list[int]]:
    """For each color, how often faces 1 to 6 came in games that were not practice."""
    counts = {(color, face): count for color, face, count in database.rows("SELECT * FROM faces")}
    return {color: [counts.get((color, face), 0) for face in FACES] for color in COLORS}


def dailies_tried(database: Database, since: date) -> list[str]:
    """The ISO dates, from this one on, whose counted try has been begun."""
    return [
        day for (day,) in database.rows("SELECT day FROM dailies WHERE day >= ?", (str(since),))
    ]


def daily_streak(database: Database, last: date) -> int:
    """Days in a row with a finished daily game, up to this one."""

    def count(db: sqlite3.Connection) -> int:
        streak, query = 0, "SELECT 1 FROM dailies WHERE day = ? AND finished"
        while db.execute(query, (str(last - timedelta(days=streak)),)).fetchone():
            streak += 1
        return streak

    return database.read(count) or 0


def reset(database: Database) -> bool:
    """Clear the stats. The games, the dice counts and the places on the ladder stay."""

    def clear(db: sqlite3.Connection) -> None:
        for table in ("results", "opening_totals", "opening_scores", "skills"):
            db.execute(f"DELETE FROM {table}")
        db.execute("UPDATE people SET opening_played = 0, opening_won = 0")
        db.execute("UPDATE dailies SET finished = 0")  # The tries stay, so none is offered again.

    if not database.change(clear):
        return False
    database.make_spare_in_background()  # So that no repair brings them back.
    return True
