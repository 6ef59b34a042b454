"""Saves, loads and lists games. A game is one row of `games`, which `schema` describes.

The row holds the start, the seats and a record of every roll. Loading replays that record through
the rules. Saving writes the whole row, in one transaction with all that it adds to the stats.
"""

import json
import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from ludo_access.engine.board import FACES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import DAILY, FRIENDS, RETRY, Game
from ludo_access.game.record import record_of, replay
from ludo_access.game.results import Judgment
from ludo_access.game.table import decode_seats, encode_seats
from ludo_access.storage import people, results
from ludo_access.storage.connection import DamageError
from ludo_access.storage.database import Database

LATEST = "ORDER BY recency DESC LIMIT 1"
# Of the retries only the last is listed, or a few would push every real game off the list.
_LISTED = f"""WHERE record != ''
    AND (mode != '{RETRY}' OR recency = (SELECT max(recency) FROM games WHERE mode = '{RETRY}'))
    ORDER BY recency DESC LIMIT ?"""


class UnreadableGameError(Exception):
    """A stored game that is not a legal one."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class ChangedElsewhereError(Exception):
    """Another window has changed this game since it was loaded."""


@dataclass
class SavedGame:
    """A game, and its identity in the file. Each successful save updates these fields."""

    game: Game
    number: int | None = None  # None until it is first stored.
    revision: int = 0  # If the file's is higher, another window is ahead of this one.
    last_played_date: date = field(default_factory=date.today)
    uid: str = field(default_factory=lambda: os.urandom(8).hex())
    # By seat. Fill it before saving the finished game: it is stored along with the result.
    judged: dict[int, Judgment] = field(default_factory=dict, compare=False)
    has_raised_ladder: bool = field(default=False, compare=False)  # By its result, in this run.


@dataclass(frozen=True)
class Summary:
    """What a list shows of a game, which takes no replay to find."""

    number: int
    last_played_date: date
    table: Game  # Without its plays.
    is_over: bool


def load(database: Database, number: int) -> SavedGame | None:
    return database.read(lambda db: find(db, "WHERE number = ?", number))


def latest(database: Database) -> SavedGame | None:
    """The game that was open last, even if nobody rolled in it."""
    return database.read(lambda db: find(db, LATEST))


def first_daily(database: Database, day: date) -> SavedGame | None:
    """That day's counted try."""
    clause = "WHERE mode = ? AND day = ? AND NOT practice ORDER BY number"
    return database.read(lambda db: find(db, clause, DAILY, str(day)))


def with_friends(database: Database, game: Game) -> SavedGame | None:
    """The stored form of a shared game. If that is damaged, this game takes over its row."""
    selection = f"WHERE mode = ? AND seed = ? {LATEST}", FRIENDS, str(game.dice.seed)

    def read(db: sqlite3.Connection) -> SavedGame | None:
        try:
            return find(db, *selection)
        except UnreadableGameError:
            (row,) = _rows(db, *selection)
            return SavedGame(game, row["number"], row["revision"], uid=row["uid"])

    return database.read(read)


def find(db: sqlite3.Connection, clause: str, *values: object) -> SavedGame | None:
    """Load the first game that the clause selects, with every move checked against the rules."""
    row = next(iter(_rows(db, clause, *values)), None)
    if row is None:
        return None
    summary = _summary(db, row)
    try:
        replay(summary.table, str(row["record"]))
    except ValueError as error:
        raise UnreadableGameError(summary.number) from error
    revision = row["revision"]
    return SavedGame(summary.table, summary.number, revision, summary.last_played_date, row["uid"])


def recent_numbers(database: Database, count: int) -> list[int]:
    """The last games in which somebody rolled, latest first."""
    return database.read(lambda db: [row["number"] for row in _rows(db, _LISTED, count)]) or []


def summaries(database: Database, count: int) -> list[Summary]:
    """Those same games, less any whose table is damaged."""

    def read(db: sqlite3.Connection) -> list[Summary]:
        found = []
        for row in _rows(db, _LISTED, count):
            with suppress(UnreadableGameError):
                found.append(_summary(db, row))
        return found

    return database.read(read) or []


def times_at_its_table(database: Database, game: Game, limit: int) -> int:
    """Count, up to a limit, the games played from this one's start by the same players."""
    query = """SELECT 1 FROM games
        WHERE seats = :seats AND start = :start AND record != '' AND NOT practice LIMIT :limit"""
    return len(database.rows(query, _columns(game) | {"limit": limit}))


def is_stored(database: Database, saved: SavedGame) -> bool:
    """Whether the file gives this game back, or what another window has since made of it."""
    try:
        found = database.read(lambda db: find(db, "WHERE uid = ?", saved.uid))
    except UnreadableGameError:
        return False
    if found is None:
        return False
    ours = replace(saved.game, seats=people.current(database, saved.game.seats))
    return found.revision > saved.revision or found.game == ours


