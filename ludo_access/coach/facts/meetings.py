"""Who hunts whom after each move. Without the fact, the two pieces could never meet."""

from collections import defaultdict
from collections.abc import Iterator

from ludo_access.coach.facts.fact import Fact, FactKind, MovePair, name_of
from ludo_access.coach.options import fraction
from ludo_access.engine.board import FACES, LAST_RING_STEP, START, YARD, on_ring
from ludo_access.engine.moves import Piece, after_move, moves_for
from ludo_access.engine.neighbors import gap_between
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import after_moving, pieces_of, threats_to

_IN_SIGHT = 3 * max(FACES)  # A player would not believe in a hunter from further off.
_IN_SIGHT_OF_A_YARD = 2 * max(FACES)


def lead_over(position: Position, front: Piece, rear: Piece) -> int | None:
    """How far a piece is in front of one that will come to its square, if that one is in sight."""
    if not on_ring(front.step):
        return None
    entered = rear._replace(step=max(rear.step, START))
    gap = gap_between(position, entered, front)
    sight = _IN_SIGHT_OF_A_YARD if rear.step == YARD else _IN_SIGHT
    if gap > sight or entered.step + gap > LAST_RING_STEP:
        return None
    return gap


def meetings(pair: MovePair) -> Iterator[Fact]:
    """The facts about hunters and prey. No rival counts twice, so their weights can be added."""
    move, other = pair.move, pair.other
    if move.origin != YARD:  # An entry is weighed whole, as a gain.
        yield from _of_piece(pair, pair.mover, move.to, move.origin)
    yield from _of_piece(pair, pair.other_mover, other.origin, other.to)
    yield from _forcing(pair)


def _of_piece(pair: MovePair, piece: Piece, step: int, other_step: int) -> Iterator[Fact]:
    """The facts about a piece that the better move leaves on one step, and the other on another."""
    position = pair.position
    here, there = piece._replace(step=step), piece._replace(step=other_step)
    victims = pair.move.captures + pair.other.captures
    rivals = [rival for rival in pair.rivals if rival not in victims]
    hunters = []
    if not position.is_safe(other_step):
        hunters = [rival for rival in rivals if lead_over(position, there, rival) is not None]

    if threats_to(pair.scenario.other, there):
        yield from _risk(pair, piece, here, there, hunters)
    else:
        for stack in _stacks(hunters):
            yield from _pursuit(pair, piece, here, there, stack)
    for stack in _stacks([rival for rival in rivals if rival not in hunters]):
        yield from _hunt(pair, piece, here, stack)


def _stacks(pieces: list[Piece]) -> list[list[Piece]]:
    by_place = defaultdict(list)
    for piece in pieces:
        by_place[piece.seat, piece.step].append(piece)
    return list(by_place.values())


def _risk(
    pair: MovePair, piece: Piece, here: Piece, there: Piece, hunters: list[Piece]
) -> Iterator[Fact]:
    """The fact that the better move leaves less risk of capture this turn."""
    scenario = pair.scenario
    risk = capture_risk(scenario.better, here, QUICK_BUDGET)
    other_risk = capture_risk(scenario.other, there, QUICK_BUDGET)
    if risk >= other_risk or (risk and fraction(risk) == fraction(other_risk)):
        return
    kind = FactKind.ESCAPES if piece == pair.mover else FactKind.AVOIDS_RISK
    yield Fact(kind, scenario, pair.apart([piece], hunters), piece, risk, other_risk)


def _pursuit(
    pair: MovePair, piece: Piece, here: Piece, there: Piece, stack: list[Piece]
) -> Iterator[Fact]:
    """A risk beyond the next turn, which the better move ends or puts further off."""
    position, hunter = pair.position, stack[0]
    lead, other_lead = lead_over(position, here, hunter), lead_over(position, there, hunter)
    assert other_lead is not None
    is_rid_of_it = lead is None or position.is_safe(here.step)
    if is_rid_of_it or (lead is not None and lead > other_lead):
        kind = FactKind.GETS_AWAY if piece == pair.mover else FactKind.AVOIDS_PURSUIT
        without_it = pair.apart([piece], stack)
        yield Fact(kind, pair.scenario, without_it, piece, other_size=other_lead, rivals=(hunter,))


def _hunt(pair: MovePair, piece: Piece, here: Piece, stack: list[Piece]) -> Iterator[Fact]:
    """The fact that the piece chases a rival, or waits in safety for one to pass."""
    position, prey = pair.position, stack[0]
    if not on_ring(here.step) or not on_ring(prey.step):
        return
    without_it = pair.apart([piece], stack)
    if gap := lead_over(position, prey, here):
        yield Fact(FactKind.CHASES, pair.scenario, without_it, piece, gap, rivals=(prey,))
    elif position.is_safe(here.step) and lead_over(position, here, prey) is not None:
        yield Fact(FactKind.LIES_IN_WAIT, pair.scenario, without_it, piece, rivals=(prey,))


def forcing_rolls(position: Position, seat: int) -> int:
    """How many faces would leave a seat no move but one that ends in danger."""
    turn = position.fresh_turn(seat)
    forcing = 0
    for face in FACES:
        moves = moves_for(turn, face)
        threats = [threats_to(after_move(turn, face, m), after_moving(turn, m)) for m in moves]
        if moves and all(threats):
            forcing += 1
    return forcing


def _forcing(pair: MovePair) -> Iterator[Fact]:
    """The fact that the other move may force a pinned piece off its safe square."""
    position, scenario = pair.position, pair.scenario
    forcing = forcing_rolls(scenario.better, position.seat)
    other_forcing = forcing_rolls(scenario.other, position.seat)
    if forcing >= other_forcing:
        return
    sheltered = [
        each for each in pieces_of(scenario.other, position.seat) if position.is_safe(each.step)
    ]
    pins = frozenset(
        (name_of(piece), name_of(rival))
        for piece in sheltered
        for rival in pair.rivals
        if rival not in pair.move.captures and lead_over(position, piece, rival) is not None
    )
    unpinned = scenario._replace(ignored_pairs=pins)
    yield Fact(
        FactKind.AVOIDS_FORCING, scenario, unpinned, pair.other_mover, forcing, other_forcing
    )
