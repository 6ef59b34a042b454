"""Rates choices, not dice: the winning chance they lost, beside what our levels would have lost."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ludo_access.ai import classic
from ludo_access.ai.levels import EASY_ATTENTION
from ludo_access.coach.advice import ranked
from ludo_access.engine.moves import Move, moves_for
from ludo_access.game.game import Game, Play
from ludo_access.game.results import Skill

_ALIKE = 1.2  # Losses within this factor are about the same.
_EXPERT_SHARE = 0.1  # Of classic's loss.
_FEWEST_GAMES_FOR_A_TREND = 4


class Choice(NamedTuple):
    """A choice that was made in a game, as the expert judges it."""

    number: int  # Of its play in the game's record.
    play: Play
    better: Move
    lead: float  # Of the best move over the next.
    skill: Skill


class Grade(NamedTuple):
    level: str
    is_better: bool  # Else about as good.


class Trend(Enum):
    IMPROVING = auto()
    STEADY = auto()
    SLIPPING = auto()


def choices(game: Game, seat: int) -> Iterator[Choice]:
    """Judge every roll at which a seat had more than one move."""
    for number, play in enumerate(game.plays):
        is_stand_ins = play.level and game.seats[seat].has_left
        if play.before.seat == seat and len(play.options) > 1 and not is_stand_ins:
            yield _judged(number, play)


def _judged(number: int, play: Play) -> Choice:
    assert play.move is not None
    order = ranked(play.before, play.roll)
    best, best_chance = order[0]
    next_best, _ = order[1]
    loss_by_origin = {move.origin: best_chance - chance for move, chance in order}
    moves = moves_for(play.before, play.roll)
    skill = Skill(
        choices=1,
        lost=loss_by_origin[play.move.origin],
        classic_lost=loss_by_origin[classic.choose(play.before, play.roll, moves).origin],
        random_lost=sum(loss_by_origin[move.origin] for move in moves) / len(moves),
    )
    return Choice(number, play, best, lead=loss_by_origin[next_best.origin], skill=skill)


def unaided(game: Game, judged: Iterable[Choice]) -> Skill:
    """The total over the choices that were made with no hint or warning."""
    return Skill.total(each.skill for each in judged if each.number not in game.helped)


def grade(skill: Skill) -> Grade | None:
    """The best level that a player matched, or None if they played worse than all.

    The levels are judged on the very same choices, so a grade holds at any table.
    """
    if skill.lost <= _EXPERT_SHARE * skill.classic_lost:
        return Grade("expert", is_better=False)
    easy_lost = EASY_ATTENTION * skill.classic_lost + (1 - EASY_ATTENTION) * skill.random_lost
    losses = {"classic": skill.classic_lost, "easy": easy_lost, "random": skill.random_lost}
    for level, lost in losses.items():
        if skill.lost <= lost * _ALIKE:
            return Grade(level, is_better=skill.lost * _ALIKE < lost)
    return None


def trend(recent: Sequence[Skill]) -> Trend | None:
    """The later half of these games against the earlier, each as a share of random's loss."""
    if len(recent) < _FEWEST_GAMES_FOR_A_TREND:
        return None
    half = len(recent) // 2
    before = Skill.total(recent[:half])
    lately = Skill.total(recent[half:])
    # The two shares are cross-multiplied, as random may have lost nothing.
    then = before.lost * lately.random_lost
    now = lately.lost * before.random_lost
    if now * _ALIKE < then:
        return Trend.IMPROVING
    if then * _ALIKE < now:
        return Trend.SLIPPING
    return Trend.STEADY
