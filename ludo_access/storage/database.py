"""The SQLite file, and what happens when it cannot be used: play always goes on."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

from ludo_access.storage import adoption, damage, lost_seats, schema
from ludo_access.storage.connections import connect, peek
from ludo_access.storage.errors import FILE_ERRORS, is_lock, is_unwritable
from ludo_access.storage.salvage import salvage
from ludo_access.storage.schema import NewerFormatError

FILE_NAME = "ludo.sqlite3"
_HELD_SECONDS = 1.0  # The wait for a lock whose holder writes nothing.
_SHARED_SECONDS = 15.0  # The wait for a turn among windows that keep writing.
_PAUSE_SECONDS = 0.002
_Value = TypeVar("_Value")
_Work = Callable[[sqlite3.Connection], _Value]


class Trouble(Enum):
    UNWRITABLE = auto()
    LOCKED = auto()
    DAMAGED = auto()
    NEWER = auto()
    UNEXPECTED = auto()


class Notice(NamedTuple):
    trouble: Trouble
    path: Path
    cause: str = ""


def data_file() -> Path:
    if home := os.environ.get("LUDO_ACCESS_HOME"):
        return Path(home, FILE_NAME).expanduser()
    import platformdirs

    return platformdirs.user_data_path("ludo-access", appauthor=False) / FILE_NAME


def voices_folder() -> Path:
    chosen = os.environ.get("LUDO_ACCESS_VOICES")
    return Path(chosen or data_file().with_name("voices")).expanduser().absolute()


class Database:
    """Never raises for a bad file. It leaves a notice instead, once for each trouble.

    The file is open only during a transaction. So each one meets the file that is there now,
    and no idle window keeps Windows from replacing a damaged one.
    """

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path, self._durable = path, durable
        self.repairs = 0
        self._notices: list[Notice] = []
        self._told: set[Trouble] = set()
        self._waits = True

    def take_notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def read(self, work: _Work[_Value]) -> _Value | None:
        """Do the work as one transaction. None if that failed. It may be run more than once."""
        try:
            return self._persist(lambda: _read(self._connect(), work))
        except (*FILE_ERRORS, NewerFormatError) as error:
            self._warn(error)
        # The cause is told. A locked file, or a damaged one that must stay, can still be read.
        with suppress(*FILE_ERRORS, NewerFormatError):
            try:
                return _read(peek(self.path), work)
            except FILE_ERRORS:
                return _read(salvage(self.path.read_bytes()), work)
        return None

    def write(self, work: _Work[_Value]) -> _Value | None:
        """As `read`, but the work may change the file."""
        try:
            value = self._persist(lambda: _write(self._connect(), work))
        except (*FILE_ERRORS, NewerFormatError) as error:
            self._warn(error)
            return None
        self._told.discard(Trouble.LOCKED)
        self._waits = True
        return value

    def change(self, work: _Work[object]) -> bool:
        """As `write`, for work that gives no value. True if it was stored."""

        def confirmed(db: sqlite3.Connection) -> bool:
            work(db)
            return True

        return self.write(confirmed) is not None

    def check(self) -> None:
        """Examine the whole file. Writing a value is the only sure test that it can be written."""
        self.read(lambda _: None)
        try:
            self._in_turn(self._repair)
        except (*FILE_ERRORS, NewerFormatError) as error:
            self._warn(error)
        self.write(lambda db: db.execute("REPLACE INTO settings VALUES ('checked', 'true')"))

    def wait_again(self) -> None:
        """A file known to be locked is not waited for, unless this is the last chance."""
        self._waits = True

    def close(self) -> None:
        """Nothing stays open between transactions."""

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = connect(self.path)
        if not self._durable:
            try:
                db.execute("PRAGMA synchronous = OFF")
            except FILE_ERRORS:
                db.close()
                raise
        return db

    def _persist(self, transaction: Callable[[], _Value]) -> _Value:
        try:
            return self._in_turn(transaction)
        except FILE_ERRORS as error:
            trouble = _trouble(error)
            is_known = trouble == Trouble.UNWRITABLE and trouble in self._told
            if trouble == Trouble.LOCKED or is_known:
                raise
        # An error alone proves nothing, so the file is examined before it is replaced.
        self._in_turn(self._repair)
        return self._in_turn(transaction)

    def _repair(self) -> None:
        if aside := damage.repair(self.path):
            self.repairs += 1
            self._notices.append(Notice(Trouble.DAMAGED, aside))

    def _in_turn(self, attempt: Callable[[], _Value]) -> _Value:
        began = changed = time.monotonic()
        last_modified = None
        while True:
            try:
                return attempt()
            except FILE_ERRORS as error:
                if not (self._waits and is_lock(error)):
                    raise
                now = time.monotonic()
                modified = self.path.stat().st_mtime_ns
                if modified != last_modified:
                    last_modified, changed = modified, now
                if now - changed > _HELD_SECONDS or now - began > _SHARED_SECONDS:
                    self._waits = False
                    raise
            time.sleep(_PAUSE_SECONDS)

    def _warn(self, error: Exception) -> None:
        trouble = _trouble(error)
        if trouble not in self._told:
            self._told.add(trouble)
            self._notices.append(Notice(trouble, self.path, str(error)))


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, NewerFormatError):
        return Trouble.NEWER
    if is_lock(error):
        return Trouble.LOCKED
    return Trouble.UNWRITABLE if is_unwritable(error) else Trouble.UNEXPECTED


def _read(db: sqlite3.Connection, work: _Work[_Value]) -> _Value:
    with closing(db):
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute("BEGIN")
        schema.stand_in(db)
        return work(db)


def _write(db: sqlite3.Connection, work: _Work[_Value]) -> _Value:
    with closing(db), db:
        db.execute("BEGIN IMMEDIATE")
        old_version = schema.migrate(db)
        if old_version == 1:
            adoption.adopt_people(db)
        elif old_version == 2:
            lost_seats.mark_listed(db)
        return work(db)
