"""What each face of the die would allow in a position."""

from random import Random
from typing import Any, NamedTuple

from ludo_access.ai import classic
from ludo_access.ai.levels import DEFAULT_LEVEL, choose_move
from ludo_access.engine.board import FACES, YARD
from ludo_access.engine.moves import Move, after_move, distinct, legal_moves
from ludo_access.engine.position import Position
from ludo_access.engine.risk import risk_bounds
from ludo_access.engine.threats import after_moving, threats_to

# The moves of a position share one budget for their risks. The cap on a share bounds the memory.
_ANALYSIS_BUDGET = 420_000
_LARGEST_SHARE = 200_000


class Face(NamedTuple):
    roll: int
    moves: list[Move]
    choice: Move | None


def faces(position: Position, level: str = DEFAULT_LEVEL) -> list[Face]:
    """The legal moves for each roll, and the one that a level would pick."""
    rng = Random(str(position))  # The same position always gets the same answer.
    return [
        Face(roll, legal_moves(position, roll), choose_move(position, roll, level, rng))
        for roll in FACES
    ]


def roll_to_hope_for(position: Position) -> int | None:
    """The face with the best move by the classic order, if any has a move."""
    merits = {
        face.roll: classic.merit(position, face.roll, face.choice)
        for face in faces(position)
        if face.choice
    }
    return max(merits, key=lambda roll: merits[roll], default=None)


def as_json(position: Position, level: str) -> dict[str, Any]:
    """What `analyze --json` prints."""
    every_face = faces(position, level)
    budget = _budget_for_a_move(position, every_face)
    rolls = [
        {
            "roll": face.roll,
            "choice": face.choice.piece if face.choice else None,
            "moves": [_move_as_json(position, face.roll, move, budget) for move in face.moves],
        }
        for face in every_face
    ]
    return {"position": str(position), "rolls": rolls}


def _budget_for_a_move(position: Position, every_face: list[Face]) -> int:
    moves = [move for face in every_face for move in distinct(face.moves)]
    exposed = [move for move in moves if not position.is_safe(move.to)]
    return min(_ANALYSIS_BUDGET // max(len(exposed), 1), _LARGEST_SHARE)


def _move_as_json(position: Position, roll: int, move: Move, budget: int) -> dict[str, Any]:
    after = after_move(position, roll, move)
    moved = after_moving(position, move)
    risk = risk_bounds(after, moved, budget)
    described: dict[str, Any] = {
        "piece": move.piece,
        "from": "yard" if move.origin == YARD else move.origin,
        "to": move.to,
        "captures": [
            {"color": position.colors[victim.seat], "piece": victim.number}
            for victim in move.captures
        ],
        "safe": position.is_safe(move.to),
        "threatened": bool(threats_to(after, moved)),
        "capture_risk": risk.low,
    }
    if not risk.is_tight:
        described["capture_risk_bounds"] = [risk.low, risk.high]
    return described
