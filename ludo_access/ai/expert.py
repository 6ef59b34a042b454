"""The expert: the value network, looking one roll ahead by the real rules."""

from collections.abc import Sequence

from ludo_access.ai.model import evaluate
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import Move, after_move, distinct, moves_for
from ludo_access.engine.position import Position

Chances = list[float]  # By seat.


def _settled(before: Position, after: Position) -> Chances | None:
    """The chances if the move has settled them: under `play-on`, they are to finish next."""
    if before.rules.play_on and not before.is_over and before.seat in after.finished:
        return [1.0 if seat == before.seat else 0.0 for seat in range(len(before.steps))]
    return None


def _outcomes(position: Position, roll: int) -> list[Position]:
    """Every position that a roll can lead to."""
    if position.is_over:
        return [position]
    reached = [after_move(position, roll, move) for move in distinct(moves_for(position, roll))]
    return reached or [after_move(position, roll, None)]


def chances_by_roll(positions: Sequence[Position]) -> list[list[Chances]]:
    """The chances once the seat on turn has made its best move, by position and face."""
    trees = [[_outcomes(position, roll) for roll in FACES] for position in positions]
    # The network is quickest when it gets all the positions at once, and each only once.
    leaves = list(dict.fromkeys(leaf for tree in trees for face in tree for leaf in face))
    values: dict[Position, Chances] = dict(zip(leaves, evaluate(leaves).tolist(), strict=True))

    def best(position: Position, face: list[Position]) -> Chances:
        options = (_settled(position, leaf) or values[leaf] for leaf in face)
        return max(options, key=lambda seats: seats[position.seat])

    return [
        [best(position, face) for face in tree]
        for position, tree in zip(positions, trees, strict=True)
    ]


def chances(positions: Sequence[Position]) -> list[Chances]:
    """Each seat's chance to win before the roll: the mean over the six faces."""
    means = []
    for position, faces in zip(positions, chances_by_roll(positions), strict=True):
        sums = [sum(of_a_seat) for of_a_seat in zip(*faces, strict=True)]
        winners = len(position.side(0))  # Partners both win, so their chances add up to 2.
        means.append([winners * each / sum(sums) for each in sums])
    return means


def ranked(position: Position, roll: int, moves: list[Move]) -> list[tuple[Move, float]]:
    """The moves with the mover's chance after each, best first; of equals, the lowest piece."""
    reached = [after_move(position, roll, move) for move in moves]
    valued = []
    for move, after, estimate in zip(moves, reached, chances(reached), strict=True):
        by_seat = _settled(position, after) or estimate
        valued.append((move, by_seat[position.seat]))
    return sorted(valued, key=lambda pair: pair[1], reverse=True)
