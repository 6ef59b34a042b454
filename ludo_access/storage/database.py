"""Runs transactions on the data file. Whatever is wrong with it, play goes on."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ludo_access.storage import migration, repair, schema, spare
from ludo_access.storage.connection import (
    FILE_ERRORS,
    Value,
    Work,
    connect,
    is_lock,
    is_unwritable,
    peek,
)
from ludo_access.storage.repair import Repaired
from ludo_access.storage.schema import NewerFormatError

FILE_NAME = "ludo.sqlite3"
_HELD_SECONDS = 1.0  # The wait for a lock whose holder writes nothing.
_SHARED_SECONDS = 15.0  # The wait for a turn among windows that keep writing.
_PAUSE_SECONDS = 0.002
_LAUNCH_SECONDS = 1.0  # A stale spare waits until the first prompt is out.


@dataclass(frozen=True)
class Unwritable:
    path: Path
    cause: str


@dataclass(frozen=True)
class Locked:
    pass


@dataclass(frozen=True)
class NewerFormat:
    path: Path


@dataclass(frozen=True)
class Unusable:
    cause: str


@dataclass(frozen=True)
class StartedAfresh:
    """The data file was deleted, and its spare was not."""

    old_spare: Path


@dataclass(frozen=True)
class SpareNotMade:
    cause: str


Notice = Unwritable | Locked | NewerFormat | Unusable | Repaired | StartedAfresh | SpareNotMade


def data_file() -> Path:
    if home := os.environ.get("LUDO_ACCESS_HOME"):
        return Path(home, FILE_NAME).expanduser()
    return platformdirs.user_data_path("ludo-access", appauthor=False) / FILE_NAME


def voices_folder() -> Path:
    chosen = os.environ.get("LUDO_ACCESS_VOICES")
    return Path(chosen or data_file().with_name("voices")).expanduser().absolute()


class Database:
    """The data file. A bad one raises nothing, and leaves a notice, once for each kind.

    The file is open only during a transaction. So each one meets the file that is there now,
    and no idle window keeps Windows from replacing a damaged one.
    """

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path, self._durable = path, durable
        self.repairs = 0
        self._notices: list[Notice] = []
        self._told: set[type[Notice]] = set()
        self._is_ahead_of_spare = False
        self._renewal: threading.Timer | None = None
        self._waits = True

    def take_notices(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        return notices

    def read(self, work: Work[Value]) -> Value | None:
        """Do the work as one transaction. None if that failed. It may be run more than once."""
        try:
            return self._persist(lambda: _read(self._connect(), work))
        except (*FILE_ERRORS, NewerFormatError) as error:
            self._warn(error)
        # The cause is told. A locked file, or a damaged one that must stay, can still be read.
        with suppress(*FILE_ERRORS, NewerFormatError):
            try:
                spare.check_not_emptied(self.path)
                return _read(peek(self.path), work)
            except FILE_ERRORS:
                return _read(repair.preview(self.path), work)
        return None

    def write(self, work: Work[Value]) -> Value | None:
        """As `read`, but the work may change the file."""
        try:
            value = self._persist(lambda: self._write(work))
        except (*FILE_ERRORS, NewerFormatError) as error:
            self._warn(error)
            return None
        self._told.discard(Locked)
        self._waits = True
        return value

    def change(self, work: Work[object]) -> bool:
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
        """Wait for a lock once more, though the file is known to be locked."""
        self._waits = True

    def catch_up_spare(self) -> None:
        """Begin to renew a spare that the last run left stale, as a closed window does."""

        def renew() -> None:
            # The end of this run tries again, and tells the cause.
            with suppress(*FILE_ERRORS, NewerFormatError):
                spare.make(connect(self.path), self.path)

        with suppress(OSError):  # The first transaction meets it too, and tells it.
            if spare.is_stale(self.path):
                self._renewal = threading.Timer(_LAUNCH_SECONDS, renew)
                self._renewal.start()

    def make_spare(self, may_repair: bool = True) -> None:
        """Renew the spare copy, if this run has changed the file since.

        Damage that this finds is left for the next run if nobody could be told of a repair.
        """
        if self._renewal:
            self._renewal.cancel()
            self._renewal.join()
        if not self._is_ahead_of_spare:
            return
        attempt = self._persist if may_repair else self._in_turn
        try:
            attempt(lambda: spare.make(self._connect(), self.path))
            self._is_ahead_of_spare = False
        except NewerFormatError:
            pass  # The newer version keeps its own spare.
        except FILE_ERRORS as error:
            if not (is_lock(error) or self._told):
                self._tell_once(SpareNotMade(str(error)))

    def _write(self, work: Work[Value]) -> Value:
        with closing(self._connect()) as db:
            with db:
                db.execute("BEGIN IMMEDIATE")
                migration.upgrade(db)
                value = work(db)
            if db.total_changes:
                self._is_ahead_of_spare = True
        return value

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():
            spare.check_not_emptied(self.path)
        elif old_spare := spare.retire(self.path):
            self._notices.append(StartedAfresh(old_spare))
        db = connect(self.path)
        if not self._durable:
            try:
                db.execute("PRAGMA synchronous = OFF")
            except FILE_ERRORS:
                db.close()
                raise
        return db

    def _persist(self, transaction: Callable[[], Value]) -> Value:
        try:
            return self._in_turn(transaction)
        except FILE_ERRORS as error:
            if is_lock(error) or (is_unwritable(error) and Unwritable in self._told):
                raise
        # An error alone proves nothing, so the file is examined before it is replaced.
        self._in_turn(self._repair)
        return self._in_turn(transaction)

    def _repair(self) -> None:
        if repaired := repair.repair(self.path):
            self.repairs += 1
            self._is_ahead_of_spare = True
            self._notices.append(repaired)

    def _in_turn(self, attempt: Callable[[], Value]) -> Value:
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
        if isinstance(error, NewerFormatError):
            self._tell_once(NewerFormat(self.path))
        elif is_lock(error):
            self._tell_once(Locked())
        elif is_unwritable(error):
            self._tell_once(Unwritable(self.path, str(error)))
        else:
            self._tell_once(Unusable(str(error)))

    def _tell_once(self, notice: Notice) -> None:
        if type(notice) not in self._told:
            self._told.add(type(notice))
            self._notices.append(notice)


def _read(db: sqlite3.Connection, work: Work[Value]) -> Value:
    with closing(db):
        schema.begin_reading(db)
        return work(db)
