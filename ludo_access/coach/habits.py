"""The kinds of mistake. A review counts them as habits, and each is the theme of some puzzles."""

from enum import StrEnum, auto

from ludo_access.coach.facts.fact import FactKind
from ludo_access.coach.reasons import reason_for
from ludo_access.engine.board import GOAL
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position


class Habit(StrEnum):
    MISSING_CAPTURES = auto()
    CAPTURING_AT_ANY_PRICE = auto()
    HURRYING_HOME = auto()
    LEAVING_IN_DANGER = auto()
    MOVING_INTO_DANGER = auto()
    STAYING_IN_THE_YARD = auto()
    NOT_CHASING = auto()
    WASTING_ROLLS = auto()
    NEGLECTING_SHELTER = auto()


# A reason that is not here belongs to no habit.
_BY_REASON = {
    FactKind.CAPTURES: Habit.MISSING_CAPTURES,
    FactKind.CAPTURES_MORE: Habit.MISSING_CAPTURES,
    FactKind.ESCAPES: Habit.LEAVING_IN_DANGER,
    FactKind.GETS_AWAY: Habit.LEAVING_IN_DANGER,
    FactKind.AVOIDS_RISK: Habit.MOVING_INTO_DANGER,
    FactKind.AVOIDS_PURSUIT: Habit.MOVING_INTO_DANGER,
    FactKind.AVOIDS_FORCING: Habit.MOVING_INTO_DANGER,
    FactKind.ENTERS: Habit.STAYING_IN_THE_YARD,
    FactKind.CHASES: Habit.NOT_CHASING,
    FactKind.LIES_IN_WAIT: Habit.NOT_CHASING,
    FactKind.ROLLS_AGAIN: Habit.WASTING_ROLLS,
    FactKind.KEEPS_SPARE: Habit.HURRYING_HOME,
    FactKind.USES_WHOLE_ROLL: Habit.WASTING_ROLLS,
    FactKind.REACHES_GOAL: Habit.WASTING_ROLLS,
    FactKind.TURNS_HOME: Habit.NEGLECTING_SHELTER,
    FactKind.LANDS_SAFE: Habit.NEGLECTING_SHELTER,
    FactKind.KEEPS_SHELTER: Habit.NEGLECTING_SHELTER,
    FactKind.BLOCKS: Habit.NEGLECTING_SHELTER,
}


def habit_of(position: Position, roll: int, better: Move, worse: Move) -> Habit | None:
    """What kind of mistake it is to make the worse move."""
    if worse.captures and not better.captures:
        return Habit.CAPTURING_AT_ANY_PRICE
    if worse.to == GOAL and better.to != GOAL:
        return Habit.HURRYING_HOME
    reason = reason_for(position, roll, better, worse)
    return _BY_REASON.get(reason.kind) if reason else None
