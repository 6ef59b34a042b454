"""What the better move gains by itself: a capture, an entry, the goal, shelter or steps.

Shelter and steps are weighed with the moving pieces apart from every rival, so that they take no
credit for an escape or a chase.
"""

from collections.abc import Iterator

from ludo_access.coach.facts.fact import Fact, FactKind, MovePair, Scenario, placed
from ludo_access.coach.options import unused_steps
from ludo_access.engine.board import FACES, GOAL, LAST_RING_STEP, YARD, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece, moves_for, passed_on
from ludo_access.engine.position import Position


def immediate_gains(pair: MovePair) -> Iterator[Fact]:
    position, _, move, other, scenario = pair
    mover = pair.mover
    if move.captures:
        yield from _capture(pair)
    elif move.origin == YARD:
        yield Fact(FactKind.ENTERS, scenario, _moved(scenario, mover, YARD), mover)
    elif move.to == GOAL and other.to != GOAL:
        yield Fact(FactKind.REACHES_GOAL, scenario, _moved(scenario, mover, GOAL - 1), mover)
    if scenario.better.seat == position.seat and scenario.other.seat != position.seat:
        turn_passed = scenario._replace(better=passed_on(scenario.better))
        yield Fact(FactKind.ROLLS_AGAIN, scenario, turn_passed, mover)


def _capture(pair: MovePair) -> Iterator[Fact]:
    """The fact of a capture. Without it, the victims of both moves are back on their squares."""
    victims, others = pair.move.captures, pair.other.captures
    taken = sum(victim.step for victim in victims)
    other_taken = sum(victim.step for victim in others)
    if others and taken <= other_taken:
        return
    # Rivals never share an open square, so the network can rate that only for ignored pairs.
    ignored_pairs = pair.apart([pair.mover], list(victims)).ignored_pairs
    ignored_pairs |= pair.apart([pair.other_mover], list(others)).ignored_pairs
    spared = pair.scenario._replace(
        better=placed(pair.scenario.better, *victims),
        other=placed(pair.scenario.other, *others),
        ignored_pairs=ignored_pairs,
    )
    kind = FactKind.CAPTURES_MORE if others else FactKind.CAPTURES
    yield Fact(kind, pair.scenario, spared, pair.mover, taken, other_taken, victims)


def square_gains(pair: MovePair) -> Iterator[Fact]:
    isolated = pair.apart([pair.mover, pair.other_mover], pair.rivals)
    if pair.move.origin != YARD:
        yield from _shelter_reached(pair, isolated)
        yield from _wasted_steps(pair, isolated)
    yield from _shelter_kept(pair, isolated)
    yield from _spare_move(pair)


def _is_blockade(position: Position, piece: Piece) -> bool:
    is_stack = position.steps[piece.seat].count(piece.step) > 1
    return position.rules.blockades and on_ring(piece.step) and is_stack


def _moved(scenario: Scenario, piece: Piece, step: int) -> Scenario:
    """The same boards, but with a piece on another step after the better move."""
    return scenario._replace(better=placed(scenario.better, piece._replace(step=step)))


def _shelter_reached(pair: MovePair, isolated: Scenario) -> Iterator[Fact]:
    """The fact of reaching shelter. Without it, the piece misses that shelter by a step."""
    position, move, mover = pair.position, pair.move, pair.mover
    if on_ring(move.origin) and in_home_column(move.to):
        yield Fact(FactKind.TURNS_HOME, isolated, _moved(isolated, mover, LAST_RING_STEP), mover)
    elif _is_blockade(isolated.better, mover._replace(step=move.to)):
        yield Fact(FactKind.BLOCKS, isolated, _moved(isolated, mover, move.to + 1), mover)
    elif on_ring(move.to) and position.is_safe(move.to) and not position.is_safe(move.origin):
        yield Fact(FactKind.LANDS_SAFE, isolated, _moved(isolated, mover, move.to + 1), mover)


def _shelter_kept(pair: MovePair, isolated: Scenario) -> Iterator[Fact]:
    """The fact of keeping shelter. Without it, the sheltered piece is a step past it anyway."""
    position, other, piece = pair.position, pair.other, pair.other_mover
    if not on_ring(other.origin):
        return
    a_step_past = _moved(isolated, piece, other.origin + 1)
    if _is_blockade(position, piece) and position.steps[piece.seat].count(piece.step) == 2:
        yield Fact(FactKind.BLOCKS, isolated, a_step_past, piece)
    elif position.is_safe(other.origin) and not position.is_safe(other.to):
        yield Fact(FactKind.KEEPS_SHELTER, isolated, a_step_past, piece)


def steps_wasted(position: Position, roll: int, move: Move) -> int:
    """Steps past the goal, or along a home column, where every square needs one exact roll."""
    if position.rules.easy_finish:
        return unused_steps(roll, move)
    if in_home_column(move.to):
        return move.to - max(move.origin, LAST_RING_STEP + 1)
    return 0


def _wasted_steps(pair: MovePair, isolated: Scenario) -> Iterator[Fact]:
    """The fact that the other move wastes steps. Without it, both moves waste alike."""
    position, roll, move, other, _ = pair
    wasted, other_wasted = steps_wasted(position, roll, move), steps_wasted(position, roll, other)
    mover = pair.mover
    # Only steps that leave the piece as safe as it was, so that no shelter is weighed with them.
    for steps in range(other_wasted - wasted, 0, -1):
        if _is_alike(position, move.origin, move.origin + steps):
            given_back = placed(isolated.other, mover._replace(step=move.origin + steps))
            without_it = isolated._replace(other=given_back)
        elif _is_alike(position, move.to - steps, move.to):
            without_it = _moved(isolated, mover, move.to - steps)
        else:
            continue
        yield Fact(
            FactKind.USES_WHOLE_ROLL, isolated, without_it, pair.other_mover, wasted, other_wasted
        )
        return


def _is_alike(position: Position, step: int, later: int) -> bool:
    return later < GOAL and position.is_safe(step) == position.is_safe(later)


def spare_rolls(position: Position, piece: Piece) -> int:
    """How many faces could take a piece along or into its home column, out of harm's way."""
    turn = position.fresh_turn(piece.seat)
    moves = (move for face in FACES for move in moves_for(turn, face))
    return len([move for move in moves if move.piece == piece.number and not on_ring(move.to)])


def _spare_move(pair: MovePair) -> Iterator[Fact]:
    """The fact of keeping a harmless move in hand. Without it, that move is spent as well."""
    piece, scenario = pair.other_mover, pair.scenario
    if on_ring(pair.other.to) or pair.move.to == GOAL:
        return
    spares, other_spares = spare_rolls(scenario.better, piece), spare_rolls(scenario.other, piece)
    if spares > other_spares:
        isolated = pair.apart([piece], pair.rivals)
        spent = _moved(isolated, piece, pair.other.to)
        yield Fact(FactKind.KEEPS_SPARE, isolated, spent, piece, spares, other_spares)
