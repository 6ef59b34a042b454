"""The two ways to open the file."""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import quote

from ludo_access.storage.rows import prepare

# Short, since Control C cannot end SQLite's own wait. The caller tries again.
_WAIT_SECONDS = 0.01

Value = TypeVar("Value")
Work = Callable[[sqlite3.Connection], Value]


class Transactions(Protocol):
    """Runs work on the data file. `Database` does, and itself needs the modules that ask."""

    def read(self, work: Work[Value]) -> Value | None: ...

    def write(self, work: Work[Value]) -> Value | None: ...

    def change(self, work: Work[object]) -> bool: ...


def in_memory() -> sqlite3.Connection:
    return prepare(sqlite3.connect(":memory:"))


def connect(path: Path) -> sqlite3.Connection:
    return prepare(sqlite3.connect(path, timeout=_WAIT_SECONDS))


def peek(path: Path) -> sqlite3.Connection:
    """Reads past any lock. It may see half of a write, so its errors are no proof of damage."""
    # Slashes are quoted too, or SQLite would refuse a network share.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"
    return prepare(sqlite3.connect(uri, uri=True))
