"""Who plays, and by which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from ludo_access.ai.levels import DEFAULT_LEVEL, PLAYING_LEVELS, SEATABLE
from ludo_access.engine.board import PIECES, TABLES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD, Rules

UNNAMED = 0  # The id of the player who has given no name.


class Decider(Enum):
    """Who decides a seat's moves."""

    KEYBOARD = auto()
    COMPUTER = auto()
    REMOTE = auto()  # Another copy of the game, for a person or for a computer of its own.


@dataclass(frozen=True)
class Seat:
    """A place at the table: who sits there, who decides its moves, and whether it is "you"."""

    level: str | None = None  # Of the computer that plays it, if one does.
    name: str = ""  # A copy, for narration. Storage refreshes it from the id.
    # The person's id. If there is only a name, storage finds or creates the person by that.
    person: int = field(default=UNNAMED, compare=False)
    had_stand_in: bool = False  # A computer has stood in for its person, or does so now.
    is_remote: bool = False
    is_late: bool = False  # Its person was not there when a game with friends began.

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


def encode_seats(seats: Seats) -> list[object]:
    """The seats for JSON, without names or defaults: `[{"person": 42}, {"level": "fox"}]`."""
    return [
        {key: value for key, value in vars(seat).items() if value and key != "name"}
        for seat in seats
    ]


def decode_seats(encoded: Any) -> Seats:
    """The reverse, with a ValueError for anything that is not a table."""
    try:
        seats = tuple(Seat(**each) for each in encoded)
    except TypeError as error:
        raise ValueError(encoded) from error
    is_known = all(seat.level in (None, *SEATABLE) for seat in seats)
    if len(seats) not in TABLES or not is_known or not any(seat.is_local for seat in seats):
        raise ValueError(encoded)
    return seats


def with_seat(seats: Seats, index: int, seat: Seat) -> Seats:
    return (*seats[:index], seat, *seats[index + 1 :])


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
    """The immutable setup from which a game is started."""

    seats: Seats = _ONE_AGAINST_THREE
    pieces: int = PIECES
    rules: Rules = STANDARD

    def opening(self) -> Position:
        return Position.opening(len(self.seats), self.pieces, self.rules)


QUICK_TABLE = Table(humans_first(2), 2, Rules(easy_finish=True, head_start=True))


def is_standard(position: Position) -> bool:
    return position.rules == STANDARD and len(position.steps[0]) == PIECES