def save(database: Database, saved: SavedGame) -> bool:
    """Store the whole game as the one that was open last, and return whether that succeeded.

    Its seats get their current names. A daily game becomes practice if another try came first.
    """
    written = database.write(lambda db: _store(db, saved))
    if written is None:
        return False
    saved.game.seats, saved.game.practice = written.game.seats, written.game.practice
    saved.number, saved.revision = written.number, written.revision
    saved.last_played_date = written.last_played_date
    saved.has_raised_ladder |= written.has_raised_ladder
    return True


def _store(db: sqlite3.Connection, saved: SavedGame) -> SavedGame:
    """Write the game and return it as written. `saved` is left alone, as the commit may fail."""
    before = next(iter(_rows(db, "WHERE uid = ?", saved.uid)), None)
    if before and before["revision"] > saved.revision:
        raise ChangedElsewhereError
    game = replace(saved.game, seats=people.enroll(db, saved.game.seats))
    if game.day and not game.practice and not before:
        game.practice = not results.begin_daily(db, game.day)
    saved, columns = replace(saved, game=game), _columns(game)

    if not before or any(before[name] != value for name, value in columns.items()):
        saved.revision, saved.last_played_date = saved.revision + 1, date.today()
    if before:
        saved.number = before["number"]
    elif db.execute("SELECT 1 FROM games WHERE number = ?", (saved.number,)).fetchone():
        saved.number = None  # A repair lost the game, and another has taken its number.
    had_ended = bool(before and before["has_ended"])
    columns |= {
        "number": saved.number,
        "uid": saved.uid,
        "revision": saved.revision,
        "recency": db.execute("SELECT coalesce(max(recency), 0) + 1 FROM games").fetchone()[0],
        "last_played_date": str(saved.last_played_date),
        "has_ended": had_ended or game.is_over,
    }
    names, parameters = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    query = f"REPLACE INTO games ({names}) VALUES ({parameters})"
    saved.number = db.execute(query, columns).lastrowid

    if not game.practice and not had_ended:
        rolls_counted = len(before["record"].split()) if before else 0
        results.add_rolls(db, game, rolls_counted)
        if game.is_over:
            results.add_result(db, game, saved.number, saved.judged)
            saved.has_raised_ladder = results.add_ladder_win(db, game)
    return saved


def _rows(db: sqlite3.Connection, clause: str, *values: object) -> list[sqlite3.Row]:
    """The selected games. SQLite checks types only on writing, and one bit makes text a blob."""
    rows = db.execute(f"SELECT * FROM games {clause}", values).fetchall()
    if any(isinstance(value, bytes) for row in rows for value in row):
        raise DamageError("a game has a value of the wrong type")
    return rows


def _columns(game: Game) -> dict[str, object]:
    return {
        "is_over": game.is_over,
        "mode": game.mode,
        "practice": game.practice,
        "quick": game.quick,
        "day": str(game.day) if game.day else None,
        "seats": json.dumps(encode_seats(game.seats)),
        "start": str(game.start),
        "seed": str(game.dice.seed),
        "first_rolls": "".join(map(str, game.dice.first_rolls)),
        "helped": " ".join(map(str, sorted(game.helped))),
        "origin": str(game.origin) if game.origin else None,
        "retried": game.retried,
        "record": record_of(game),
    }


def _summary(db: sqlite3.Connection, row: sqlite3.Row) -> Summary:
    """The reverse of `_columns`, without the record."""
    try:
        start = Position.parse(row["start"])
        game = Game(
            start,
            Dice(int(row["seed"]), tuple(map(int, row["first_rolls"]))),
            decode_seats(json.loads(row["seats"])),
            practice=bool(row["practice"]),
            quick=bool(row["quick"]),
            helped={int(word) for word in row["helped"].split()},
            day=date.fromisoformat(row["day"]) if row["day"] else None,
            mode=row["mode"],
            origin=Position.parse(row["origin"]) if row["origin"] else None,
            retried=row["retried"],
        )
        last_played_date = date.fromisoformat(row["last_played_date"])
    except (ValueError, TypeError) as error:
        raise UnreadableGameError(row["number"]) from error
    sizes = {len(game.seats), len(start.steps), len((game.origin or start).steps)}
    if len(sizes) > 1 or not {*game.dice.first_rolls} <= {*FACES}:
        raise UnreadableGameError(row["number"])
    game.seats = people.identify(db, game.seats)
    return Summary(row["number"], last_played_date, game, bool(row["is_over"]))
