"""Looks back over a game with the expert's eyes."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.ai import expert
from ludo_access.coach import skill
from ludo_access.coach.advice import HARDLY_MATTERS
from ludo_access.coach.facts.fact import Why
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import Choice
from ludo_access.engine.board import FACES, GOAL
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
    Habit.LEAVING_IN_DANGER: (Why.ESCAPES, Why.GETS_AWAY),
    Habit.MOVING_INTO_DANGER: (Why.AVOIDS_RISK, Why.AVOIDS_PURSUIT, Why.AVOIDS_FORCING),
    Habit.STAYING_IN_THE_YARD: (Why.ENTERS,),
    Habit.NOT_CHASING: (Why.CHASES, Why.LIES_IN_WAIT),
    Habit.WASTING_ROLLS: (Why.ROLLS_AGAIN, Why.USES_WHOLE_ROLL, Why.REACHES_GOAL),
    Habit.NEGLECTING_SHELTER: (Why.TURNS_HOME, Why.LANDS_SAFE, Why.KEEPS_SHELTER, Why.BLOCKS),
    Habit.HURRYING_HOME: (Why.KEEPS_SPARE,),
}


class Swing(NamedTuple):
    """A play, and the player's chance to win on either side of it."""

    play: Play
    before: float
    after: float

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


class HabitCost(NamedTuple):
    habit: Habit
    times: int
    cost: float


class Review(NamedTuple):
    """What decided a player's game. Luck, cost and slips are shares of their chance to win."""

    choices: int
    luck: float
    cost: float
    rival_slips: float
    habit: HabitCost | None
    mistakes: list[Choice]  # The costliest, and of those the worst first.
    turning_point: Swing | None


def review(game: Game, seat: int) -> Review:
    """Split the change in a seat's chance into the dice and everyone's choices."""
    plays = [play for play in game.plays if _is_for_first_place(play)]
    by_roll = _chances_by_roll(plays, seat)
    before_rolling = [sum(faces) / len(FACES) for faces in by_roll]
    after_rolling = [faces[play.roll - 1] for play, faces in zip(plays, by_roll, strict=True)]

    swings = []
    rival_slips = 0.0
    for index, play in enumerate(plays[:-1]):  # No chance is known after the last.
        swing = Swing(play, before_rolling[index], before_rolling[index + 1])
        swings.append(swing)
        if play.before.seat != seat and len(play.options) > 1:
            rival_slips += swing.after - after_rolling[index]
    notable = [swing for swing in swings if swing.size >= _NOTABLE]

    judged = list(skill.choices(game, seat))
    mistakes = [choice for choice in judged if choice.skill.lost >= HARDLY_MATTERS]
    mistakes.sort(key=lambda choice: choice.skill.lost, reverse=True)
    return Review(
        choices=len(judged),
        luck=sum(after_rolling) - sum(before_rolling),
        cost=sum(choice.skill.lost for choice in judged),
        rival_slips=rival_slips,
        habit=_costliest_habit(mistakes),
        mistakes=mistakes[:_COSTLIEST],
        turning_point=max(notable, key=lambda swing: swing.size, default=None),
    )


def _is_for_first_place(play: Play) -> bool:
    """Once a color has finished under `play-on`, the chances are for another prize."""
    return not (play.before.rules.play_on and play.before.finished)


def _chances_by_roll(plays: list[Play], seat: int) -> list[list[float]]:
    """For each play and face: a seat's chance once the best move for that face is made."""
    by_roll = []
    for first in range(0, len(plays), _BATCH):
        positions = [play.before for play in plays[first : first + _BATCH]]
        for faces in expert.chances_by_roll(positions):
            by_roll.append([chances[seat] for chances in faces])
    return by_roll


def verdict(found: Review) -> Verdict:
    """Whether the dice or the choices counted for more."""
    edge_in_play = found.rival_slips - found.cost
    if max(abs(found.luck), abs(edge_in_play)) < _NOTABLE:
        return Verdict.UNDECIDED
    if abs(edge_in_play) > abs(found.luck):
        return Verdict.GOOD_PLAY if edge_in_play > 0 else Verdict.BAD_PLAY
    if found.luck > 0:
        return Verdict.GOOD_LUCK
    if found.cost > abs(found.luck) / 2:
        return Verdict.BAD_LUCK_AND_PLAY
    return Verdict.BAD_LUCK


def _habit(mistake: Choice) -> Habit | None:
    position, roll, move, _ = mistake.play
    assert move
    if move.captures and not mistake.better.captures:
        return Habit.CAPTURING_AT_ANY_PRICE
    if move.to == GOAL and mistake.better.to != GOAL:
        return Habit.HURRYING_HOME
    reason = reason_for(position, roll, mistake.better, move)
    if reason is None:
        return None
    return next(habit for habit, whys in _HABITS.items() if reason.why in whys)


def _costliest_habit(mistakes: list[Choice]) -> HabitCost | None:
    costs = defaultdict(list)
    for mistake in mistakes:
        if habit := _habit(mistake):
            costs[habit].append(mistake.skill.lost)
    found = (HabitCost(habit, len(each), sum(each)) for habit, each in costs.items())
    return max(found, key=lambda each: each.cost, default=None)
