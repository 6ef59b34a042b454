"""Ludo for people who play by ear. The names here are the whole public Python interface."""

from ludo_access.ai.levels import choose_move, win_chances
from ludo_access.engine.errors import IllegalMoveError, InvalidRollError, NotationError
from ludo_access.engine.moves import Move, legal_moves, play
from ludo_access.engine.position import Position

__all__ = [
    "IllegalMoveError",
    "InvalidRollError",
    "Move",
    "NotationError",
    "Position",
    "choose_move",
    "legal_moves",
    "play",
    "win_chances",
]
