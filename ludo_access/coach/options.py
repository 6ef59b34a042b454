"""The facts that set the moves of a choice apart. They are facts, never advice."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from ludo_access.engine.board import FACES, GOAL, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece, after_move, blocker, distinct, moves_for
from ludo_access.engine.neighbors import NEAR, nearest_behind
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import after_moving, before_moving, threats_against, threats_to


class Landing(Enum):
    CAPTURES = auto()
    ENTERS = auto()
    GOAL = auto()
    STAYS_IN_DANGER = auto()
    SAFETY_TO_DANGER = auto()
    INTO_DANGER = auto()
    ESCAPES_TO_SAFETY = auto()
    ESCAPES = auto()
    TURNS_HOME = auto()
    STAYS_SAFE = auto()
    LANDS_SAFE = auto()
    LEAVES_SAFETY = auto()
    PLAIN = auto()


HEADLINE_LANDINGS = (Landing.CAPTURES, Landing.ENTERS, Landing.GOAL)
ESCAPES = (Landing.ESCAPES, Landing.ESCAPES_TO_SAFETY)
DANGERS = (Landing.STAYS_IN_DANGER, Landing.SAFETY_TO_DANGER, Landing.INTO_DANGER)


@dataclass(frozen=True)
class MoveOption:
    """One move of a choice, and what it would lead to."""

    move: Move
    after: Position
    moved: Piece  # Where it lands.
    landing: Landing
    shelter: Landing  # What it would be without its capture, entry or goal.
    hunters: int  # The pieces that could then capture it.
    exposed: tuple[Piece, ...]  # Others of its side that are then in danger.
    prey: tuple[Piece, ...]  # What it could capture next.
    blockades: int  # Made, or below zero, broken.
    blocked_by: int | None  # The seat whose blockade would then be within one roll.
    unused_steps: int

    def risk_to(self, piece: Piece) -> float:
        """The capture risk of a piece once this move is made."""
        return capture_risk(self.after, piece, QUICK_BUDGET)


def _shelter(position: Position, move: Move, is_hunted: bool) -> Landing:
    """How a move changes the safety of its piece."""
    was_hunted = bool(threats_to(position, before_moving(position, move)))
    was_safe, is_safe = position.is_safe(move.origin), position.is_safe(move.to)
    if is_hunted:
        if was_hunted:
            return Landing.STAYS_IN_DANGER
        return Landing.SAFETY_TO_DANGER if was_safe else Landing.INTO_DANGER
    if was_hunted:
        return Landing.ESCAPES_TO_SAFETY if is_safe else Landing.ESCAPES
    if on_ring(move.origin) and in_home_column(move.to):
        return Landing.TURNS_HOME
    if is_safe:
        return Landing.STAYS_SAFE if was_safe else Landing.LANDS_SAFE
    rivals = list(position.rivals(position.seat))
    pursuer = nearest_behind(position, after_moving(position, move), rivals)
    is_pursued = pursuer is not None and pursuer.gap <= NEAR
    return (
        Landing.LEAVES_SAFETY if was_safe and move.origin != YARD and is_pursued else Landing.PLAIN
    )


def _headline(move: Move) -> Landing | None:
    if move.captures:
        return Landing.CAPTURES
    if move.origin == YARD:
        return Landing.ENTERS
    if move.to == GOAL:
        return Landing.GOAL
    return None


def _prey(position: Position, seat: int, origin: int) -> tuple[Piece, ...]:
    """The furthest that a piece on this step could capture."""
    moves = (move for roll in FACES for move in moves_for(position.fresh_turn(seat), roll))
    catches = (move.captures for move in moves if move.origin == origin and move.captures)
    return max(catches, key=lambda victims: victims[0].step, default=())


def _in_danger(position: Position, seat: int) -> list[Piece]:
    """The pieces of a seat's side that one roll could capture."""
    threats = [each for member in position.side(seat) for each in threats_against(position, member)]
    return list(dict.fromkeys(threat.victim for threat in threats))


def _option(position: Position, roll: int, move: Move) -> MoveOption:
    seat = position.seat
    after = after_move(position, roll, move)
    moved = after_moving(position, move)
    hunters = {threat.attacker for threat in threats_to(after, moved)}
    shelter = _shelter(position, move, is_hunted=bool(hunters))
    has_blockades = position.rules.blockades
    in_the_way = blocker(after.fresh_turn(seat), move.to, min(move.to + max(FACES), GOAL))
    return MoveOption(
        move=move,
        after=after,
        moved=moved,
        landing=_headline(move) or shelter,
        shelter=shelter,
        hunters=len(hunters),
        exposed=tuple(piece for piece in _in_danger(after, seat) if piece != moved),
        prey=_prey(after, seat, move.to),
        blockades=stacks(after, seat) - stacks(position, seat) if has_blockades else 0,
        blocked_by=in_the_way[0] if has_blockades and in_the_way else None,
        unused_steps=unused_steps(roll, move),
    )


def _leaves_in_danger(option: MoveOption, piece: Piece) -> bool:
    is_the_mover = piece.seat == option.moved.seat and piece.number == option.move.piece
    return piece in option.exposed or (is_the_mover and option.hunters > 0)


@lru_cache(maxsize=8)  # Each item of the menu asks for them several times.
def options(position: Position, roll: int) -> tuple[MoveOption, ...]:
    """One for each place that a piece can move from. A danger that no move ends is left out."""
    found = [_option(position, roll, move) for move in distinct(moves_for(position, roll))]

    def can_be_saved(piece: Piece) -> bool:
        return not all(_leaves_in_danger(option, piece) for option in found)

    return tuple(replace(each, exposed=tuple(filter(can_be_saved, each.exposed))) for each in found)


def option_for(position: Position, roll: int, move: Move) -> MoveOption:
    return next(each for each in options(position, roll) if each.move.origin == move.origin)


_LARGE_FRACTIONS = ((1, 3), (2, 5), (1, 2), (3, 5), (2, 3), (3, 4), (4, 5), (9, 10))


def fraction(risk: float) -> tuple[int, int]:
    """A chance as a fraction that is easy to hold by ear."""
    if risk < 1 / 3:
        return 1, round(1 / risk)
    return min(_LARGE_FRACTIONS, key=lambda pair: abs(pair[0] / pair[1] - risk))


def stacks(position: Position, seat: int) -> int:
    """The number of ring squares on which a seat has two pieces or more."""
    own = position.steps[seat]
    return len({step for step in own if on_ring(step) and own.count(step) > 1})


def unused_steps(roll: int, move: Move) -> int:
    """The part of a roll that goes past the goal, under `easy-finish`."""
    return move.origin + roll - GOAL if move.to == GOAL else 0
