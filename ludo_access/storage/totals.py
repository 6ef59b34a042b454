"""Running totals, so that stats cost the same however many games are stored."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from ludo_access.ai.levels import PLAYING_LEVELS, RIVALS
from ludo_access.engine.board import COLORS, FACES, TABLES
from ludo_access.game.people import Person, key_of
from ludo_access.game.results import Kind, Result, Skill, SkillRecord, Stats, Tally
from ludo_access.storage import daily_rows
from ludo_access.storage.connections import Transactions
from ludo_access.storage.rows import check_types, select


def add_rolls(db: sqlite3.Connection, colors: Sequence[str], rolls: list[tuple[int, int]]) -> None:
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

    def tally(**wanted: object) -> Tally:
        found = [row for row in rows if all(row[key] == wanted[key] for key in wanted)]
        return Tally(sum(row["played"] for row in found), sum(row["won"] for row in found))

    standard = [row for row in rows if row["kind"] == Kind.STANDARD]
    streaks = select(db, "streaks", "WHERE kind = ?", (Kind.STANDARD,))
    streak, best_streak = 0, 0
    if streaks:
        streak, best_streak = streaks[0]["current"], streaks[0]["best"]
    wins = [row["shortest_win"] for row in standard if row["shortest_win"]]
    met = {row["level"] for row in standard}
    levels = [*PLAYING_LEVELS, *(rival for rival in RIVALS if rival in met)]
    return Stats(
        by_players={players: tally(kind=Kind.STANDARD, players=players) for players in TABLES},
        by_level={level: tally(kind=Kind.STANDARD, level=level) for level in levels},
        streak=streak,
        best_streak=best_streak,
        captures_made=sum(row["captures_made"] for row in standard),
        captures_suffered=sum(row["captures_suffered"] for row in standard),
        shortest_win=min(wins, default=None),
        variant=tally(kind=Kind.VARIANT),
        shared_played=tally(kind=Kind.SHARED).played,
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
    daily_rows.clear_streak(db)


def face_counts(database: Transactions) -> dict[str, list[int]]:
    """For each color, how often faces 1 to 6 came in games that were not practice."""
    rows = database.read(lambda db: select(db, "faces")) or []
    counts = {(row["color"], row["face"]): row["count"] for row in rows}
    return {color: [counts.get((color, face), 0) for face in FACES] for color in COLORS}
