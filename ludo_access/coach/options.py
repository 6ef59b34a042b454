"""The facts that set the moves of a choice apart. They are facts, never advice."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from ludo_access.engine.board import FACES, GOAL, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece, after_move, blocker, distinct, moves_for
from ludo_access.engine.position import Position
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


DEEDS = (Landing.CAPTURES, Landing.ENTERS, Landing.GOAL)
DANGERS = (Landing.STAYS_IN_DANGER, Landing.SAFETY_TO_DANGER, Landing.INTO_DANGER)


@dataclass(frozen=True)
class Option:
    seat: int
    move: Move
    landing: Landing
    shelter: Landing  # What it would be without its deed.
    hunters: int  # The pieces that could then capture it.
    exposed: tuple[Piece, ...]  # Others of its side that are then in danger.
    prey: tuple[Piece, ...]  # What it could capture next.
    blockades: int  # Made, or below zero, broken.
    blocked_by: int | None  # The seat whose blockade would then be in its way.
    unused_steps: int


def _shelter(position: Position, move: Move, is_hunted: bool) -> Landing:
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
    return Landing.LEAVES_SAFETY if was_safe and move.origin != YARD else Landing.PLAIN


def _stacks(position: Position, seat: int) -> int:
    own = position.steps[seat]
    return len({step for step in own if on_ring(step) and own.count(step) > 1})


def _prey(position: Position, seat: int, origin: int) -> tuple[Piece, ...]:
    """The furthest that a piece on this step could capture."""
    moves = (move for roll in FACES for move in moves_for(position.fresh_turn(seat), roll))
    catches = (move.captures for move in moves if move.origin == origin and move.captures)
    return max(catches, key=lambda victims: victims[0].step, default=())


def _option(position: Position, roll: int, move: Move) -> Option:
    seat, after, moved = (
        position.seat,
        after_move(position, roll, move),
        after_moving(position, move),
    )
    hunters = len({threat.attacker for threat in threats_to(after, moved)})
    victims = (t.victim for member in position.side(seat) for t in threats_against(after, member))
    shelter = _shelter(position, move, bool(hunters))
    deeds = zip(DEEDS, (move.captures, move.origin == YARD, move.to == GOAL), strict=True)
    has_blockades = position.rules.blockades
    ahead = min(move.to + max(FACES), GOAL)
    wall = has_blockades and blocker(after.fresh_turn(seat), move.to, ahead)
    return Option(
        seat,
        move,
        next((deed for deed, is_done in deeds if is_done), shelter),
        shelter,
        hunters,
        tuple(victim for victim in dict.fromkeys(victims) if victim != moved),
        _prey(after, seat, move.to),
        (_stacks(after, seat) - _stacks(position, seat)) * has_blockades,
        wall[0] if wall else None,
        move.origin + roll - GOAL if move.to == GOAL else 0,
    )


def options(position: Position, roll: int) -> list[Option]:
    """One for each place that a piece can move from. A danger that no move ends is left out."""
    found = [_option(position, roll, move) for move in distinct(moves_for(position, roll))]

    def is_doomed(piece: Piece) -> bool:
        return all(
            piece in each.exposed
            or (each.hunters and piece[:2] == (position.seat, each.move.piece))
            for each in found
        )

    return [replace(o, exposed=tuple(p for p in o.exposed if not is_doomed(p))) for o in found]
