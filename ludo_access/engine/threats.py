"""Who can capture whom: with one roll, and within a whole turn."""

from functools import cache
from typing import NamedTuple

from ludo_access.engine.board import FACES, YARD
from ludo_access.engine.moves import MEETINGS, Move, Piece, after_move, distinct, moves_for
from ludo_access.engine.position import Position

# How far a turn is followed. Only bonuses and unlimited sixes take one past three rolls, and
# with every house rule on, what comes after nine rolls was measured at under 0.0002.
_LONGEST_TURN_ROLLS, _ENDLESS_TURN_ROLLS = 12, 9


class Threat(NamedTuple):
    attacker: Piece
    roll: int
    victim: Piece


def threats_to(position: Position, victim: Piece) -> list[Threat]:
    """Every way to capture a piece with one roll, lowest roll first."""
    if position.is_safe(victim.step):
        return []
    threats = []
    for rival, target in MEETINGS[len(position.steps)][victim.seat][victim.step]:
        # Only a piece within six steps can matter; the rules then decide if it really can.
        gaps = {target - step for step in position.steps[rival] if step != YARD}
        entries = {*position.rules.entry_rolls} if target == 0 else set()
        for roll in gaps.intersection(FACES) | entries:
            threats += [
                Threat(Piece(rival, move.piece, move.origin), roll, victim)
                for move in distinct(moves_for(position.fresh_turn(rival), roll))
                if move.to == target
            ]
    return sorted(threats, key=lambda threat: (threat.roll, threat.attacker))


def pieces_of(position: Position, seat: int) -> list[Piece]:
    return [Piece(seat, number, step) for number, step in enumerate(position.steps[seat], 1)]


def threats_against(position: Position, seat: int) -> list[Threat]:
    return [threat for piece in pieces_of(position, seat) for threat in threats_to(position, piece)]


def before_moving(position: Position, move: Move) -> Piece:
    return Piece(position.seat, move.piece, move.origin)


def after_moving(position: Position, move: Move) -> Piece:
    return Piece(position.seat, move.piece, move.to)


def capture_risk(position: Position, victim: Piece) -> float:
    """The chance to lose a piece before its owner's next turn, if every rival hunts it."""
    if position.is_safe(victim.step) or position.is_over:
        return 0.0
    survival = 1.0
    for rival, target in MEETINGS[len(position.steps)][victim.seat][victim.step]:
        survival *= 1 - _hunt(position.fresh_turn(rival), target)
    return 1 - survival


def _hunt(start: Position, target: int) -> float:
    """The chance that the seat on turn lands on its step `target` in this turn, at best play."""
    seat = start.seat

    @cache
    def chance(position: Position, rolls_left: int) -> float:
        if position.seat != seat or position.is_over:
            return 0.0
        behind = [target - step for step in position.steps[seat] if step < target]
        if not behind or min(behind) > 6 * rolls_left:
            return 0.0
        total = 0.0
        for roll in FACES:
            moves = distinct(moves_for(position, roll))
            if any(move.to == target for move in moves):
                total += 1
                continue
            reached = [after_move(position, roll, move) for move in moves or (None,)]
            # A failed try is too likely to be counted against the limit.
            total += max(chance(each, rolls_left - (not each.tries)) for each in reached)
        return total / 6

    return chance(
        start, _ENDLESS_TURN_ROLLS if start.rules.unlimited_sixes else _LONGEST_TURN_ROLLS
    )
