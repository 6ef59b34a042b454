"""Who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ludo_access.ai.levels import DEFAULT_LEVEL, PLAYING_LEVELS
from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD, Rules


@dataclass(frozen=True)
class Seat:
    level: str | None = None  # The computer's; None is a human.
    name: str = ""

    @property
    def is_human(self) -> bool:
        return self.level is None


Seats = tuple[Seat, ...]


def humans_first(
    players: int, humans: int = 1, level: str = DEFAULT_LEVEL, names: Sequence[str] = ()
) -> Seats:
    named = [*names, *[""] * humans][:humans]
    return (*(Seat(name=name) for name in named), *[Seat(level)] * (players - humans))


def seats_as_list(seats: Seats) -> list[object]:
    return [[seat.level, seat.name] for seat in seats]


def seats_from(listed: Any, players: int) -> Seats:
    """The reverse, with a ValueError for anything that is not a table of this size."""
    try:
        seats = tuple(Seat(level, str(name)) for level, name in listed)
    except TypeError as error:
        raise ValueError(listed) from error
    levels = [seat.level for seat in seats]
    is_known = all(level in (None, *PLAYING_LEVELS) for level in levels)
    if len(seats) != players or None not in levels or not is_known:
        raise ValueError(listed)
    return seats


def at_level(seats: Seats, level: str) -> Seats:
    return tuple(seat if seat.is_human else Seat(level) for seat in seats)


_ONE_AGAINST_THREE = humans_first(4)


@dataclass(frozen=True)
class Table:
    seats: Seats = _ONE_AGAINST_THREE
    pieces: int = PIECES
    rules: Rules = STANDARD

    def opening(self) -> Position:
        return Position.opening(len(self.seats), self.pieces, self.rules)


QUICK_TABLE = Table(humans_first(2), 2, Rules(easy_finish=True, head_start=True))


def is_standard(position: Position) -> bool:
    return position.rules == STANDARD and len(position.steps[0]) == PIECES
