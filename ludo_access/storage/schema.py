"""The stored format. Each migration raises it by one version; a released one never changes."""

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
]


class NewerFormatError(Exception):
    """The file was written by a later version of the game."""


class ForeignFileError(Exception):
    """A database, but not one of this game."""


def _version(connection: sqlite3.Connection) -> int:
    # One statement, so that another program's migration cannot fall between the readings.
    version, application, tables = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise NewerFormatError
    if (tables or version) and (application != APPLICATION_ID or version < 1):
        raise ForeignFileError
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file to the current version, wholly or not at all."""
    if _version(connection) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_version(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
