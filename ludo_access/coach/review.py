"""Looks back over a game with the expert's eyes."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.ai import expert
from ludo_access.coach import skill
from ludo_access.coach.habits import Habit, habit_of
from ludo_access.coach.skill import Choice
from ludo_access.engine.board import FACES
from ludo_access.game.game import Game, Play
from ludo_access.game.results import Skill

_BATCH = 20  # Positions evaluated at once, to bound memory.
_COSTLIEST = 3
_MOST_SORTED = 12  # Into habits. Each takes a search for its reason.
_FEWEST_FOR_A_HABIT = 2
# Shares of the chance to win.
_SLIP = 0.01  # It counts toward a habit.
_MISTAKE = 0.02  # It is worth telling.
_NOTABLE = 0.05  # It is worth telling even of a good game.


class Verdict(Enum):
    UNDECIDED = auto()
    GOOD_LUCK = auto()
    BAD_LUCK = auto()
    BAD_LUCK_AND_PLAY = auto()
    BAD_PLAY = auto()
    HELPED_BY_OTHERS = auto()
    HURT_BY_OTHERS = auto()


class Swing(NamedTuple):
    """A play, and the player's chance to win on either side of it."""

    number: int  # Of the play in the game's record.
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
    """What decided a player's game. The floats are shares of their chance to win."""

    choices: int
    luck: float
    cost: float  # Of their own choices, and nobody else's.
    from_others: float  # What the choices of rivals and of a partner gave them.
    is_well_played: bool
    habit: HabitCost | None
    mistakes: list[Choice]  # The costliest, and of those the worst first.
    turning_point: Swing | None


def review(game: Game, seat: int) -> Review:
    """Split the change in a seat's chance into the dice and everyone's choices."""
    plays = [play for play in game.plays if _is_for_first_place(play)]
    by_roll = _chances_by_roll(plays, seat)
    before_rolling = [sum(faces) / len(FACES) for faces in by_roll]
    after_rolling = [faces[play.roll - 1] for play, faces in zip(plays, by_roll, strict=True)]

    judged = list(skill.choices(game, seat))
    own_choices = {choice.number for choice in judged}
    swings = []
    from_others = 0.0
    for index, play in enumerate(plays[:-1]):  # No chance is known after the last.
        swing = Swing(index, play, before_rolling[index], before_rolling[index + 1])
        swings.append(swing)
        if index not in own_choices and len(play.options) > 1:
            from_others += swing.after - after_rolling[index]
    notable = [swing for swing in swings if swing.size >= _NOTABLE]

    total = Skill.total(choice.skill for choice in judged)
    is_well_played = bool(judged) and skill.is_good(total)
    judged.sort(key=lambda choice: choice.skill.lost, reverse=True)
    least_told = _NOTABLE if is_well_played else _MISTAKE
    return Review(
        choices=len(judged),
        luck=sum(after_rolling) - sum(before_rolling),
        cost=total.lost,
        from_others=from_others,
        is_well_played=is_well_played,
        habit=None if is_well_played else _costliest_habit(judged[:_MOST_SORTED]),
        mistakes=[choice for choice in judged[:_COSTLIEST] if choice.skill.lost >= least_told],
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
    """What did most to raise the player's chance, or if it fell, to lower it."""
    edge_in_play = found.from_others - found.cost
    if found.luck + edge_in_play > 0:
        if max(found.luck, edge_in_play) < _NOTABLE:
            return Verdict.UNDECIDED
        return Verdict.GOOD_LUCK if found.luck >= edge_in_play else Verdict.HELPED_BY_OTHERS

    by_dice, by_others = -found.luck, -found.from_others
    by_own = 0.0 if found.is_well_played and not found.mistakes else found.cost
    worst = max(by_dice, by_own, by_others)
    if worst < _NOTABLE:
        return Verdict.UNDECIDED
    if worst == by_own:
        return Verdict.BAD_PLAY
    if worst == by_others:
        return Verdict.HURT_BY_OTHERS
    return Verdict.BAD_LUCK_AND_PLAY if by_own > by_dice / 2 else Verdict.BAD_LUCK


def _costliest_habit(judged: list[Choice]) -> HabitCost | None:
    costs = defaultdict(list)
    for choice in judged:
        position, roll, move, _ = choice.play
        assert move
        if choice.skill.lost >= _SLIP and (habit := habit_of(position, roll, choice.better, move)):
            costs[habit].append(choice.skill.lost)
    found = [
        HabitCost(habit, len(each), sum(each))
        for habit, each in costs.items()
        if len(each) >= _FEWEST_FOR_A_HABIT
    ]
    return max(found, key=lambda each: each.cost, default=None)
