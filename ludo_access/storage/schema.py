"""The tables of the current format. SQLite enforces their types and references."""

import sqlite3
from contextlib import closing

from ludo_access.storage.connection import DamageError, connect

FORMAT = 5
APPLICATION_ID = 0x4C55444F  # "LUDO"

_STATEMENTS = (
    """CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL CHECK (json_valid(value))
    ) STRICT""",
    # An id is random, so no other window or restored spare can give it to someone else.
    """CREATE TABLE people (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,  -- The name without case or invisible characters.
        ladder_wins INTEGER NOT NULL DEFAULT 0,
        opening_played INTEGER NOT NULL DEFAULT 0,  -- Their record before there were results.
        opening_won INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "INSERT INTO people (id, name, name_key) VALUES (0, '', '')",  # The unnamed player.
    # So that a window which still has someone seated does not store them again.
    "CREATE TABLE removed_people (id INTEGER PRIMARY KEY) STRICT",
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,  -- What the player hears. A restored spare may reuse one.
        uid TEXT NOT NULL UNIQUE,  -- What a window knows its game by. It is never reused.
        revision INTEGER NOT NULL,  -- Rises with each change.
        recency INTEGER NOT NULL,  -- Highest for the game that was open last.
        last_played_date TEXT NOT NULL,
        is_over INTEGER NOT NULL,
        has_ended INTEGER NOT NULL,  -- Like is_over, but undo does not clear it.
        mode TEXT NOT NULL,  -- This and the rest are the fields of `Game`.
        practice INTEGER NOT NULL,
        quick INTEGER NOT NULL,
        day TEXT,
        seats TEXT NOT NULL,  -- Such as [{"person": 42}, {"level": "fox"}].
        start TEXT NOT NULL,
        seed TEXT NOT NULL,
        first_rolls TEXT NOT NULL,
        helped TEXT NOT NULL,
        origin TEXT,
        retried INTEGER,
        record TEXT NOT NULL  -- Every roll and move, such as 61 42c 3.
    ) STRICT""",
    "CREATE INDEX games_in_order ON games (recency)",
    "CREATE INDEX games_by_mode ON games (mode, recency)",
    "CREATE INDEX games_by_seats ON games (seats, start)",
    # A row for each seat of each counted game. `SeatResult` explains the columns.
    """CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        category TEXT NOT NULL,
        players INTEGER NOT NULL,
        level TEXT NOT NULL,
        is_main INTEGER NOT NULL,
        person INTEGER REFERENCES people ON DELETE SET NULL,
        rival TEXT,
        place INTEGER NOT NULL,
        won INTEGER NOT NULL,
        captures_made INTEGER NOT NULL,
        captures_suffered INTEGER NOT NULL,
        rolls INTEGER NOT NULL,
        UNIQUE (game, seat)
    ) STRICT""",
    # These hold every column that the stats add up, in the order of their groups.
    """CREATE INDEX main_results ON results
        (category, players, level, won, captures_made, captures_suffered, rolls) WHERE is_main""",
    "CREATE INDEX results_by_person ON results (person, won) WHERE person NOT NULL",
    # The opening balances: what was counted before there were results.
    """CREATE TABLE opening_totals (
        category TEXT NOT NULL,
        players INTEGER NOT NULL,
        level TEXT NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        captures_made INTEGER NOT NULL,
        captures_suffered INTEGER NOT NULL,
        shortest_win INTEGER,
        streak INTEGER NOT NULL,  -- This and the next are the same throughout a category.
        best_streak INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE opening_scores (
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        opponent INTEGER REFERENCES people ON DELETE CASCADE,
        rival TEXT,
        ahead INTEGER NOT NULL,
        behind INTEGER NOT NULL,
        CHECK ((opponent IS NULL) != (rival IS NULL))
    ) STRICT""",
    # A row for each person's choices in one game, oldest first.
    """CREATE TABLE skills (
        id INTEGER PRIMARY KEY,
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        choices INTEGER NOT NULL,
        lost REAL NOT NULL,
        classic_lost REAL NOT NULL,
        random_lost REAL NOT NULL
    ) STRICT""",
    "CREATE INDEX skills_by_person ON skills (person)",
    """CREATE TABLE puzzles (
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        position TEXT NOT NULL,
        roll INTEGER NOT NULL CHECK (roll BETWEEN 1 AND 6),
        solved INTEGER NOT NULL,
        due INTEGER NOT NULL,  -- The ordinal of a date.
        PRIMARY KEY (person, position, roll)
    ) STRICT""",
    """CREATE TABLE faces (
        color TEXT NOT NULL,
        face INTEGER NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (color, face)
    ) STRICT""",
    # The days whose counted try was begun. Those that were finished make the streak.
    "CREATE TABLE dailies (day TEXT PRIMARY KEY, finished INTEGER NOT NULL) STRICT",
    """CREATE TABLE friends (
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
        player INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,  -- `Friend` explains these.
        secret TEXT NOT NULL,
        was_invited INTEGER NOT NULL,
        recency INTEGER NOT NULL,
        PRIMARY KEY (person, player)
    ) STRICT""",
    # The id by which a distant person is known at every table.
    """CREATE TABLE members (
        id TEXT PRIMARY KEY,
        person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE
    ) STRICT""",
    """CREATE TABLE shared_tables (
        id TEXT PRIMARY KEY,
        seats TEXT NOT NULL CHECK (json_valid(seats)),  -- Who its members are here, as in `games`.
        last_seed TEXT,  -- Of its last game.
        state TEXT NOT NULL  -- As it is sent, but without its games.
    ) STRICT""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_SMALL_TABLES = ("settings", "people", "friends", "faces", "opening_totals", "opening_scores")


class NewerFormatError(Exception):
    """The file was written by a later version of the game."""


def create(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)


def format_of(db: sqlite3.Connection) -> int:
    """The file's format, or 0 if it is new. Ask inside a transaction, to exclude a migration."""
    number: int = db.execute("PRAGMA user_version").fetchone()[0]
    if number > FORMAT:
        raise NewerFormatError
    is_ours = number > 0 and db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not is_ours and (number or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise DamageError("not a data file of this game")
    return number


def table_names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def check_integrity(db: sqlite3.Connection, table_or_limit: str = "1") -> None:
    """Have SQLite verify pages, indexes, types and constraints, of one table or of all."""
    verdict = db.execute(f"PRAGMA integrity_check({table_or_limit})").fetchone()[0]
    if verdict != "ok":
        raise DamageError(verdict)


def check_small_tables(db: sqlite3.Connection) -> None:
    """Verify the tables that do not grow with every game, which is quick enough for a launch."""
    for table in _SMALL_TABLES:
        check_integrity(db, table)


def check_everything(db: sqlite3.Connection) -> None:
    """Raise unless this is a sound file of the current format."""
    declarations = "SELECT name, sql FROM sqlite_master"
    with closing(connect()) as model:
        create(model)
        if not set(model.execute(declarations)) <= set(db.execute(declarations)):
            raise DamageError("the tables are not those of the file's format")
        for table in table_names(model):
            # SQLite does not validate UTF-8, so Python decodes each column, as one string.
            columns = model.execute(f"PRAGMA table_info({table})")
            for name in (each["name"] for each in columns if each["type"] == "TEXT"):
                db.execute(f"SELECT group_concat({name}) FROM {table} NOT INDEXED").fetchone()
    check_integrity(db)
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise DamageError("a row refers to one that is missing")
