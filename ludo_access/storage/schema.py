"""The stored format. Each migration raises it by one version; a released one never changes.

A migration only adds tables and their indexes, since an older version may have the file open.
"""

import sqlite3

APPLICATION_ID = 0x4C55444F  # "LUDO"

MIGRATIONS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            revision INTEGER NOT NULL,
            recency INTEGER NOT NULL,
            played_on TEXT NOT NULL,
            start TEXT NOT NULL,
            seed TEXT NOT NULL,
            first_rolls TEXT NOT NULL,
            humans INTEGER NOT NULL,
            level TEXT NOT NULL,
            names TEXT NOT NULL,
            practice INTEGER NOT NULL,
            record TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_recency ON games (recency)",
        """CREATE TABLE results (
            kind TEXT NOT NULL,
            players INTEGER NOT NULL,
            level TEXT NOT NULL,
            played INTEGER NOT NULL,
            won INTEGER NOT NULL,
            captures_made INTEGER NOT NULL,
            captures_suffered INTEGER NOT NULL,
            shortest_win INTEGER,
            PRIMARY KEY (kind, players, level)
        )""",
        """CREATE TABLE streaks (
            kind TEXT PRIMARY KEY,
            current INTEGER NOT NULL,
            best INTEGER NOT NULL
        )""",
        """CREATE TABLE faces (
            color TEXT NOT NULL,
            face INTEGER NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (color, face)
        )""",
    ),
    (
        # What `games` has no column for. The seed tells if the number has gone to another game.
        """CREATE TABLE game_details (
            number INTEGER NOT NULL,
            seed TEXT NOT NULL,
            quick INTEGER NOT NULL,
            seats TEXT,
            helped TEXT NOT NULL,
            day TEXT,
            PRIMARY KEY (number, seed)
        )""",
        """CREATE TABLE people (
            key TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            played INTEGER NOT NULL,
            won INTEGER NOT NULL
        )""",
        """CREATE TABLE scores (
            winner TEXT NOT NULL,
            loser TEXT NOT NULL,
            games INTEGER NOT NULL,
            PRIMARY KEY (winner, loser)
        )""",
        """CREATE TABLE skills (
            key TEXT NOT NULL,
            game INTEGER NOT NULL,
            choices INTEGER NOT NULL,
            lost REAL NOT NULL,
            classic_lost REAL NOT NULL,
            random_lost REAL NOT NULL,
            PRIMARY KEY (key, game)
        )""",
        """CREATE TABLE puzzles (
            key TEXT NOT NULL,
            position TEXT NOT NULL,
            roll INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            due INTEGER NOT NULL,
            PRIMARY KEY (key, position, roll)
        )""",
        """CREATE TABLE dailies (
            day TEXT PRIMARY KEY,
            number INTEGER NOT NULL,
            finished INTEGER NOT NULL
        )""",
    ),
    (
        """CREATE TABLE game_modes (
            number INTEGER NOT NULL,
            seed TEXT NOT NULL,
            mode TEXT NOT NULL,
            origin TEXT,
            retried INTEGER,
            PRIMARY KEY (number, seed)
        )""",
        """CREATE TABLE game_states (
            number INTEGER NOT NULL,
            digest TEXT NOT NULL,
            state TEXT NOT NULL,
            PRIMARY KEY (number, digest)
        )""",
        """CREATE TABLE person_references (
            reference TEXT PRIMARY KEY,
            key TEXT NOT NULL
        )""",
        "CREATE TABLE ladder (key TEXT PRIMARY KEY, wins INTEGER NOT NULL)",
    ),
    (
        """CREATE TABLE friends (
            id TEXT PRIMARY KEY,
            key TEXT NOT NULL,
            secret TEXT NOT NULL,
            is_host INTEGER NOT NULL,
            player TEXT NOT NULL,
            seed TEXT NOT NULL
        )""",
    ),
]

JSON_COLUMNS = {"settings": ("value",), "games": ("names",), "game_details": ("seats",)}


class NewerFormatError(Exception):
    """The file was written by a later version of the game."""


class ForeignFileError(sqlite3.DatabaseError):
    """A database, but not one of this game."""


def tables(up_to: int | None = None) -> dict[str, str]:
    """Each table's declaration, by name."""
    statements = (each for migration in MIGRATIONS[:up_to] for each in migration)
    return {each.split()[2]: each for each in statements if each.startswith("CREATE TABLE")}


def intact_tables(db: sqlite3.Connection) -> set[str]:
    """The tables that the file declares as they should be."""
    found = [str(row[0]).split() for row in db.execute("SELECT sql FROM sqlite_master")]
    return {name for name, declaration in tables().items() if declaration.split() in found}


def version(db: sqlite3.Connection) -> int:
    """The file's format. Ask inside a transaction, so that no migration falls in between."""
    number: int = db.execute("PRAGMA user_version").fetchone()[0]
    if number > len(MIGRATIONS):
        raise NewerFormatError
    is_ours = number > 0 and db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not is_ours and (number or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise ForeignFileError("not a data file of this game")
    return number


def add_tables(db: sqlite3.Connection) -> int:
    """Add the tables that the file lacks, in the caller's transaction. Returns its old version."""
    old_version = version(db)
    if old_version < len(MIGRATIONS):
        for migration in MIGRATIONS[old_version:]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    return old_version


def begin_reading(db: sqlite3.Connection) -> None:
    """Begin a transaction that writes nothing. The tables that an older file lacks are empty."""
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("BEGIN")
    present = tables(version(db))
    for name, declaration in tables().items():
        if name not in present:
            db.execute(declaration.replace("TABLE", "TEMP TABLE", 1))
