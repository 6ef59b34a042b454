"""What a fact is, and the two moves that it is about."""

from enum import Enum, auto
from typing import NamedTuple

from ludo_access.engine.moves import Move, Piece, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of

PieceName = tuple[int, int]  # Its seat and its number.
Pairs = frozenset[tuple[PieceName, PieceName]]


class FactKind(Enum):
    CAPTURES = auto()
    CAPTURES_MORE = auto()
    ROLLS_AGAIN = auto()
    ENTERS = auto()
    REACHES_GOAL = auto()
    ESCAPES = auto()
    AVOIDS_RISK = auto()  # The other move would bring a risk on its own piece.
    GETS_AWAY = auto()  # From a rival that cannot capture it with one roll yet.
    AVOIDS_PURSUIT = auto()  # The other move would put its own piece in front of such a rival.
    AVOIDS_FORCING = auto()  # After the other move, the next roll may force a piece into danger.
    CHASES = auto()
    LIES_IN_WAIT = auto()
    TURNS_HOME = auto()
    LANDS_SAFE = auto()
    KEEPS_SHELTER = auto()
    BLOCKS = auto()
    USES_WHOLE_ROLL = auto()
    KEEPS_SPARE = auto()
    IS_BEHIND = auto()
    IS_AHEAD = auto()


class Scenario(NamedTuple):
    """The board after each of the two moves, for the network to rate."""

    better: Position
    other: Position
    ignored_pairs: Pairs = frozenset()  # Rated as if they could never meet.


class Fact(NamedTuple):
    """Something true that may favor the better move.

    A fact's weight is how much the advantage shrinks without it.
    """

    kind: FactKind
    with_it: Scenario
    without_it: Scenario
    piece: Piece  # The mover's piece that it is about, where it stands before the roll.
    size: float = 0  # After the better move,
    other_size: float = 0  # and after the other.
    rivals: tuple[Piece, ...] = ()  # The victims, the prey or the hunter.


class MovePair(NamedTuple):
    """Two moves for one roll."""

    position: Position
    roll: int
    move: Move  # The better one.
    other: Move
    scenario: Scenario

    @classmethod
    def of(cls, position: Position, roll: int, move: Move, other: Move) -> "MovePair":
        scenario = Scenario(after_move(position, roll, move), after_move(position, roll, other))
        return cls(position, roll, move, other, scenario)

    @property
    def mover(self) -> Piece:
        return Piece(self.position.seat, self.move.piece, self.move.origin)

    @property
    def other_mover(self) -> Piece:
        return Piece(self.position.seat, self.other.piece, self.other.origin)

    @property
    def rivals(self) -> list[Piece]:
        """Every rival piece, where it stands before the roll."""
        seats = self.position.rivals(self.position.seat)
        return [piece for seat in seats for piece in pieces_of(self.position, seat)]

    def apart(self, ours: list[Piece], theirs: list[Piece]) -> Scenario:
        """Return the scenario in which the network ignores every pair of ours and theirs."""
        pairs = frozenset((name_of(one), name_of(other)) for one in ours for other in theirs)
        return self.scenario._replace(ignored_pairs=pairs)


def name_of(piece: Piece) -> PieceName:
    return piece.seat, piece.number


def placed(position: Position, *pieces: Piece) -> Position:
    """Return the position with these pieces on their steps, whether or not that is legal."""
    steps = [list(own) for own in position.steps]
    for seat, number, step in pieces:
        steps[seat][number - 1] = step
    return position._replace(steps=tuple(map(tuple, steps)))
