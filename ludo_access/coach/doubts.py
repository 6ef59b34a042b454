"""The obvious objection to a move: it leaves a piece in danger that the other move would not."""

from typing import NamedTuple

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import Move, Piece, after_move, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import pieces_of, threats_to


class Drawback(NamedTuple):
    piece: Piece
    risk: float  # If it stays where it is.
    saving_rolls: int  # The faces of an extra roll that can take it out of danger.


def drawback_of(position: Position, roll: int, move: Move, other: Move) -> Drawback | None:
    """The furthest piece that only this move leaves in danger, if there is one."""
    after, otherwise = after_move(position, roll, move), after_move(position, roll, other)
    left_in_danger = [
        piece
        for piece in pieces_of(after, position.seat)
        if threats_to(after, piece) and not _is_in_danger(otherwise, piece)
    ]
    if not left_in_danger:
        return None
    piece = max(left_in_danger, key=lambda each: each.step)
    saving = []
    if after.seat == position.seat:
        saving = [face for face in FACES if _can_save(after, face, piece)]
    return Drawback(piece, capture_risk(after, piece, QUICK_BUDGET), len(saving))


def _is_in_danger(position: Position, piece: Piece) -> bool:
    """Whether a piece is threatened, wherever it stands in this position."""
    return bool(threats_to(position, pieces_of(position, piece.seat)[piece.number - 1]))


def _can_save(position: Position, roll: int, piece: Piece) -> bool:
    reached = (after_move(position, roll, move) for move in moves_for(position, roll))
    return not all(_is_in_danger(each, piece) for each in reached)
