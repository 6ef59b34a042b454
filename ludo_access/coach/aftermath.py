"""What a move leaves behind, in quantities that can be told."""

from ludo_access.engine.board import GOAL, on_ring
from ludo_access.engine.moves import Move, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import after_moving

_LARGE_FRACTIONS = ((1, 3), (2, 5), (1, 2), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10))


def fraction(risk: float) -> tuple[int, int]:
    """A chance as a fraction that is easy to hold by ear."""
    if risk < 1 / 3:
        return 1, round(1 / risk)
    return min(_LARGE_FRACTIONS, key=lambda pair: abs(pair[0] / pair[1] - risk))


def risk_after(position: Position, roll: int, move: Move) -> float:
    """The capture risk of the piece that makes a move, where it lands."""
    return capture_risk(
        after_move(position, roll, move), after_moving(position, move), QUICK_BUDGET
    )


def stacks(position: Position, seat: int) -> int:
    """The number of ring squares on which a seat has two pieces or more."""
    own = position.steps[seat]
    return len({step for step in own if on_ring(step) and own.count(step) > 1})


def unused_steps(roll: int, move: Move) -> int:
    """The part of a roll that goes past the goal, under `easy-finish`."""
    return move.origin + roll - GOAL if move.to == GOAL else 0
