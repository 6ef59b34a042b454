"""The classic computer: a fixed order of ranks, then a score."""

from enum import IntEnum

from ludo_access.engine.board import GOAL, STARS, YARD
from ludo_access.engine.moves import Move, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.threats import after_moving, before_moving, threats_to


class Rank(IntEnum):
    OTHER = 0
    ENTER = 1
    ESCAPE = 2
    GOAL = 3
    CAPTURE = 4


def merit(position: Position, roll: int, move: Move) -> tuple[Rank, int]:
    exposed = bool(threats_to(after_move(position, roll, move), after_moving(position, move)))
    if move.captures:
        rank = Rank.CAPTURE
    elif move.to == GOAL:
        rank = Rank.GOAL
    elif not exposed and threats_to(position, before_moving(position, move)):
        rank = Rank.ESCAPE
    else:
        rank = Rank.ENTER if move.origin == YARD else Rank.OTHER
    lost = sum(victim.step for victim in move.captures)
    return rank, move.to + 20 * (move.to in STARS) - 100 * exposed + 10 * lost


def choose(position: Position, roll: int, moves: list[Move]) -> Move:
    # Of equals, max keeps the first: the lowest piece number.
    return max(moves, key=lambda move: merit(position, roll, move))
