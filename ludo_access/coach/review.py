"""Reviews a game, using the expert's evaluation of each roll and move."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.coach import skill
from ludo_access.coach.habits import Habit, habit_of
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import JudgedChoice
from ludo_access.engine.board import FACES
from ludo_access.game.game import Game, Play
from ludo_access.game.results import Skill

_BATCH = 20  # Positions evaluated at once, to bound memory.
_COSTLIEST = 3
_MAX_MISTAKES_CLASSIFIED = 16  # Each takes a search for its reason.
_FEWEST_FOR_A_HABIT = 2
# Shares of the chance to win.
_SLIP = 0.01  # It counts toward a habit.
_MISTAKE = 0.02  # It is worth telling.
_NOTABLE = 0.05  # It is worth telling even of a good game.
_MIN_TURNING_POINT = 0.15


class Verdict(Enum):
    UNDECIDED = auto()
    GOOD_LUCK = auto()
    BAD_LUCK = auto()
    BAD_LUCK_AND_PLAY = auto()
    BAD_PLAY = auto()
    BETTER_PLAY = auto()
    HURT_BY_OTHERS = auto()


class Swing(NamedTuple):
    """A play, and how far it raised the player's chance to win."""

    play: Play
    gain: float


class Review(NamedTuple):
    """What decided a player's game. The floats are shares of their chance to win."""

    choices: int
    good_choices: int  # The best, or all but.
    luck: float
    cost: float  # Of their own choices, and nobody else's.
    from_others: float  # What the choices of rivals and of a partner gave them.
    verdict: Verdict
    is_well_played: bool
    habit: Habit | None  # The costliest.
    mistakes: list[JudgedChoice]  # The costliest of each kind, the worst first.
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
        swings.append(Swing(play, before_rolling[index + 1] - before_rolling[index]))
        if index not in own_choices and len(play.options) > 1:
            from_others += before_rolling[index + 1] - after_rolling[index]

    total = Skill.total(choice.skill for choice in judged)
    luck = sum(after_rolling) - sum(before_rolling)
    decided = verdict(luck, total.lost, from_others)
    is_well_played = bool(judged) and skill.is_good(total) and decided != Verdict.BAD_PLAY
    if is_well_played and decided == Verdict.BAD_LUCK_AND_PLAY:
        decided = Verdict.BAD_LUCK  # Small losses add up in a long game, even for a good player.

    judged.sort(key=lambda choice: choice.skill.lost, reverse=True)
    slips = [each for each in judged[:_MAX_MISTAKES_CLASSIFIED] if each.skill.lost >= _SLIP]
    by_habit = _by_habit(slips)
    return Review(
        choices=len(judged),
        good_choices=sum(choice.skill.lost < _SLIP for choice in judged),
        luck=luck,
        cost=total.lost,
        from_others=from_others,
        verdict=decided,
        is_well_played=is_well_played,
        habit=None if is_well_played else _costliest_habit(by_habit),
        mistakes=_worst_of_each_kind(by_habit, _NOTABLE if is_well_played else _MISTAKE),
        turning_point=_turning_point(game, seat, swings),
    )


def _turning_point(game: Game, seat: int, swings: list[Swing]) -> Swing | None:
    """The capture that did most toward the result. A player would name no quieter move."""
    found = [
        swing
        for swing in swings
        if swing.play.move and swing.play.move.captures and abs(swing.gain) >= _MIN_TURNING_POINT
    ]
    if game.is_over:
        found = [each for each in found if (each.gain > 0) == (seat in game.winners)]
    return max(found, key=lambda swing: abs(swing.gain), default=None)


def _is_for_first_place(play: Play) -> bool:
    """Whether the win was still open. Later, under `play-on`, the chances are for another prize."""
    return not (play.before.rules.play_on and play.before.finished)


def _chances_by_roll(plays: list[Play], seat: int) -> list[list[float]]:
    """A seat's chance after the best move, by play and face."""
    from ludo_access.ai import expert  # numpy loads only when it is needed.

    by_roll = []
    for first in range(0, len(plays), _BATCH):
        positions = [play.before for play in plays[first : first + _BATCH]]
        for faces in expert.chances_by_roll(positions):
            by_roll.append([chances[seat] for chances in faces])
    return by_roll


def verdict(luck: float, cost: float, from_others: float) -> Verdict:
    """What did most to raise the player's chance, or if it fell, to lower it."""
    edge_in_play = from_others - cost
    if luck + edge_in_play > 0:
        if max(luck, edge_in_play) < _NOTABLE:
            return Verdict.UNDECIDED
        return Verdict.GOOD_LUCK if luck >= edge_in_play else Verdict.BETTER_PLAY

    lost_to_dice, lost_to_others = -luck, -from_others
    worst = max(lost_to_dice, cost, lost_to_others)
    if worst < _NOTABLE:
        return Verdict.UNDECIDED
    if worst == cost:
        return Verdict.BAD_PLAY
    if worst == lost_to_others:
        return Verdict.HURT_BY_OTHERS
    return Verdict.BAD_LUCK_AND_PLAY if cost > lost_to_dice / 2 else Verdict.BAD_LUCK


def _by_habit(slips: list[JudgedChoice]) -> dict[Habit | None, list[JudgedChoice]]:
    """Group the mistakes by habit, leaving out those that the coach cannot explain."""
    found = defaultdict(list)
    for choice in slips:
        position, roll, move, _ = choice.play
        assert move
        if reason_for(position, roll, choice.better, move):
            found[habit_of(position, roll, choice.better, move)].append(choice)
    return found


def _worst_of_each_kind(
    by_habit: dict[Habit | None, list[JudgedChoice]], least: float
) -> list[JudgedChoice]:
    """The mistakes to tell: one of each habit, and any that belong to none."""
    found = [each for habit, alike in by_habit.items() for each in (alike[:1] if habit else alike)]
    found.sort(key=lambda choice: choice.skill.lost, reverse=True)
    return [choice for choice in found[:_COSTLIEST] if choice.skill.lost >= least]


def _costliest_habit(by_habit: dict[Habit | None, list[JudgedChoice]]) -> Habit | None:
    costs = {
        habit: sum(choice.skill.lost for choice in alike)
        for habit, alike in by_habit.items()
        if habit and len(alike) >= _FEWEST_FOR_A_HABIT
    }
    return max(costs, key=lambda habit: costs[habit], default=None)
