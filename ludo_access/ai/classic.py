"""The classic computer: a fixed order of ranks, then a score."""

from enum import IntEnum

from ludo_access.engine.board import GOAL, STARS, YARD
from ludo_access.engine.errors import mark
from ludo_access.engine.moves import Move, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.threats import after_moving, before_moving, threats_to

_STAR_BONUS = 20
_DANGER_PENALTY = 100
_PER_STEP_CAPTURED = 10


class Rank(IntEnum):
    OTHER = 0
    ENTER = 1
    ESCAPE = 2
    GOAL = 3
    CAPTURE = 4


_REASONS = {
    Rank.CAPTURE: mark("Classic captures whenever it can."),
    Rank.GOAL: mark("With no capture to make, classic takes the goal."),
    Rank.ESCAPE: mark("That piece was in danger, and classic took it out."),
    Rank.ENTER: mark("With nothing urgent to do, classic enters a piece."),
    Rank.OTHER: mark("Classic moves its foremost piece, but seeks stars and shuns danger."),
}


def merit(position: Position, roll: int, move: Move) -> tuple[Rank, int]:
    """How much classic likes a move: its rank, and a score to part moves of one rank."""
    exposed = bool(threats_to(after_move(position, roll, move), after_moving(position, move)))
    if move.captures:
        rank = Rank.CAPTURE
    elif move.to == GOAL:
        rank = Rank.GOAL
    elif not exposed and threats_to(position, before_moving(position, move)):
        rank = Rank.ESCAPE
    elif move.origin == YARD:
        rank = Rank.ENTER
    else:
        rank = Rank.OTHER

    score = move.to
    if move.to in STARS:
        score += _STAR_BONUS
    if exposed:
        score -= _DANGER_PENALTY
    for victim in move.captures:
        score += _PER_STEP_CAPTURED * victim.step
    return rank, score


def choose(position: Position, roll: int, moves: list[Move]) -> Move:
    """The move of most merit. Of equals it is the first, which has the lowest piece number."""
    return max(moves, key=lambda move: merit(position, roll, move))


def explain(position: Position, roll: int, move: Move) -> tuple[str, ...]:
    rank, _score = merit(position, roll, move)
    return (_REASONS[rank],)
