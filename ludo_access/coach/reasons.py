"""The facts that speak for a move. The coach may say only what is true of the position."""

from enum import Enum, auto
from typing import NamedTuple

from ludo_access.engine.board import GOAL, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece, after_move
from ludo_access.engine.position import Position
from ludo_access.engine.risk import capture_risk
from ludo_access.engine.threats import after_moving, before_moving, threats_against

# A smaller risk, or a smaller change in one, explains nothing.
NOTABLE_RISK = 0.05


class Why(Enum):
    CAPTURES = auto()
    ESCAPES_TO_SAFETY = auto()  # From `risk` to none.
    LOWERS_RISK = auto()  # From `risk` to `new_risk`.
    REACHES_GOAL = auto()
    ENTERS = auto()
    AVOIDS_RISK = auto()  # The other move would run `risk`.
    TURNS_HOME = auto()
    LANDS_SAFE = auto()
    CHASES = auto()  # It could then capture `prey`.
    KEEPS_SHELTER = auto()  # The other move would leave a safe square.
    SAVES_SMALL_ROLLS = auto()  # The other piece is already in the home column.
    LEADS = auto()
    BRINGS_UP = auto()


class Reason(NamedTuple):
    why: Why
    risk: float = 0.0
    new_risk: float = 0.0
    prey: Piece | None = None


def risk_after(position: Position, roll: int, move: Move, *, rough: bool = True) -> float:
    return capture_risk(after_move(position, roll, move), after_moving(position, move), rough=rough)


def reason_for(position: Position, roll: int, move: Move, other: Move) -> Reason:
    """The weightiest fact in favor of one move over another from a different place."""
    after = after_move(position, roll, move)
    if move.captures:
        return Reason(Why.CAPTURES)
    risk = capture_risk(position, before_moving(position, move), rough=True)
    new_risk = risk_after(position, roll, move)
    if risk - new_risk >= NOTABLE_RISK:
        why = Why.ESCAPES_TO_SAFETY if position.is_safe(move.to) else Why.LOWERS_RISK
        return Reason(why, risk, new_risk)
    if move.to == GOAL:
        return Reason(Why.REACHES_GOAL)
    if move.origin == YARD:
        return Reason(Why.ENTERS)
    other_risk = risk_after(position, roll, other)
    taken_on = other_risk - capture_risk(position, before_moving(position, other), rough=True)
    if min(taken_on, other_risk - new_risk) >= NOTABLE_RISK:
        return Reason(Why.AVOIDS_RISK, other_risk)
    if on_ring(move.origin) and position.is_safe(move.to):
        return Reason(Why.TURNS_HOME if in_home_column(move.to) else Why.LANDS_SAFE)
    for rival in position.rivals(position.seat):
        for threat in threats_against(after, rival):
            if threat.attacker.seat == position.seat and threat.attacker.step == move.to:
                return Reason(Why.CHASES, prey=threat.victim)
    if on_ring(other.origin) and position.is_safe(other.origin) and not position.is_safe(other.to):
        return Reason(Why.KEEPS_SHELTER)
    if in_home_column(other.origin) and on_ring(move.origin):
        return Reason(Why.SAVES_SMALL_ROLLS)
    return Reason(Why.LEADS if move.origin > other.origin else Why.BRINGS_UP)
