"""Remembered choices. A value that this version does not understand reads as the default."""

import json
import sqlite3
from collections.abc import Container, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.engine.rules import RULE_NAMES, Rules
from ludo_access.game.table import Table
from ludo_access.narration.announcement import BRIEF, VERBOSITIES
from ludo_access.storage.database import Database

RATES = range(80, 901)
VOLUMES = range(10, 101)
_LIMITS: dict[str, Container[Any]] = {
    "verbosity": VERBOSITIES,
    "level": PLAYING_LEVELS,
    "rate": RATES,
    "volume": VOLUMES,
    "players": (2, 3, 4),
    "humans": (1, 2, 3, 4),
    "pieces": (1, 2, 3, 4),
}


class Settings:
    """Assign to change a setting for this run; `remember` also stores it."""

    language: str = ""  # Empty follows the system.
    verbosity: str = "normal"
    level: str = "classic"
    speech: bool = False
    sounds: bool = False
    mono: bool = False
    echo: bool = True
    rate: int = 200
    volume: int = 100
    voices: dict[str, str] = {}  # noqa: RUF012 (by language; replaced, never changed in place)
    autoroll: bool = False
    drawing: bool = False
    color: bool = False
    tutor: bool = False
    welcomed: bool = False
    players: int = 4
    humans: int = 1
    pieces: int = 4
    rules: str = ""

    def __init__(self, database: Database) -> None:
        self._database = database
        vars(self).update(database.read(_stored) or {})

    @property
    def table(self) -> Table:
        rules = Rules.named(name for name in self.rules.split(",") if name in RULE_NAMES)
        return Table(self.players, min(self.humans, self.players), self.pieces, rules)

    def use_quick_pace(self) -> None:
        """For this run only."""
        self.autoroll, self.verbosity = True, BRIEF

    def remember_table(self, table: Table) -> None:
        self.remember(**table._asdict() | {"rules": ",".join(table.rules.names)})

    def remember(self, **values: object) -> None:
        vars(self).update(values)
        rows = [(name, json.dumps(value)) for name, value in values.items()]
        self._database.write(lambda db: db.executemany("REPLACE INTO settings VALUES (?, ?)", rows))


def stored_language(path: Path) -> str:
    """For commands that have no other use for the file, and so must not create or repair it."""
    # Not opened by a read-only URI: SQLite refuses one for a network share.
    with suppress(sqlite3.Error, OSError):
        path.stat()
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            return str(_stored(connection).get("language", ""))
    return ""


def _stored(connection: sqlite3.Connection) -> dict[str, Any]:
    rows: Iterable[tuple[str, str]] = connection.execute("SELECT name, value FROM settings")
    values = {}
    for name, text in rows:
        with suppress(ValueError):
            value = json.loads(text)
            known = name in Settings.__annotations__ and type(value) is type(
                getattr(Settings, name)
            )
            if known and value in _LIMITS.get(name, (value,)):
                values[name] = value
    return values
