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
    """The capture risk of the piece that makes a move, where it lands."""
    return capture_risk(
        after_move(position, roll, move), after_moving(position, move), QUICK_BUDGET
    )


def stacks(position: Position, seat: int) -> int:
    """On how many ring squares a seat has two pieces or more."""
    own = position.steps[seat]
    return len({step for step in own if on_ring(step) and own.count(step) > 1})


def unused_steps(roll: int, move: Move) -> int:
    """The part of a roll that goes past the goal, under `easy-finish`."""
    return move.origin + roll - GOAL if move.to == GOAL else 0


def _best_captures(moves_by_face: list[list[Move]]) -> list[tuple[Piece, ...]]:
    best = []
    for moves in moves_by_face:
        captures = [move.captures for move in moves if move.captures]
        if captures:
            best.append(max(captures, key=lambda victims: worth(*victims)))
    return best


class Aftermath(NamedTuple):
    """The board after a move, as the mover sees it."""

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
        seat = position.seat
        after = after_move(position, roll, move)
        own = after.steps[seat]
        ours = [piece for member in position.side(seat) for piece in pieces_of(after, member)]
        next_moves = [moves_for(after.fresh_turn(seat), face) for face in FACES]
        return cls(
            move=move,
            after=after,
            risks={piece: capture_risk(after, piece, QUICK_BUDGET) for piece in ours},
            prey=_best_captures(next_moves),
            usable_faces=len([moves for moves in next_moves if moves]),
            unused_steps=unused_steps(roll, move),
            sheltered_steps=sum(step for step in own if step != YARD and after.is_safe(step)),
            open_steps=sum(max(0, LAST_RING_STEP + 1 - step) for step in own),
            in_play=len([step for step in own if step not in (YARD, GOAL)]),
            blockades=stacks(after, seat) if position.rules.blockades else 0,
        )

    @property
    def taken(self) -> int:
        """The steps that the move's victims lose."""
        return sum(victim.step for victim in self.move.captures)

    @property
    def at_stake(self) -> float:
        """The steps that the side can expect to lose before its next turn."""
        return sum(risk * worth(piece) for piece, risk in self.risks.items())

    @property
    def in_prospect(self) -> float:
        """The steps that the mover can expect to capture with its next roll."""
        return sum(worth(*victims) for victims in self.prey) / len(FACES)
