"""Follows the game that another window is playing. It never writes, creates or locks anything."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ludo_access.game.game import Game
from ludo_access.storage import copies, games
from ludo_access.storage.connection import SQL_ERRORS
from ludo_access.storage.games import UnreadableGameError
from ludo_access.storage.notices import NewerFormat, Unusable
from ludo_access.storage.schema import NewerFormatError

_TICK_SECONDS = 2.5  # The coarsest file times, those of FAT, step by 2 seconds.
_RETRY_SECONDS = 1.0  # For a file that could not be read, and has not changed since.
_COUNTER_AT, _COUNTER_BYTES = 24, 4  # Where SQLite counts the file's transactions.


@dataclass(frozen=True)
class DamagedGame:
    number: int


Obstacle = NewerFormat | Unusable | DamagedGame


@dataclass(frozen=True)
class _Stamp:
    """What can be known of the file without opening it."""

    inode: int
    size: int
    modified: int
    changed: int
    has_journal: bool  # A save is under way, or was cut short.


class Watcher:
    """Gives the game played last. A file at rest is not even opened, so ask it often."""

    def __init__(self, path: Path) -> None:
        self.obstacle: Obstacle | None = None  # Why the latest look could read no game.
        self._path = path
        self._journal = path.with_name(f"{path.name}-journal")
        self._game: Game | None = None
        self._stamp: _Stamp | None = None
        self._stamped_at = 0.0
        self._counter: bytes | None = None  # As of the last good read under this stamp.
        self._is_at_rest = False
        self._retry_at = 0.0

    def latest(self) -> Game | None:
        """The game played last, as the same object until it changes.

        While the file cannot be read, it is the last one that could.
        """
        try:
            self._look()
        except FileNotFoundError:
            self.obstacle, self._stamp = None, None
        except OSError as error:
            self.obstacle, self._stamp = Unusable(str(error)), None
        return self._game

    def _look(self) -> None:
        stamp, now = self._take_stamp(), time.monotonic()
        if stamp != self._stamp:
            self._stamp, self._stamped_at = stamp, now
            self._counter, self._is_at_rest, self._retry_at = None, False, 0.0
        if self._is_at_rest or now < self._retry_at:
            return
        if stamp.has_journal and self._game is not None:
            return

        # Until the file's clock has surely ticked, a second save may leave the stamp as it is.
        counter = self._read_counter()
        if counter != self._counter:
            found = _played_last(self._path)
            if self._take_stamp() != stamp or self._read_counter() != counter:
                return  # Half of a save can look like a legal game, or like damage.
            if isinstance(found, Obstacle):
                self.obstacle, self._retry_at = found, now + _RETRY_SECONDS
                return
            self.obstacle, self._counter = None, counter
            if found != self._game:
                self._game = found
        self._is_at_rest = now - self._stamped_at > _TICK_SECONDS

    def _take_stamp(self) -> _Stamp:
        has_journal, stat = self._journal.exists(), self._path.stat()
        return _Stamp(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, has_journal)

    def _read_counter(self) -> bytes:
        with self._path.open("rb", buffering=0) as file:
            file.seek(_COUNTER_AT)
            return file.read(_COUNTER_BYTES)


def _played_last(path: Path) -> Game | Obstacle | None:
    try:
        with closing(copies.open_for_reading(path)) as db:
            saved = games.find(db, games.LATEST)
        return saved.game if saved else None
    except NewerFormatError:
        return NewerFormat(path)
    except UnreadableGameError as error:
        return DamagedGame(error.number)
    except SQL_ERRORS as error:
        return Unusable(str(error))
