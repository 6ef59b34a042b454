"""Why one move beats another: what differs between them, with its size, in the better's favor."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.coach.aftermath import ENTRY_STEPS, Aftermath, fraction, worth
from ludo_access.engine.board import FACES, GOAL, START, in_home_column, on_ring
from ludo_access.engine.moves import Move, Piece
from ludo_access.engine.position import Position

# Facts are weighed in steps. The figures only choose which to tell; the expert chooses the move.
_LEAST_WEIGHT = 0.25
_MEAN_ROLL = 3.5
_PROSPECT_SHARE = 0.5  # The prey moves first, and may get away.
_SHELTER_SHARE = 0.05  # Of sheltered steps: about the risk of a turn in the open.
_OPEN_STEP = 0.3  # What a step on the ring is worth beyond one in the home column.
_BLOCKADE_STEPS = 3
_NO_RISK = 0.01


class Why(Enum):
    CAPTURES = auto()
    CAPTURES_MORE = auto()
    ROLLS_AGAIN = auto()
    ESCAPES = auto()
    CUTS_RISK = auto()
    AVOIDS_RISK = auto()  # The other move would bring a risk on its own piece.
    RISKS_LESS = auto()  # The same risk, on fewer steps.
    ENTERS = auto()
    CHASES = auto()
    CHASES_BIGGER = auto()
    KEEPS_ROLLS = auto()
    USES_WHOLE_ROLL = auto()
    REACHES_GOAL = auto()
    TURNS_HOME = auto()
    LANDS_SAFE = auto()
    KEEPS_SHELTER = auto()
    SHORTENS_OPEN_ROAD = auto()  # The other move spends steps in the home column.
    BLOCKS = auto()


class Reason(NamedTuple):
    weight: float
    why: Why
    size: float  # After the better move,
    other_size: float = 0  # and after the other.
    pieces: tuple[Piece, ...] = ()  # The prey, or the piece at risk.


def reason_for(position: Position, roll: int, move: Move, other: Move) -> Reason | None:
    """The weightiest fact for one move over another. None if no fact speaks for it."""
    mine, theirs = (Aftermath.of(position, roll, each) for each in (move, other))
    kinds = (_gains, _risks, _prospects, _pace, _shelter)
    found = [reason for kind in kinds for reason in kind(position, mine, theirs)]
    telling = (reason for reason in found if reason.weight >= _LEAST_WEIGHT)
    return max(telling, key=lambda reason: reason.weight, default=None)


def _gains(position: Position, mine: Aftermath, theirs: Aftermath) -> Iterator[Reason]:
    victims, others = mine.move.captures, theirs.move.captures
    if victims and (not others or mine.taken > theirs.taken):
        why = Why.CAPTURES_MORE if others else Why.CAPTURES
        yield Reason(worth(*victims) - worth(*others), why, mine.taken, theirs.taken, victims)
    if mine.after.seat == position.seat and theirs.after.seat != position.seat:
        yield Reason(_MEAN_ROLL, Why.ROLLS_AGAIN, 1)
    if mine.move.to == START:
        yield Reason(ENTRY_STEPS / 2, Why.ENTERS, mine.in_play, theirs.in_play)
    if mine.blockades > theirs.blockades:
        yield Reason(_BLOCKADE_STEPS, Why.BLOCKS, mine.blockades, theirs.blockades)


def _risks(position: Position, mine: Aftermath, theirs: Aftermath) -> Iterator[Reason]:
    """The whole side must have less at stake. The piece that gains most is the one to tell."""
    saved = theirs.at_stake - mine.at_stake
    (_, risk), (piece, other_risk) = max(
        zip(mine.risks.items(), theirs.risks.items(), strict=True),
        key=lambda pair: pair[1][1] * worth(pair[1][0]) - pair[0][1] * worth(pair[0][0]),
    )
    if other_risk < _NO_RISK:
        return
    if risk < _NO_RISK:
        is_walked_into = piece.seat == position.seat and piece.number == theirs.move.piece
        why = Why.AVOIDS_RISK if is_walked_into else Why.ESCAPES
        yield Reason(saved, why, 0, other_risk, (piece,))
    elif risk < other_risk and fraction(risk) != fraction(other_risk):
        yield Reason(saved, Why.CUTS_RISK, risk, other_risk, (piece,))
    else:
        steps, other_steps = (
            sum(each.step for each, chance in after.risks.items() if chance >= _NO_RISK)
            for after in (mine, theirs)
        )
        if steps < other_steps:
            yield Reason(saved, Why.RISKS_LESS, steps, other_steps)


def _prospects(_position: Position, mine: Aftermath, theirs: Aftermath) -> Iterator[Reason]:
    weight = _PROSPECT_SHARE * (mine.in_prospect - theirs.in_prospect)
    best, other = (
        max(each.prey, key=lambda victims: worth(*victims), default=()) for each in (mine, theirs)
    )
    steps, other_steps = (sum(victim.step for victim in each) for each in (best, other))
    if len(mine.prey) > len(theirs.prey):
        yield Reason(weight, Why.CHASES, len(mine.prey), len(theirs.prey), best)
    elif steps > other_steps:
        yield Reason(weight, Why.CHASES_BIGGER, steps, other_steps, best)


def _pace(position: Position, mine: Aftermath, theirs: Aftermath) -> Iterator[Reason]:
    kept = _MEAN_ROLL * (mine.usable_faces - theirs.usable_faces) / len(FACES)
    yield Reason(kept, Why.KEEPS_ROLLS, mine.usable_faces, theirs.usable_faces)
    unused = mine.unused_steps, theirs.unused_steps
    yield Reason(unused[1] - unused[0], Why.USES_WHOLE_ROLL, *unused)
    if mine.move.to == GOAL and theirs.move.to != GOAL:
        left = sum(step != GOAL for step in mine.after.steps[position.seat])
        yield Reason(_MEAN_ROLL, Why.REACHES_GOAL, left, left + 1)


def _shelter(position: Position, mine: Aftermath, theirs: Aftermath) -> Iterator[Reason]:
    move, other = mine.move, theirs.move
    weight = _SHELTER_SHARE * (mine.sheltered_steps - theirs.sheltered_steps)
    if on_ring(move.origin) and in_home_column(move.to) and not in_home_column(other.to):
        yield Reason(2 * weight, Why.TURNS_HOME, move.to)
    elif not position.is_safe(move.origin) and position.is_safe(move.to):
        yield Reason(weight, Why.LANDS_SAFE, move.to)
    elif (
        on_ring(other.origin) and position.is_safe(other.origin) and not position.is_safe(other.to)
    ):
        yield Reason(weight, Why.KEEPS_SHELTER, other.origin)
    saved = theirs.open_steps - mine.open_steps
    if not on_ring(other.to):
        yield Reason(_OPEN_STEP * saved, Why.SHORTENS_OPEN_ROAD, mine.open_steps, theirs.open_steps)
