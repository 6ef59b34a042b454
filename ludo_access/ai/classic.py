"""The classic computer: a fixed order of priorities, then a score."""

from enum import IntEnum

from ludo_access.engine.board import GOAL, STARS, YARD
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.threats import after_moving, before_moving, threats_to

_STAR_BONUS = 20
_DANGER_PENALTY = 100
_PER_STEP_CAPTURED = 10


class Priority(IntEnum):
    OTHER = 0
    ENTER = 1
    ESCAPE = 2
    GOAL = 3
    CAPTURE = 4


_REASONS = {
    Priority.CAPTURE: mark("Classic captures whenever it can."),
    Priority.GOAL: mark("With no capture to make, classic takes the goal."),
    Priority.ESCAPE: mark("That piece was in danger, and classic took it out."),
    Priority.ENTER: mark("With nothing urgent to do, classic enters a piece."),
    Priority.OTHER: mark("Classic moves its foremost piece, but seeks stars and shuns danger."),
}


def merit(position: Position, roll: int, move: Move) -> tuple[Priority, int]:
    """How much classic likes a move: its priority, and a score to break ties."""
    exposed = bool(threats_to(after_move(position, roll, move), after_moving(position, move)))
    if move.captures:
        priority = Priority.CAPTURE
    elif move.to == GOAL:
        priority = Priority.GOAL
    elif not exposed and threats_to(position, before_moving(position, move)):
        priority = Priority.ESCAPE
    elif move.origin == YARD:
        priority = Priority.ENTER
    else:
        priority = Priority.OTHER

    score = move.to
    if move.to in STARS:
        score += _STAR_BONUS
    if exposed:
        score -= _DANGER_PENALTY
    for victim in move.captures:
        score += _PER_STEP_CAPTURED * victim.step
    return priority, score


def choose(position: Position, roll: int, moves: list[Move]) -> Move:
    """The move of most merit. Of equals it is the first, which has the lowest piece number."""
    return max(moves, key=lambda move: merit(position, roll, move))


def explain(position: Position, roll: int, move: Move) -> tuple[str, ...]:
    priority, _score = merit(position, roll, move)
    return (_REASONS[priority],)
