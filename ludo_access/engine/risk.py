"""Capture risk: the chance that a rival who hunts a piece takes it within one turn."""

from enum import Enum
from functools import cache, lru_cache

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import MEETINGS, Move, Piece, after_move, distinct, moves_for
from ludo_access.engine.position import Position

# Rolls to look ahead, not counting failed tries. The most that a plain turn can use is two sixes
# into the goal, then after a try two more sixes and a last roll.
_WHOLE_TURN = 5
TOLERANCE = 0.00099
_FIRST_FLOOR = 5e-7

# Each rival's turn, with the steps that it hunts: as it counts them, and as the victim does.
_Hunts = dict[Position, dict[int, int]]


class Depth(Enum):
    """Where house rules make turns long: the odds below which a line of play is only guessed."""

    ROUGH = 1e-5
    FINE = 1e-7
    PROVEN = 0.0  # As deep as it takes to be sure of the tolerance, which can be seconds.


def capture_risk(position: Position, victim: Piece, depth: Depth = Depth.PROVEN) -> float:
    """The chance to lose a piece before its owner's next turn, if every rival hunts it."""
    if position.is_safe(victim.step) or position.is_over:
        return 0.0
    return risks_by_step(position.fresh_turn(victim.seat), depth)[victim.step]


@lru_cache(maxsize=256)
def risks_by_step(position: Position, depth: Depth) -> dict[int, float]:
    """The risk on each unsafe step that the seat on turn holds. One search serves them all."""
    rules, seat = position.rules, position.seat
    exposed = {step for step in position.steps[seat] if not position.is_safe(step)}
    meetings = MEETINGS[len(position.steps)][seat]
    hunts: _Hunts = {}
    for rival in position.rivals(seat):
        rear = min(position.steps[rival])
        met = ((to, step) for step in exposed for who, to in meetings[step] if who == rival)
        if targets := {to: step for to, step in met if to > rear}:
            hunts[position.fresh_turn(rival)] = targets
    if hunts and (rules.capture_bonus or rules.goal_bonus or rules.unlimited_sixes):
        risks = _long_hunts(hunts, depth)
    else:
        risks = _combined(hunts, [_short_hunt(turn, [*hunts[turn]]) for turn in hunts])
    return dict.fromkeys(exposed, 0.0) | risks


def _combined(hunts: _Hunts, chances: list[list[float]]) -> dict[int, float]:
    """The risk on each step, from each hunt's chance at each of its targets."""
    escapes: dict[int, float] = {}
    for targets, each in zip(hunts.values(), chances, strict=True):
        for step, chance in zip(targets.values(), each, strict=True):
            escapes[step] = escapes.get(step, 1.0) * (1 - chance)
    return {step: 1 - escape for step, escape in escapes.items()}


def _long_hunts(hunts: _Hunts, depth: Depth) -> dict[int, float]:
    from ludo_access.engine.long_turns import bounds, estimate  # Loads numpy.

    if depth != Depth.PROVEN:
        return _combined(hunts, [estimate(turn, [*hunts[turn]], depth.value) for turn in hunts])
    # Search ever rarer lines, until one figure is within the tolerance of both sure bounds.
    floor = _FIRST_FLOOR
    found = [bounds(turn, [*hunts[turn]], floor) for turn in hunts]
    while True:
        low, high = (_combined(hunts, [each[side] for each in found]) for side in (0, 1))
        excess = max(high[step] - low[step] for step in low) / (2 * TOLERANCE)
        if excess <= 1:
            return {step: max(low[step], high[step] - TOLERANCE) for step in low}
        floor /= 1.8 * excess**1.7  # By measurement, one more search then nearly always does it.
        for index, turn in enumerate(hunts):
            if max(most - least for least, most in zip(*found[index], strict=True)) > TOLERANCE / 4:
                found[index] = bounds(turn, [*hunts[turn]], floor)


def _short_hunt(turn: Position, targets: list[int]) -> list[float]:
    """For each of these steps, the best chance of the seat on turn to capture there."""

    @cache
    def chances(position: Position, rolls: int) -> list[float]:
        total = [0.0] * len(targets)
        own = position.steps[turn.seat]
        if not any(0 < target - step <= 6 * rolls for target in targets for step in own):
            return total
        for roll in FACES:
            best = [0.0] * len(targets)
            moves: list[Move | None] = [*distinct(moves_for(position, roll))]
            for move in moves or [None]:
                if move and move.captures and move.to in targets:
                    best[targets.index(move.to)] = 1.0
                if move and rolls == 1:
                    continue
                reached = after_move(position, roll, move)
                left = rolls if reached.tries else rolls - 1
                if left and reached.seat == turn.seat and not reached.is_over:
                    best = list(map(max, best, chances(reached, left)))
            total = [so_far + each / len(FACES) for so_far, each in zip(total, best, strict=True)]
        return total

    return chances(turn, _WHOLE_TURN)
