"""What a move leaves behind, in quantities that can be told."""

from typing import NamedTuple

from ludo_access.engine.board import FACES, GOAL, LAST_RING_STEP, YARD, on_ring
from ludo_access.engine.moves import Move, Piece, after_move, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import after_moving, pieces_of

# A captured piece must also wait for a 6, which is worth about this many steps.
ENTRY_STEPS = 8
_LARGE_FRACTIONS = ((1, 3), (2, 5), (1, 2), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10))


def fraction(risk: float) -> tuple[int, int]:
    """A chance as a fraction that is easy to hold by ear."""
    if risk < 1 / 3:
        return 1, round(1 / risk)
    return min(_LARGE_FRACTIONS, key=lambda pair: abs(pair[0] / pair[1] - risk))


def worth(*pieces: Piece) -> int:
    """What their capture would cost, in steps."""
    return sum(piece.step + ENTRY_STEPS for piece in pieces)


def risk_after(position: Position, roll: int, move: Move) -> float:
    return capture_risk(
        after_move(position, roll, move), after_moving(position, move), QUICK_BUDGET
    )


class Aftermath(NamedTuple):
    move: Move
    after: Position
    risks: dict[Piece, float]  # For each piece of the mover's side, in order.
    prey: list[tuple[Piece, ...]]  # The best capture for each face that would have one next turn.
    usable_faces: int
    unused_steps: int  # Of this roll, under easy-finish.
    sheltered_steps: int
    open_steps: int  # Still to go on the ring, by all the mover's pieces.
    in_play: int
    blockades: int

    @classmethod
    def of(cls, position: Position, roll: int, move: Move) -> "Aftermath":
        seat, after = position.seat, after_move(position, roll, move)
        own, ours = after.steps[seat], (p for s in position.side(seat) for p in pieces_of(after, s))
        next_moves = [moves_for(after.fresh_turn(seat), face) for face in FACES]
        catches = ([each.captures for each in moves if each.captures] for moves in next_moves)
        stacks = {step for step in own if on_ring(step) and own.count(step) > 1}
        return cls(
            move,
            after,
            {piece: capture_risk(after, piece, QUICK_BUDGET) for piece in ours},
            [max(each, key=lambda victims: worth(*victims)) for each in catches if each],
            sum(map(bool, next_moves)),
            move.origin + roll - GOAL if move.to == GOAL else 0,
            sum(step for step in own if step != YARD and after.is_safe(step)),
            sum(max(0, LAST_RING_STEP + 1 - step) for step in own),
            sum(step not in (YARD, GOAL) for step in own),
            len(stacks) * position.rules.blockades,
        )

    @property
    def taken(self) -> int:
        return sum(victim.step for victim in self.move.captures)

    @property
    def at_stake(self) -> float:
        return sum(risk * worth(piece) for piece, risk in self.risks.items())

    @property
    def in_prospect(self) -> float:
        return sum(worth(*victims) for victims in self.prey) / len(FACES)
