"""What storage has to report to the player. The conversation puts each into words."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path


@dataclass(frozen=True)
class Unwritable:
    path: Path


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
class Repaired:
    damaged_file: Path  # Where it is kept.
    spare_day: date | None  # None if there was no spare to use.


@dataclass(frozen=True)
class StartedAfresh:
    """The data file was deleted, and its spare was not."""

    old_spare: Path


@dataclass(frozen=True)
class SpareNotMade:
    cause: str


Notice = Unwritable | Locked | NewerFormat | Unusable | Repaired | StartedAfresh | SpareNotMade
