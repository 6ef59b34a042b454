"""The expert: the value network, looking one roll ahead by the real rules."""

from collections.abc import Sequence

from ludo_access.ai.model import evaluate
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import Move, after_move, distinct, moves_for
from ludo_access.engine.position import Position

Chances = list[float]  # By seat.


def _settled(before: Position, after: Position) -> Chances | None:
    """Under `play-on` the chances are to finish next, and a move that finishes decides that."""
    if before.rules.play_on and not before.is_over and before.seat in after.finished:
        return [float(seat == before.seat) for seat in range(len(before.steps))]
    return None


def chances_by_roll(positions: Sequence[Position]) -> list[list[Chances]]:
    """For each position and face: the chances once the seat on turn has made its best move."""
    leaves: dict[Position, int] = {}

    def replies(position: Position, roll: int) -> list[int]:
        if position.is_over:
            reached = [position]
        else:
            moves = distinct(moves_for(position, roll)) or (None,)
            reached = [after_move(position, roll, move) for move in moves]
        return [leaves.setdefault(leaf, len(leaves)) for leaf in reached]

    trees = [[replies(position, roll) for roll in FACES] for position in positions]
    values: list[Chances] = evaluate(list(leaves)).tolist()
    reached = list(leaves)

    def best(position: Position, face: list[int]) -> Chances:
        options = (_settled(position, reached[leaf]) or values[leaf] for leaf in face)
        return max(options, key=lambda seats: seats[position.seat])

    return [
        [best(position, face) for face in tree]
        for position, tree in zip(positions, trees, strict=True)
    ]


def chances(positions: Sequence[Position]) -> list[Chances]:
    """Each seat's chance to win before the roll: the mean over the six faces."""
    sums = [list(map(sum, zip(*faces, strict=True))) for faces in chances_by_roll(positions)]
    sides = (len(position.side(0)) for position in positions)
    return [
        [size * part / sum(parts) for part in parts]
        for size, parts in zip(sides, sums, strict=True)
    ]


def ranked(position: Position, roll: int, moves: list[Move]) -> list[tuple[Move, float]]:
    """The moves with the mover's chance after each, best first; of equals, the lowest piece."""
    reached = [after_move(position, roll, move) for move in moves]
    valued = [
        (move, (_settled(position, after) or seats)[position.seat])
        for move, after, seats in zip(moves, reached, chances(reached), strict=True)
    ]
    return sorted(valued, key=lambda pair: -pair[1])
