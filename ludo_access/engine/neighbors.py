"""What lies around a piece on the ring, and how far each color has come."""

from typing import NamedTuple

from ludo_access.engine.board import GOAL, LAST_RING_STEP, RING, on_ring
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of

NEAR = 12  # Two rolls. A longer distance cannot matter yet.


class Neighbor(NamedTuple):
    gap: int
    piece: Piece


def ring_pieces(position: Position, seats: list[int]) -> list[Piece]:
    return [piece for seat in seats for piece in pieces_of(position, seat) if on_ring(piece.step)]


def gap_between(position: Position, rear: Piece, front: Piece) -> int:
    """The steps round the ring from one piece to another."""
    ahead = position.square(front.seat, front.step) - position.square(rear.seat, rear.step)
    return ahead % RING


def _lies_on_its_way(piece: Piece, gap: int) -> bool:
    """Whether a piece comes to the square this far ahead before it turns home."""
    return gap > 0 and piece.step + gap <= LAST_RING_STEP


def nearest_behind(position: Position, piece: Piece, seats: list[int]) -> Neighbor | None:
    """The closest piece of those seats that has still to pass this one's square."""
    behind = []
    for other in ring_pieces(position, seats):
        gap = gap_between(position, other, piece)
        if _lies_on_its_way(other, gap):
            behind.append(Neighbor(gap, other))
    return min(behind, default=None)


def nearest_ahead(position: Position, piece: Piece, seats: list[int]) -> Neighbor | None:
    """The closest piece of those seats on the ring that this one has still to travel."""
    ahead = []
    for other in ring_pieces(position, seats):
        gap = gap_between(position, piece, other)
        if _lies_on_its_way(piece, gap):
            ahead.append(Neighbor(gap, other))
    return min(ahead, default=None)


def sharing_square(position: Position, piece: Piece, seats: list[int]) -> list[Piece]:
    """The pieces of those seats that stand on this one's square."""
    others = ring_pieces(position, seats)
    return [other for other in others if gap_between(position, piece, other) == 0]


def next_safe_step(position: Position, step: int) -> int:
    return next(ahead for ahead in range(step + 1, GOAL + 1) if position.is_safe(ahead))


def progress(position: Position, seat: int) -> int:
    """Steps travelled by all of a color's pieces."""
    return sum(max(step, 0) for step in position.steps[seat])


def progress_by_side(position: Position) -> dict[tuple[int, ...], int]:
    """Steps travelled by each color, or by each team, in the order of the seats."""
    sides = (tuple(sorted(position.side(seat))) for seat in range(len(position.steps)))
    return {side: sum(progress(position, seat) for seat in side) for side in sides}


def steps_left(position: Position, seat: int) -> int:
    return GOAL * len(position.steps[seat]) - progress(position, seat)
