"""The rival pieces that bear on a choice, so that it can be made without the whole board."""

from collections.abc import Iterator
from typing import NamedTuple

from ludo_access.coach.advice import ranked
from ludo_access.coach.reasons import reason_for
from ludo_access.engine import neighbors
from ludo_access.engine.board import FACES, LAST_RING_STEP, RING, START, YARD, on_ring
from ludo_access.engine.moves import Move, Piece, after_move, distinct, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.threats import after_moving, before_moving, threats_to

_ONE_ROLL = max(FACES)
_TWO_ROLLS = 2 * _ONE_ROLL


class NearbyRival(NamedTuple):
    """A rival, as seen from a piece that can move. One in the yard looks from its start square."""

    own: Piece
    rival: Piece
    gap: int  # Steps ahead. It is negative for a rival behind.
    is_prey: bool = False  # It could be captured now, or with the roll after.


def nearby_rivals(position: Position, roll: int) -> list[NearbyRival]:
    """List the hunters and prey of each move, nearest first, or else the nearest rival."""
    moves = distinct(moves_for(position, roll))
    found = [each for move in moves for each in _bearing_on(position, roll, move)]
    if found:
        return sorted(found, key=_nearness)
    distant = [each for move in moves for each in _around(position, move)]
    return sorted(distant, key=_nearness)[:1]


def rivals_in_reasons(position: Position, roll: int) -> list[NearbyRival]:
    """The rivals that the coach would name, for the best move against any other."""
    (best, _), *rest = ranked(position, roll)
    reasons = (reason_for(position, roll, best, other) for other, _ in rest)
    facts = [each.fact for reason in reasons if reason for each in reason.facts]
    found = []
    for fact in facts:
        for rival in fact.rivals:
            lookout = fact.piece._replace(step=max(fact.piece.step, START))
            entered = rival._replace(step=max(rival.step, START))
            ahead = neighbors.gap_between(position, lookout, entered)
            found.append(
                NearbyRival(fact.piece, rival, ahead if ahead <= RING // 2 else ahead - RING)
            )
    return found


def _nearness(nearby: NearbyRival) -> int:
    return abs(nearby.gap)


def _around(position: Position, move: Move) -> Iterator[NearbyRival]:
    """The rivals within two rolls, one for each color on a square."""
    own = before_moving(position, move)
    lookout = own._replace(step=START) if own.step == YARD else own
    if not on_ring(lookout.step):
        return
    rivals = neighbors.ring_pieces(position, list(position.rivals(position.seat)))
    for rival in {(each.seat, each.step): each for each in rivals}.values():
        ahead = neighbors.gap_between(position, lookout, rival)
        behind = RING - ahead
        if ahead <= _TWO_ROLLS and lookout.step + ahead <= LAST_RING_STEP:
            yield NearbyRival(own, rival, ahead)
        elif behind <= _TWO_ROLLS and rival.step + behind <= LAST_RING_STEP:
            yield NearbyRival(own, rival, -behind)


def _bearing_on(position: Position, roll: int, move: Move) -> Iterator[NearbyRival]:
    """The rivals that can capture a piece before or after its move, and those it can capture."""
    threats = threats_to(after_move(position, roll, move), after_moving(position, move))
    if on_ring(move.origin):
        threats += threats_to(position, before_moving(position, move))
    hunters = {(threat.attacker.seat, threat.attacker.step) for threat in threats}
    advance = 0 if move.origin == YARD else roll
    for each in _around(position, move):
        is_in_reach = each.gap == advance or 0 < each.gap <= advance + _ONE_ROLL
        if is_in_reach and not position.is_safe(each.rival.step):
            yield each._replace(is_prey=True)
        elif (each.rival.seat, each.rival.step) in hunters:
            yield each
