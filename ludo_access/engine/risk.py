"""Capture risk: the chance that a rival who hunts a piece takes it within one turn."""

from functools import cache, lru_cache
from typing import NamedTuple

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import Move, Piece, after_move, distinct, moves_for, rivals_met
from ludo_access.engine.position import Position

TOLERANCE = 0.001
# The states that the search of one rival's turn may look at. Work is counted, never timed, so a
# position gets the same answer on a slow machine. tests/benchmarks/freezes.py gives the times.
BUDGET = 45_000
QUICK_BUDGET = 9_000  # For an answer that weighs several moves.

# Rolls to look ahead, not counting failed tries. The most that a plain turn can use is two sixes
# into the goal, then after a try two more sixes and a last roll.
_WHOLE_TURN = 5


class Bounds(NamedTuple):
    """The least and the most that a chance can be. They are equal where it is known exactly."""

    low: float
    high: float

    @property
    def is_tight(self) -> bool:
        return self.high - self.low <= TOLERANCE


_NO_RISK = Bounds(0.0, 0.0)


def capture_risk(position: Position, victim: Piece, budget: int = BUDGET) -> float:
    """The chance to lose a piece before its owner's next turn, if every rival hunts it.

    This is the low bound, so every capture that it counts can really happen.
    """
    return risk_bounds(position, victim, budget).low


def risk_bounds(position: Position, victim: Piece, budget: int = BUDGET) -> Bounds:
    """What a search within this budget can prove of a piece's capture risk."""
    if position.is_safe(victim.step) or position.is_over:
        return _NO_RISK
    return bounds_by_step(position.fresh_turn(victim.seat), budget).get(victim.step, _NO_RISK)


@lru_cache(maxsize=256)
def bounds_by_step(position: Position, budget: int) -> dict[int, Bounds]:
    """The risk on each hunted step of the seat on turn. One search of a rival serves them all."""
    risks: dict[int, Bounds] = {}
    for rival in position.rivals(position.seat):
        targets = _targets(position, rival)
        if not targets:
            continue
        chances = _hunt(position.fresh_turn(rival), list(targets), budget)
        for step, chance in zip(targets.values(), chances, strict=True):
            risks[step] = _either(risks.get(step, _NO_RISK), chance)
    return risks


def _targets(position: Position, rival: int) -> dict[int, int]:
    """The exposed steps of the seat on turn that lie ahead of a rival, by that rival's count."""
    meetings = rivals_met(position, position.seat)
    rearmost = min(position.steps[rival])
    targets = {}
    for step in position.steps[position.seat]:
        if position.is_safe(step):
            continue
        for seat, their_step in meetings[step]:
            if seat == rival and their_step > rearmost:
                targets[their_step] = step
    return targets


def _either(one: Bounds, other: Bounds) -> Bounds:
    """The chance that at least one of two independent things happens."""
    return Bounds(1 - (1 - one.low) * (1 - other.low), 1 - (1 - one.high) * (1 - other.high))


def _hunt(turn: Position, targets: list[int], budget: int) -> list[Bounds]:
    """For each of these steps, the best chance of the seat on turn to capture there."""
    rules = turn.rules
    if rules.capture_bonus or rules.goal_bonus or rules.unlimited_sixes:
        from ludo_access.engine import long_turns  # Loads numpy, which a short turn does without.

        return [Bounds(low, high) for low, high in long_turns.bounds(turn, targets, budget)]
    return [Bounds(chance, chance) for chance in _short_hunt(turn, targets)]


def _short_hunt(turn: Position, targets: list[int]) -> list[float]:
    """The exact chances, for a turn so short that every line of it can be played out."""

    @cache
    def before_rolling(position: Position, rolls_left: int) -> list[float]:
        total = [0.0] * len(targets)
        own = position.steps[turn.seat]
        if not any(0 < target - step <= 6 * rolls_left for target in targets for step in own):
            return total
        for roll in FACES:
            for index, chance in enumerate(after_rolling(position, roll, rolls_left)):
                total[index] += chance / len(FACES)
        return total

    def after_rolling(position: Position, roll: int, rolls_left: int) -> list[float]:
        best = [0.0] * len(targets)
        moves: list[Move | None] = list(distinct(moves_for(position, roll)))
        for move in moves or [None]:
            if move and move.captures and move.to in targets:
                best[targets.index(move.to)] = 1.0
            if move and rolls_left == 1:
                continue
            reached = after_move(position, roll, move)
            still_left = rolls_left if reached.tries else rolls_left - 1
            if still_left and reached.seat == turn.seat and not reached.is_over:
                best = list(map(max, best, before_rolling(reached, still_left)))
        return best

    return before_rolling(turn, _WHOLE_TURN)
