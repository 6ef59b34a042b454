"""Running totals of results, dice, skill, the ladder and the daily streak.

Stats read only these, so they cost the same however many games are stored. People are given by
key, and the unnamed player's is empty.
"""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from ludo_access.ai.levels import PLAYING_LEVELS, RIVALS
from ludo_access.engine.board import COLORS, FACES, TABLES
from ludo_access.game.game import Game
from ludo_access.game.ladder import LADDER, LadderProgress
from ludo_access.game.people import Person, key_of
from ludo_access.game.record import record_of
from ludo_access.game.results import (
    GameCategory,
    Judgment,
    Result,
    Skill,
    SkillRecord,
    Stats,
    Tally,
    result_of,
)
from ludo_access.storage import game_rows, mistakes, people
from ludo_access.storage.connection import Transactions, check_types, first, select
from ludo_access.storage.game_rows import StoredGame

RECENT_GAMES = 10
_ALL_GAMES = 0  # The row of running totals. Those of recent games count up from 1.


def add_game(
    db: sqlite3.Connection,
    game: Game,
    number: int,
    judged: Mapping[int, Judgment],
    counted_records: Collection[str],
) -> None:
    """Add to every total what is new since those records, so that it counts exactly once."""
    if game.day and not game.practice:
        db.execute(
            "INSERT INTO dailies VALUES (:day, :number, 0)"
            " ON CONFLICT (day) DO UPDATE SET number = :number",
            {"day": str(game.day), "number": number},
        )
    record = record_of(game)
    if game.practice or not record or record in counted_records:
        return
    counted_rolls = max(len(each.split()) for each in counted_records)
    _add_rolls(db, game.start.colors, game.rolls[counted_rolls:])
    if not game.is_over:
        return
    add_result(db, result_of(game))
    people.add_result(db, people.ResultByPerson.of(game))
    _add_ladder_win(db, game)
    for seat, judgment in judged.items():
        key = key_of(game.seats[seat].name)
        if judgment.skill.choices:
            _add_skill(db, key, judgment.skill)
        mistakes.add(db, key, judgment.puzzles)
    if game.day:
        db.execute("UPDATE dailies SET finished = 1 WHERE day = ?", (str(game.day),))


def _add_rolls(db: sqlite3.Connection, colors: Sequence[str], rolls: list[tuple[int, int]]) -> None:
    check_types(db, "faces")
    db.executemany(
        "INSERT INTO faces VALUES (?, ?, 1)"
        " ON CONFLICT (color, face) DO UPDATE SET count = count + 1",
        [(colors[seat], face) for seat, face in rolls],
    )


def add_result(db: sqlite3.Connection, result: Result) -> None:
    check_types(db, "results")
    check_types(db, "streaks")
    values = result._asdict() | {"win_rolls": result.own_rolls if result.won else None}
    db.execute(
        """INSERT INTO results
        VALUES (:kind, :players, :level, 1, :won, :captures_made, :captures_suffered, :win_rolls)
        ON CONFLICT (kind, players, level) DO UPDATE SET
            played = played + 1,
            won = won + :won,
            captures_made = captures_made + :captures_made,
            captures_suffered = captures_suffered + :captures_suffered,
            shortest_win = coalesce(min(shortest_win, :win_rolls), shortest_win, :win_rolls)""",
        values,
    )
    db.execute("INSERT OR IGNORE INTO streaks VALUES (:kind, 0, 0)", values)
    if result.won:
        db.execute("UPDATE streaks SET current = current + 1 WHERE kind = :kind", values)
        db.execute("UPDATE streaks SET best = max(best, current) WHERE kind = :kind", values)
    else:
        db.execute("UPDATE streaks SET current = 0 WHERE kind = :kind", values)


def _read_stats(db: sqlite3.Connection) -> Stats:
    rows = select(db, "results")

    alone = [row for row in rows if row["kind"] != GameCategory.SHARED]
    without_rivals = [row for row in rows if row["level"] not in RIVALS]

    def tally(among: list[sqlite3.Row] = rows, **wanted: object) -> Tally:
        found = [row for row in among if all(row[key] == wanted[key] for key in wanted)]
        return Tally(sum(row["played"] for row in found), sum(row["won"] for row in found))

    standard = [row for row in rows if row["kind"] == GameCategory.STANDARD]
    streaks = select(db, "streaks", "WHERE kind = ?", (GameCategory.STANDARD,))
    streak, best_streak = 0, 0
    if streaks:
        streak, best_streak = streaks[0]["current"], streaks[0]["best"]
    wins = [row["shortest_win"] for row in standard if row["shortest_win"]]
    met = {row["level"] for row in standard}
    levels = [*PLAYING_LEVELS, *(rival for rival in RIVALS if rival in met)]
    return Stats(
        by_players={
            players: tally(kind=GameCategory.STANDARD, players=players) for players in TABLES
        },
        by_level={level: tally(kind=GameCategory.STANDARD, level=level) for level in levels},
        streak=streak,
        best_streak=best_streak,
        captures_made=sum(row["captures_made"] for row in standard),
        captures_suffered=sum(row["captures_suffered"] for row in standard),
        shortest_win=min(wins, default=None),
        variant=tally(kind=GameCategory.VARIANT),
        shared_played=tally(kind=GameCategory.SHARED).played,
        by_rival={rival: tally(alone, level=rival) for rival in RIVALS},
        variant_without_rivals=tally(without_rivals, kind=GameCategory.VARIANT),
    )


def stats(database: Transactions) -> Stats:
    return database.read(_read_stats) or Stats()


