"""Looks back over a game with the expert's eyes."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.ai import expert
from ludo_access.coach import skill
from ludo_access.coach.advice import HARDLY_MATTERS
from ludo_access.coach.reasons import Why, reason_for
from ludo_access.coach.skill import Choice
from ludo_access.engine.board import GOAL
from ludo_access.game.game import Game, Play

_BATCH = 20  # Positions evaluated at once, to bound memory.
_COSTLIEST = 3
_NOTABLE = 0.05  # Of winning chance, over a game.


class Verdict(Enum):
    UNDECIDED = auto()
    GOOD_LUCK = auto()
    BAD_LUCK = auto()
    BAD_LUCK_AND_PLAY = auto()
    GOOD_PLAY = auto()
    BAD_PLAY = auto()


class Habit(Enum):
    MISSING_CAPTURES = auto()
    CAPTURING_AT_ANY_PRICE = auto()
    HURRYING_HOME = auto()
    LEAVING_IN_DANGER = auto()
    MOVING_INTO_DANGER = auto()
    STAYING_IN_THE_YARD = auto()
    NOT_CHASING = auto()
    WASTING_ROLLS = auto()
    NEGLECTING_SHELTER = auto()


_HABITS = {
    Habit.MISSING_CAPTURES: (Why.CAPTURES, Why.CAPTURES_MORE),
    Habit.LEAVING_IN_DANGER: (Why.ESCAPES, Why.CUTS_RISK, Why.RISKS_LESS),
    Habit.MOVING_INTO_DANGER: (Why.AVOIDS_RISK,),
    Habit.STAYING_IN_THE_YARD: (Why.ENTERS,),
    Habit.NOT_CHASING: (Why.CHASES, Why.CHASES_BIGGER),
    Habit.WASTING_ROLLS: (Why.ROLLS_AGAIN, Why.KEEPS_ROLLS, Why.USES_WHOLE_ROLL, Why.REACHES_GOAL),
    Habit.NEGLECTING_SHELTER: (Why.TURNS_HOME, Why.LANDS_SAFE, Why.KEEPS_SHELTER, Why.BLOCKS),
    Habit.HURRYING_HOME: (Why.SHORTENS_OPEN_ROAD,),
}


class Swing(NamedTuple):
    play: Play
    before: float
    after: float


class Review(NamedTuple):
    """Every figure is a share of the player's chance to win."""

    choices: int
    luck: float
    cost: float
    rival_slips: float
    habit: tuple[Habit, int, float] | None  # With how often, and its cost.
    mistakes: list[Choice]  # The costliest, and of those the worst first.
    turning_point: Swing | None


def review(game: Game, seat: int) -> Review:
    """Split the change in a seat's chance into the dice and everyone's choices."""
    # Once a color has finished under play-on, the chances are for another prize.
    plays = [p for p in game.plays if not (p.before.rules.play_on and p.before.finished)]
    by_roll = [
        [chances[seat] for chances in faces]
        for first in range(0, len(plays), _BATCH)
        for faces in expert.chances_by_roll([p.before for p in plays[first : first + _BATCH]])
    ]
    chance = [sum(faces) / 6 for faces in by_roll]
    rolled = [faces[play.roll - 1] for play, faces in zip(plays, by_roll, strict=True)]
    swings = [*map(Swing, plays, chance, chance[1:])]  # So the last move is not among them.
    judged = [*skill.choices(game, seat)]
    cost = sum(each.skill.lost for each in judged)
    slips = sum(
        swing.after - best
        for swing, best in zip(swings, rolled, strict=False)
        if swing.play.before.seat != seat and swing.play.options[1:]
    )
    mistakes = [each for each in judged if each.skill.lost >= HARDLY_MATTERS]
    mistakes.sort(key=lambda each: -each.skill.lost)
    notable = (swing for swing in swings if abs(swing.after - swing.before) >= _NOTABLE)
    return Review(
        len(judged),
        sum(rolled) - sum(chance),
        cost,
        slips,
        _costliest_habit(mistakes),
        mistakes[:_COSTLIEST],
        max(notable, key=lambda swing: abs(swing.after - swing.before), default=None),
    )


def verdict(found: Review) -> Verdict:
    luck, cost, edge = found.luck, found.cost, found.rival_slips - found.cost
    if max(abs(luck), abs(edge)) < _NOTABLE:
        return Verdict.UNDECIDED
    if abs(edge) > abs(luck):
        return Verdict.GOOD_PLAY if edge > 0 else Verdict.BAD_PLAY
    if luck > 0:
        return Verdict.GOOD_LUCK
    return Verdict.BAD_LUCK_AND_PLAY if 2 * cost > -luck else Verdict.BAD_LUCK


def _habit(mistake: Choice) -> Habit | None:
    position, roll, move, _ = mistake.play
    assert move
    if move.captures and not mistake.better.captures:
        return Habit.CAPTURING_AT_ANY_PRICE
    if move.to == GOAL != mistake.better.to:
        return Habit.HURRYING_HOME
    reason = reason_for(position, roll, mistake.better, move)
    return reason and next(habit for habit, whys in _HABITS.items() if reason.why in whys)


def _costliest_habit(mistakes: list[Choice]) -> tuple[Habit, int, float] | None:
    costs = defaultdict(list)
    for mistake in mistakes:
        if habit := _habit(mistake):
            costs[habit].append(mistake.skill.lost)
    found = ((habit, len(each), sum(each)) for habit, each in costs.items())
    return max(found, key=lambda each: each[2], default=None)
