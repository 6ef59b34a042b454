"""Runs transactions on the data file. Whatever is wrong with it, play goes on."""

import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ludo_access.storage import copies, notices, repair, schema
from ludo_access.storage.connection import FILE_ERRORS, connect, is_lock, is_unwritable, peek
from ludo_access.storage.notices import Notice
from ludo_access.storage.schema import NewerFormatError
from ludo_access.storage.write_queue import WriteQueue

_HELD_SECONDS = 1.0  # The wait for a lock whose holder writes nothing.
_SHARED_SECONDS = 15.0  # The wait for a turn among windows that keep writing.
_PAUSE_SECONDS = 0.002
_LAUNCH_SECONDS = 1.0  # A stale spare waits until the first prompt is out.
_MANY_GAMES = 300  # Migrating so many can take a second.
_ERRORS = (*FILE_ERRORS, NewerFormatError)

_Value = TypeVar("_Value")
Work = Callable[[sqlite3.Connection], _Value]


class Database:
    """The data file. A fault in it raises nothing, and leaves a notice, once for each kind.

    The file is open only during a transaction, so no idle window keeps Windows from replacing it.
    Each transaction first creates or migrates the file if need be. One that fails has the file
    examined, and runs again if that led to a repair.
    """

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path, self._durable = path, durable
        self.queue = WriteQueue()
        self.on_long_migration: Callable[[], object] | None = None  # Called once, before it.
        self._notices: list[Notice] = []
        self._told: set[type[Notice]] = set()
        self._inode: int | None = None  # It changes when any window replaces the file.
        self._in_memory: sqlite3.Connection | None = None  # Read until the file is usable.
        self._has_changed = False
        self._renewals: list[threading.Timer] = []  # Of the spare. Several can overlap.
        self._waits = True

    def take_notices(self) -> list[Notice]:
        taken, self._notices = self._notices, []
        return taken

    def read(self, work: Work[_Value]) -> _Value | None:
        """Do the work as one transaction. None if that failed. It may be run more than once."""
        if not self._in_memory:
            try:
                return self._repair_and_retry(partial(self._transact, "BEGIN", work))
            except _ERRORS as error:
                self._warn(error)
        with suppress(*_ERRORS):
            return self._read_despite_fault(work)
        return None

    def rows(self, query: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        """Run one query as a transaction. If that failed, there are no rows."""
        return self.read(lambda db: db.execute(query, values).fetchall()) or []

    def write(self, work: Work[_Value]) -> _Value | None:
        """As `read`, but the work may change the file."""
        try:
            value = self._repair_and_retry(partial(self._transact, "BEGIN IMMEDIATE", work))
        except _ERRORS as error:
            self._warn(error)
            return None
        self._told.discard(notices.Locked)
        self._waits, self._in_memory = True, None
        return value

    def change(self, work: Work[object]) -> bool:
        """As `write`, for work that gives no value. The caller must report a False."""
        return self.write(lambda db: [work(db)]) is not None

    def change_eventually(self, key: Hashable, work: Work[object]) -> None:
        """As `change`, but a failure is retried whenever the queue is flushed."""
        self.queue.add(key, partial(self.change, work))

    def check(self) -> None:
        """Examine the whole file. Writing a value is the only sure test that it can be written."""
        self.change(lambda db: db.execute("REPLACE INTO settings VALUES ('checked', 'true')"))
        try:
            self._retry_while_locked(self._repair)
        except _ERRORS as error:
            self._warn(error)

    def wait_again(self) -> None:
        """Wait for a lock once more, though the file is known to be locked."""
        self._waits = True

    def purge_deleted_rows(self) -> None:
        """Leave no trace of deleted rows in the file, its spare, or a migration's backup."""
        with suppress(*FILE_ERRORS):  # SQLite has already overwritten the rows themselves.
            for old_format in range(schema.FORMAT):
                copies.backup_path(self.path, old_format).unlink(missing_ok=True)
            self._retry_while_locked(self._vacuum)
        self.make_spare()

    def catch_up_spare(self) -> None:
        """Begin to renew a spare that the last run left stale, as a closed window does."""
        with suppress(OSError):  # The first transaction has met it too, and told it.
            if copies.is_spare_stale(self.path):
                self.make_spare_in_background(_LAUNCH_SECONDS)

    def make_spare_in_background(self, delay: float = 0) -> None:
        """Renew the spare without holding up the prompt. `make_spare` later reports any fault."""

        def renew() -> None:
            with suppress(*_ERRORS):
                self._retry_while_locked(partial(copies.renew_spare, self.path))

        if self._renewals:
            self._renewals[-1].cancel()  # If it has begun, it runs on.
        self._renewals.append(threading.Timer(delay, renew))
        self._renewals[-1].start()

    def end_renewals(self) -> None:
        """Cancel the background renewals that have not begun, and wait for those that have."""
        while self._renewals:
            self._renewals[-1].cancel()
            self._renewals.pop().join()

    def make_spare(self, may_repair: bool = True) -> None:
        """Renew the spare now, if this run has changed the file since.

        Damage that this finds is left for the next run if nobody could be told of a repair.
        """
        self.end_renewals()
        if not self._has_changed:
            return
        attempt = self._repair_and_retry if may_repair else self._retry_while_locked
        try:
            attempt(partial(copies.renew_spare, self.path))
            self._has_changed = False
        except NewerFormatError:
            pass  # The newer version keeps its own spare.
        except FILE_ERRORS as error:
            if not (is_lock(error) or self._told):
                self._tell_once(notices.SpareNotMade(str(error)))

    def _transact(self, begin: str, work: Work[_Value]) -> _Value:
        inode = self._find_or_create_file()
        with closing(connect(self.path)) as db:
            if not self._durable:
                db.execute("PRAGMA synchronous = OFF")
            db.execute(begin)
            if schema.format_of(db) == schema.FORMAT:
                return self._commit(db, inode, work)
        self._migrate()
        return self._transact(begin, work)

    def _commit(self, db: sqlite3.Connection, inode: int, work: Work[_Value]) -> _Value:
        if inode != self._inode:
            schema.check_small_tables(db)
            if self._inode is not None:
                self.queue.repeat_all()
            self._inode = inode
        with db:
            value = work(db)
        self._has_changed |= db.total_changes > 0
        return value

    def _find_or_create_file(self) -> int:
        """Make sure that the file exists and is private, and return its inode."""
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if old_spare := copies.retire_spare(self.path):
                self._notices.append(notices.StartedAfresh(old_spare))
            self.path.touch(0o600)
            self.queue.repeat_all()
        if self._inode is None:
            copies.make_private(self.path)
        copies.check_not_emptied(self.path)
        return self.path.stat().st_ino

    def _migrate(self) -> None:
        """Give a new file its tables, or back up an old one and replace it with its upgrade.

        It is not upgraded in place, since version 0.1 keeps the file open. That version would take
        the new tables for damage, and set the file aside.
        """
        examined = self.path.read_bytes()
        with closing(connect(self.path)) as db:
            self._announce_if_long(db)
            db.execute("BEGIN IMMEDIATE")
            old_format = schema.format_of(db)  # Another window may just have done it.
            if old_format == 0:
                schema.create(db)
            if old_format in (0, schema.FORMAT):
                db.commit()
                return
            db.execute(f"PRAGMA user_version = {old_format}")  # Fails if it is read-only.
            schema.check_integrity(db)
            copies.write(copies.backup_path(self.path, old_format), db.serialize())
            upgraded = copies.snapshot(copies.load(db.serialize()))
        copies.replace_data_file(self.path, examined, upgraded)
        self._has_changed = True

    def _announce_if_long(self, db: sqlite3.Connection) -> None:
        announce = self.on_long_migration
        if announce and schema.format_of(db):
            (games,) = db.execute("SELECT count(*) FROM games").fetchone()
            if games >= _MANY_GAMES:
                self.on_long_migration = None
                announce()

    def _read_despite_fault(self, work: Work[_Value]) -> _Value:
        """Read past a lock, or from memory if the file cannot be migrated or repaired yet."""
        if not self._in_memory:
            try:
                copies.check_not_emptied(self.path)
                with closing(peek(self.path)) as db:
                    if schema.format_of(db) == schema.FORMAT:
                        return work(db)
                self._in_memory = copies.open_for_reading(self.path)
            except FILE_ERRORS:
                self._in_memory, _ = repair.load_spare(self.path)
        return work(self._in_memory)

    def _vacuum(self) -> None:
        with closing(connect(self.path)) as db:
            db.execute("VACUUM")

    def _repair_and_retry(self, attempt: Callable[[], _Value]) -> _Value:
        try:
            return self._retry_while_locked(attempt)
        except FILE_ERRORS as error:
            if is_lock(error) or (is_unwritable(error) and notices.Unwritable in self._told):
                raise
        # An error alone proves nothing, so the file is examined before it is replaced.
        self._retry_while_locked(self._repair)
        return self._retry_while_locked(attempt)

    def _repair(self) -> None:
        if repaired := repair.repair(self.path):
            self._has_changed = True
            self._notices.append(repaired)
            self.queue.repeat_all()

    def _retry_while_locked(self, attempt: Callable[[], _Value]) -> _Value:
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
            self._tell_once(notices.NewerFormat(self.path))
        elif is_lock(error):
            self._tell_once(notices.Locked())
        elif is_unwritable(error):
            self._tell_once(notices.Unwritable(self.path))
        else:
            self._tell_once(notices.Unusable(str(error)))

    def _tell_once(self, notice: Notice) -> None:
        if type(notice) not in self._told:
            self._told.add(type(notice))
            self._notices.append(notice)
