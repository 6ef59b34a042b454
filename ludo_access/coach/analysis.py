"""What each face of the die would allow in a position."""

from random import Random
from typing import Any, NamedTuple

from ludo_access.ai import classic
from ludo_access.ai.levels import DEFAULT_LEVEL, choose_move
from ludo_access.coach.aftermath import risk_after
from ludo_access.engine.board import FACES, YARD
from ludo_access.engine.moves import Move, after_move, legal_moves
from ludo_access.engine.position import Position
from ludo_access.engine.risk import Depth
from ludo_access.engine.threats import after_moving, threats_to


class Face(NamedTuple):
    roll: int
    moves: list[Move]
    choice: Move | None


def faces(position: Position, level: str = DEFAULT_LEVEL) -> list[Face]:
    rng = Random(str(position))  # The same position always gets the same answer.
    return [
        Face(roll, legal_moves(position, roll), choose_move(position, roll, level, rng))
        for roll in FACES
    ]


def rolls_to_hope_for(position: Position) -> list[int]:
    """The faces that have a move, best first by the classic order."""
    merits = {
        face.roll: classic.merit(position, face.roll, face.choice)
        for face in faces(position)
        if face.choice
    }
    return sorted(merits, key=merits.__getitem__, reverse=True)


def as_json(position: Position, level: str) -> dict[str, Any]:
    def described(roll: int, move: Move) -> dict[str, Any]:
        after = after_move(position, roll, move)
        return {
            "piece": move.piece,
            "from": "yard" if move.origin == YARD else move.origin,
            "to": move.to,
            "captures": [
                {"color": position.colors[victim.seat], "piece": victim.number}
                for victim in move.captures
            ],
            "safe": position.is_safe(move.to),
            "threatened": bool(threats_to(after, after_moving(position, move))),
            "capture_risk": risk_after(position, roll, move, Depth.PROVEN),
        }

    rolls = [
        {
            "roll": face.roll,
            "choice": face.choice.piece if face.choice else None,
            "moves": [described(face.roll, move) for move in face.moves],
        }
        for face in faces(position, level)
    ]
    return {"position": str(position), "rolls": rolls}
