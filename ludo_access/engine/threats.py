"""Who can capture whom with one roll."""

from typing import NamedTuple

from ludo_access.engine.board import FACES, GOAL, START, YARD
from ludo_access.engine.moves import Move, Piece, distinct, moves_for, rivals_met
from ludo_access.engine.position import Position


class Threat(NamedTuple):
    attacker: Piece
    roll: int
    victim: Piece


def threats_to(position: Position, victim: Piece) -> list[Threat]:
    """Every way to capture a piece with one roll, lowest roll first."""
    if position.is_safe(victim.step):
        return []
    threats = []
    for rival, target in rivals_met(position, victim.seat)[victim.step]:
        # Only a piece within six steps can matter; the rules then decide if it really can.
        gaps = {target - step for step in position.steps[rival] if step != YARD}
        rolls = gaps.intersection(FACES)
        if target == START:
            rolls.update(position.rules.entry_rolls)
        for roll in rolls:
            threats += [
                Threat(Piece(rival, move.piece, move.origin), roll, victim)
                for move in distinct(moves_for(position.fresh_turn(rival), roll))
                if move.to == target
            ]
    return sorted(threats, key=lambda threat: (threat.roll, threat.attacker))


def pieces_of(position: Position, seat: int) -> list[Piece]:
    return [Piece(seat, number, step) for number, step in enumerate(position.steps[seat], 1)]


def threats_against(position: Position, seat: int) -> list[Threat]:
    """Every way to capture any of a seat's pieces with one roll."""
    return [threat for piece in pieces_of(position, seat) for threat in threats_to(position, piece)]


def before_moving(position: Position, move: Move) -> Piece:
    """The piece that makes a move, where it stands."""
    return Piece(position.seat, move.piece, move.origin)


def after_moving(position: Position, move: Move) -> Piece:
    """The piece that makes a move, where it lands."""
    return Piece(position.seat, move.piece, move.to)


def finishing_rolls(position: Position, seat: int) -> list[int]:
    """The rolls that would bring a seat's last piece home."""
    unfinished = [step for step in position.steps[seat] if step != GOAL]
    if position.is_over or len(unfinished) != 1:
        return []
    turn = position if position.seat == seat else position.fresh_turn(seat)
    return [roll for roll in FACES if any(move.to == GOAL for move in moves_for(turn, roll))]
