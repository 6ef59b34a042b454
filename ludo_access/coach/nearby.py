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
    return [_seen_from(position, fact.piece, rival) for fact in facts for rival in fact.rivals]


def _seen_from(position: Position, own: Piece, rival: Piece) -> NearbyRival:
    """Measure the gap the shorter way round. A piece in the yard counts from its start square."""
    lookout, entered = (each._replace(step=max(each.step, START)) for each in (own, rival))
    ahead = neighbors.gap_between(position, lookout, entered)
    return NearbyRival(own, rival, ahead if ahead <= RING // 2 else ahead - RING)


def _nearness(nearby: NearbyRival) -> int:
    return abs(nearby.gap)


def _around(position: Position, move: Move) -> Iterator[NearbyRival]:
    """The rivals within two rolls, one for each color on a square."""
    if move.origin > LAST_RING_STEP:
        return
    rivals = neighbors.ring_pieces(position, list(position.rivals(position.seat)))
    for rival in {(each.seat, each.step): each for each in rivals}.values():
        nearby = _seen_from(position, before_moving(position, move), rival)
        distance = abs(nearby.gap)
        rear_step = rival.step if nearby.gap < 0 else max(move.origin, START)
        if distance <= _TWO_ROLLS and rear_step + distance <= LAST_RING_STEP:
            yield nearby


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
