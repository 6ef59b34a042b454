"""The SQLite file, and what happens when it cannot be used: play always goes on."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

from ludo_access.storage.schema import ForeignFileError, NewerFormatError, migrate

FILE_NAME = "ludo.sqlite3"
_LOCK_WAIT_SECONDS = 15
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_Value = TypeVar("_Value")


class Trouble(Enum):
    UNWRITABLE = auto()
    DAMAGED = auto()
    NEWER = auto()


class Notice(NamedTuple):
    trouble: Trouble
    path: Path


def data_file() -> Path:
    if home := os.environ.get("LUDO_ACCESS_HOME"):
        return Path(home, FILE_NAME).expanduser()
    import platformdirs

    return platformdirs.user_data_path("ludo-access", appauthor=False) / FILE_NAME


def voices_folder() -> Path:
    chosen = os.environ.get("LUDO_ACCESS_VOICES")
    return Path(chosen or data_file().with_name("voices")).expanduser().absolute()


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, ForeignFileError) or code in _DAMAGE


class Database:
    """Never raises for a bad file. It leaves a notice instead, once for each trouble."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._notices: list[Notice] = []
        self._warned = False
        self.is_on_disk = True
        self._connection = self._open()

    def take_notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def read(self, work: Callable[[sqlite3.Connection], _Value]) -> _Value | None:
        return self._transact("BEGIN", work)

    def write(self, work: Callable[[sqlite3.Connection], _Value]) -> _Value | None:
        return self._transact("BEGIN IMMEDIATE", work)

    def is_sound(self) -> bool:
        """Check the whole file. Writing a value is the only sure test that it can be written."""
        self.write(lambda db: db.execute("REPLACE INTO settings VALUES ('checked', 'true')"))
        return self.read(lambda db: db.execute("PRAGMA integrity_check").fetchone()[0]) == "ok"

    def close(self) -> None:
        self._connection.close()

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], _Value]) -> _Value | None:
        """Do the work as one transaction. None if that failed."""
        for _attempt in range(2):
            try:
                with self._connection:
                    self._connection.execute(begin)
                    return work(self._connection)
            except sqlite3.Error as error:
                if not _is_damage(error):
                    # A file that stays locked must not hold up every roll.
                    self._connection.execute("PRAGMA busy_timeout = 200")
                    break
                self._connection.close()  # Windows cannot rename an open file.
                self._connection = self._replace_damaged()
        self._warn(Trouble.UNWRITABLE)
        return None

    def _open(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            return _connect(self.path)
        except NewerFormatError:
            self._warn(Trouble.NEWER)
        except (OSError, sqlite3.Error, ForeignFileError) as error:
            if _is_damage(error):
                return self._replace_damaged()
            self._warn(Trouble.UNWRITABLE)
        return self._in_memory()

    def _replace_damaged(self) -> sqlite3.Connection:
        stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self.path.with_name(f"damaged-{stamp}.sqlite3")
        with suppress(OSError, sqlite3.Error, ForeignFileError, NewerFormatError):
            self.path.rename(aside)
            self._notices.append(Notice(Trouble.DAMAGED, aside))
            return _connect(self.path)
        self._warn(Trouble.UNWRITABLE)
        return self._in_memory()

    def _in_memory(self) -> sqlite3.Connection:
        self.is_on_disk = False
        return _connect(":memory:")

    def _warn(self, trouble: Trouble) -> None:
        if not self._warned:
            self._warned = True
            self._notices.append(Notice(trouble, self.path))


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
    connection.row_factory = sqlite3.Row
    try:
        migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection
