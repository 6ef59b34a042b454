"""Who hunts whom after each move. Without the fact, the two pieces could never meet."""

from collections import defaultdict
from collections.abc import Iterator

from ludo_access.coach.aftermath import fraction
from ludo_access.coach.facts.fact import Contrast, Fact, Why, name_of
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


def meetings(contrast: Contrast) -> Iterator[Fact]:
    """The facts about hunters and prey. No rival counts twice, so their worths can be added."""
    move, other = contrast.move, contrast.other
    if move.origin != YARD:  # An entry is weighed whole, as a deed.
        yield from _of_piece(contrast, contrast.mover, move.to, move.origin)
    yield from _of_piece(contrast, contrast.other_mover, other.origin, other.to)
    yield from _forcing(contrast)


def _of_piece(contrast: Contrast, piece: Piece, step: int, other_step: int) -> Iterator[Fact]:
    """The facts about a piece that the better move leaves on one step, and the other on another."""
    position = contrast.position
    here, there = piece._replace(step=step), piece._replace(step=other_step)
    victims = contrast.move.captures + contrast.other.captures
    rivals = [rival for rival in contrast.rivals if rival not in victims]
    hunters = []
    if not position.is_safe(other_step):
        hunters = [rival for rival in rivals if lead_over(position, there, rival) is not None]

    if threats_to(contrast.world.other, there):
        yield from _risk(contrast, piece, here, there, hunters)
    else:
        for stack in _stacks(hunters):
            yield from _pursuit(contrast, piece, here, there, stack)
    for stack in _stacks([rival for rival in rivals if rival not in hunters]):
        yield from _hunt(contrast, piece, here, stack)


def _stacks(pieces: list[Piece]) -> list[list[Piece]]:
    by_place = defaultdict(list)
    for piece in pieces:
        by_place[piece.seat, piece.step].append(piece)
    return list(by_place.values())


def _risk(
    contrast: Contrast, piece: Piece, here: Piece, there: Piece, hunters: list[Piece]
) -> Iterator[Fact]:
    """The fact that the better move leaves less risk of capture this turn."""
    world = contrast.world
    risk = capture_risk(world.better, here, QUICK_BUDGET)
    other_risk = capture_risk(world.other, there, QUICK_BUDGET)
    if risk >= other_risk or (risk and fraction(risk) == fraction(other_risk)):
        return
    why = Why.ESCAPES if piece == contrast.mover else Why.AVOIDS_RISK
    yield Fact(why, world, contrast.apart([piece], hunters), piece, risk, other_risk)


def _pursuit(
    contrast: Contrast, piece: Piece, here: Piece, there: Piece, stack: list[Piece]
) -> Iterator[Fact]:
    """A risk beyond the next turn, which the better move ends or puts further off."""
    position, hunter = contrast.position, stack[0]
    lead, other_lead = lead_over(position, here, hunter), lead_over(position, there, hunter)
    assert other_lead is not None
    is_rid_of_it = lead is None or position.is_safe(here.step)
    if is_rid_of_it or (lead is not None and lead > other_lead):
        why = Why.GETS_AWAY if piece == contrast.mover else Why.AVOIDS_PURSUIT
        without_it = contrast.apart([piece], stack)
        yield Fact(why, contrast.world, without_it, piece, other_size=other_lead, rivals=(hunter,))


def _hunt(contrast: Contrast, piece: Piece, here: Piece, stack: list[Piece]) -> Iterator[Fact]:
    """The fact that the piece chases a rival, or waits in safety for one to pass."""
    position, prey = contrast.position, stack[0]
    if not on_ring(here.step) or not on_ring(prey.step):
        return
    without_it = contrast.apart([piece], stack)
    if gap := lead_over(position, prey, here):
        yield Fact(Why.CHASES, contrast.world, without_it, piece, gap, rivals=(prey,))
    elif position.is_safe(here.step) and lead_over(position, here, prey) is not None:
        yield Fact(Why.LIES_IN_WAIT, contrast.world, without_it, piece, rivals=(prey,))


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


def _forcing(contrast: Contrast) -> Iterator[Fact]:
    """The fact that the other move may force a pinned piece off its safe square."""
    position, world = contrast.position, contrast.world
    forcing = forcing_rolls(world.better, position.seat)
    other_forcing = forcing_rolls(world.other, position.seat)
    if forcing >= other_forcing:
        return
    sheltered = [
        each for each in pieces_of(world.other, position.seat) if position.is_safe(each.step)
    ]
    pins = frozenset(
        (name_of(piece), name_of(rival))
        for piece in sheltered
        for rival in contrast.rivals
        if rival not in contrast.move.captures and lead_over(position, piece, rival) is not None
    )
    unpinned = world._replace(strangers=pins)
    yield Fact(Why.AVOIDS_FORCING, world, unpinned, contrast.other_mover, forcing, other_forcing)
