"""Who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ludo_access.ai.levels import DEFAULT_LEVEL, RIVALS, SEATABLE
from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD, Rules


@dataclass(frozen=True)
class Seat:
    level: str | None = None  # The computer's; None is a human.
    name: str = ""
    # A reference that outlasts the name. Without one, the person is found or made by name.
    person: str = field(default="", compare=False)
    has_left: bool = False  # A human's seat, in which a computer has stood in or does so now.

    @property
    def is_human(self) -> bool:
        return self.level is None

    @property
    def is_rival(self) -> bool:
        return self.level in RIVALS

    @property
    def is_away(self) -> bool:
        return self.has_left and not self.is_human


Seats = tuple[Seat, ...]


def humans_first(
    players: int, humans: int = 1, level: str = DEFAULT_LEVEL, names: Sequence[str] = ()
) -> Seats:
    seats = [Seat(name=name) for name in names[:humans]]
    seats += [Seat()] * (humans - len(seats))
    seats += [Seat(level)] * (players - humans)
    return tuple(seats)


def seats_as_list(seats: Seats) -> list[object]:
    """For JSON: each seat's level and name, and then what else it has."""
    listed: list[object] = []
    for seat in seats:
        if seat.has_left:
            listed.append([seat.level, seat.name, seat.person, True])
        elif seat.person:
            listed.append([seat.level, seat.name, seat.person])
        else:
            listed.append([seat.level, seat.name])
    return listed


def seats_from(listed: Any, players: int) -> Seats:
    """The reverse, with a ValueError for anything that is not a table of this size."""
    try:
        seats = tuple(_seat_from(*each) for each in listed)
    except TypeError as error:
        raise ValueError(listed) from error
    levels = [seat.level for seat in seats]
    is_known = all(level in (None, *SEATABLE) for level in levels)
    if len(seats) != players or None not in levels or not is_known:
        raise ValueError(listed)
    return seats


def _seat_from(level: Any, name: object, person: object = "", has_left: object = False) -> Seat:
    return Seat(level, str(name), str(person), bool(has_left))


def at_level(seats: Seats, level: str) -> Seats:
    """With the plain computers at this level. A rival stays who it is."""
    return tuple(
        seat if seat.is_human or seat.is_rival else replace(seat, level=level) for seat in seats
    )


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
