"""Who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from ludo_access.ai.levels import DEFAULT_LEVEL, PLAYING_LEVELS, SEATABLE
from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD, Rules


class Decider(Enum):
    """Who decides a seat's moves."""

    KEYBOARD = auto()
    COMPUTER = auto()
    REMOTE = auto()  # Another copy of the game, for a person or for a computer of its own.


@dataclass(frozen=True)
class Seat:
    """A place at the table: who sits there, who decides its moves, and whether it is "you"."""

    level: str | None = None  # Of the computer that plays it, if one does.
    name: str = ""
    # A reference that outlasts the name. Without one, the person is found or made by name.
    person: str = field(default="", compare=False)
    had_stand_in: bool = False  # A computer has stood in for its person, or does so now.
    is_remote: bool = False

    @property
    def is_person(self) -> bool:
        """Whether the seat is a person's, even one who is far away or has a stand-in."""
        return self.level is None or self.had_stand_in

    @property
    def decider(self) -> Decider:
        if self.is_remote:
            return Decider.REMOTE
        return Decider.COMPUTER if self.level else Decider.KEYBOARD

    @property
    def is_local(self) -> bool:
        """Whether it is played at this keyboard, so that play is told from its side."""
        return self.decider == Decider.KEYBOARD

    @property
    def is_away(self) -> bool:
        """Whether a computer stands in for its person just now."""
        return self.is_person and self.level is not None


Seats = tuple[Seat, ...]


def humans_first(
    players: int, humans: int = 1, level: str = DEFAULT_LEVEL, names: Sequence[str] = ()
) -> Seats:
    seats = [Seat(name=name) for name in names[:humans]]
    seats += [Seat()] * (humans - len(seats))
    seats += [Seat(level)] * (players - humans)
    return tuple(seats)


def seats_as_list(seats: Seats) -> list[object]:
    """The seats for JSON: each one's level and name, and then what else it has."""
    listed: list[object] = []
    for seat in seats:
        extras = [seat.person, seat.had_stand_in, seat.is_remote]
        while extras and not extras[-1]:
            extras.pop()
        listed.append([seat.level, seat.name, *extras])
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


def _seat_from(
    level: Any,
    name: object,
    person: object = "",
    had_stand_in: object = False,
    is_remote: object = False,
) -> Seat:
    return Seat(level, str(name), str(person), bool(had_stand_in), bool(is_remote))


def without_friends(seats: Seats) -> Seats:
    """The seats for play at this keyboard alone: a computer stands in for each distant person."""
    return tuple(
        replace(
            seat, level=seat.level or DEFAULT_LEVEL, had_stand_in=seat.is_person, is_remote=False
        )
        if seat.is_remote
        else seat
        for seat in seats
    )


def at_level(seats: Seats, level: str) -> Seats:
    """The seats with the plain computers at this level. A rival stays who it is."""
    return tuple(
        replace(seat, level=level) if seat.level in PLAYING_LEVELS else seat for seat in seats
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