def as_json(
    totals: Stats, everyone: Sequence[Person], skills: Mapping[str, SkillRecord]
) -> dict[str, Any]:
    def described(skill: Skill) -> dict[str, float]:
        return {"choices": skill.choices, "points_lost_per_100": round(skill.points_per_100, 1)}

    overall = Skill.total(each.overall for each in skills.values())
    skill_by_person = {}
    for person in everyone:
        if record := skills.get(key_of(person.name)):
            skill_by_person[person.name] = described(record.overall)
    by_level = dict.fromkeys(PLAYING_LEVELS, Tally()) | totals.by_level
    return {
        "by_players": {str(n): totals.by_players.get(n, Tally())._asdict() for n in TABLES},
        "by_level": {level: tally._asdict() for level, tally in by_level.items()},
        "streak": {"current": totals.streak, "best": totals.best_streak},
        "captures": {"made": totals.captures_made, "suffered": totals.captures_suffered},
        "shortest_win_rolls": totals.shortest_win,
        "house_rules": totals.variant._asdict(),
        "several_humans": {"played": totals.shared_played},
        "people": {person.name: person.record._asdict() for person in everyone},
        "skill": described(overall) if overall.choices else None,
        "skill_by_person": skill_by_person,
    }


def reset_stats(database: Transactions) -> bool:
    return database.change(clear)


def clear(db: sqlite3.Connection) -> None:
    for table in ("results", "streaks", "scores", "skills"):
        db.execute(f"DELETE FROM {table}")
    db.execute("UPDATE people SET played = 0, won = 0")
    db.execute("UPDATE dailies SET finished = 0")  # The tries stay, so none is offered again.


def face_counts(database: Transactions) -> dict[str, list[int]]:
    """For each color, how often faces 1 to 6 came in games that were not practice."""
    rows = database.read(lambda db: select(db, "faces")) or []
    counts = {(row["color"], row["face"]): row["count"] for row in rows}
    return {color: [counts.get((color, face), 0) for face in FACES] for color in COLORS}


def skills(database: Transactions) -> dict[str, SkillRecord]:
    """Each person's skill, by key."""
    by_key: dict[str, list[Skill]] = {}
    for row in database.read(lambda db: select(db, "skills", "ORDER BY key, game")) or []:
        if row["choices"] > 0:
            by_key.setdefault(row["key"], []).append(_skill(row))
    return {key: SkillRecord(overall, recent) for key, (overall, *recent) in by_key.items()}


def _skill(row: sqlite3.Row) -> Skill:
    return Skill(*(row[name] for name in Skill._fields))


def _add_skill(db: sqlite3.Connection, key: str, skill: Skill) -> None:
    by_game = {row["game"]: _skill(row) for row in select(db, "skills", "WHERE key = ?", (key,))}
    this_game = max(by_game, default=_ALL_GAMES) + 1
    overall = Skill.total([by_game.get(_ALL_GAMES, Skill()), skill])
    query = "REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(query, (key, _ALL_GAMES, *overall))
    db.execute(query, (key, this_game, *skill))
    last_forgotten = this_game - RECENT_GAMES
    db.execute("DELETE FROM skills WHERE key = ? AND game BETWEEN 1 AND ?", (key, last_forgotten))


def ladder_standing(database: Transactions, name: str) -> LadderProgress:
    return database.read(lambda db: _ladder_standing(db, key_of(name))) or LadderProgress()


def ladder_standings(database: Transactions) -> dict[str, LadderProgress]:
    """Everyone who has climbed, by key."""
    rows = database.read(lambda db: select(db, "ladder", "WHERE wins > 0")) or []
    return {row["key"]: LadderProgress(row["wins"]) for row in rows}


def _add_ladder_win(db: sqlite3.Connection, game: Game) -> None:
    if game.mode != LADDER:
        return
    key = key_of(game.seats[0].name)
    before = _ladder_standing(db, key)
    if before.is_raised_by(game):
        db.execute("REPLACE INTO ladder VALUES (?, ?)", (key, before.wins + 1))


def _ladder_standing(db: sqlite3.Connection, key: str) -> LadderProgress:
    row = first(db, "ladder", "WHERE key = ?", (key,))
    return LadderProgress(max(row["wins"], 0)) if row else LadderProgress()


def has_tried_daily(database: Transactions, day: date) -> bool:
    """Whether that day's counted try has been begun, even if the game itself is lost."""
    return bool(database.read(lambda db: has_tried(db, day)))


def daily_streak(database: Transactions, last: date) -> int:
    """Days in a row with a finished daily game, up to this one."""

    def count(db: sqlite3.Connection) -> int:
        streak, day = 0, last
        while select(db, "dailies", "WHERE day = ? AND finished", (str(day),)):
            streak += 1
            day -= timedelta(days=1)
        return streak

    return database.read(count) or 0


def counted_try(db: sqlite3.Connection, day: date) -> StoredGame | None:
    """Find a day's counted game. A repair can give its number to another, so that is checked."""
    if noted := first(db, "dailies", "WHERE day = ?", (str(day),)):
        candidates = [noted]
    else:
        candidates = select(db, "game_details", "WHERE day = ? ORDER BY number", (str(day),))
    for candidate in candidates:
        stored = game_rows.read(db, candidate["number"])
        if stored and stored.rows.details.day == str(day) and not stored.rows.main.practice:
            return stored
    return None


def has_tried(db: sqlite3.Connection, day: date) -> bool:
    if first(db, "dailies", "WHERE day = ?", (str(day),)):
        return True
    return counted_try(db, day) is not None


def wins_against(database: Transactions, level: str) -> int:
    """The wins in counted games of every kind, so that a short game's win is not forgotten."""
    results = database.read(lambda db: select(db, "results", "WHERE level = ?", (level,))) or []
    return sum(row["won"] for row in results)
