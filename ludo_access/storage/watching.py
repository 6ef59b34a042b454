"""Follows the game that another window is playing. It never writes, creates or locks anything."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ludo_access.game.game import Game
from ludo_access.storage import copies, games
from ludo_access.storage.connection import SQL_ERRORS
from ludo_access.storage.games import UnreadableGameError
from ludo_access.storage.notices import NewerFormat, Unusable
from ludo_access.storage.schema import NewerFormatError

_RETRY_SECONDS = 1.0  # For a file that could not be read, and has not changed since.
_COUNTER_AT, _COUNTER_BYTES = 24, 4  # Where SQLite counts the file's transactions.


@dataclass(frozen=True)
class DamagedGame:
    number: int


Obstacle = NewerFormat | Unusable | DamagedGame


class _Stamp(NamedTuple):
    """What tells one state of the file from the next."""

    inode: int
    size: int
    modified: int
    transactions: bytes  # File times are too coarse to tell two quick saves apart.
    has_journal: bool  # A save is under way, or was cut short.


class Watcher:
    """Gives the game played last. It is loaded only when the file has changed, so ask often."""

    def __init__(self, path: Path) -> None:
        self.obstacle: Obstacle | None = None  # Why the latest look could read no game.
        self._path = path
        self._game: Game | None = None
        self._stamp: _Stamp | None = None  # As of the last look.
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
        stamp, now = _stamp_of(self._path), time.monotonic()
        is_due = stamp != self._stamp or (self.obstacle and now >= self._retry_at)
        if not is_due or (stamp.has_journal and self._game):
            return
        found = _played_last(self._path)
        if _stamp_of(self._path) != stamp:
            return  # Half of a save can look like a legal game, or like damage.
        self._stamp, self._retry_at = stamp, now + _RETRY_SECONDS
        self.obstacle = found if isinstance(found, Obstacle) else None
        if not isinstance(found, Obstacle) and found != self._game:
            self._game = found


def _stamp_of(path: Path) -> _Stamp:
    has_journal, stat = path.with_name(f"{path.name}-journal").exists(), path.stat()
    with path.open("rb", buffering=0) as file:
        file.seek(_COUNTER_AT)
        transactions = file.read(_COUNTER_BYTES)
    return _Stamp(stat.st_ino, stat.st_size, stat.st_mtime_ns, transactions, has_journal)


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
