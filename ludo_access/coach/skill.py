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
    for number, play in enumerate(game.plays):
        if play.before.seat == seat and play.move and play.options[1:]:
            (best, chance), *rest = order = ranked(play.before, play.roll)
            loss = {move.origin: chance - value for move, value in order}
            moves = moves_for(play.before, play.roll)
            by_classic = loss[classic.choose(play.before, play.roll, moves).origin]
            at_random = sum(loss[move.origin] for move in moves) / len(moves)
            skill = Skill(1, loss[play.move.origin], by_classic, at_random)
            yield Choice(number, play, best, chance - rest[0][1], skill)


def unaided(game: Game, judged: Iterable[Choice]) -> Skill:
    return Skill.total(each.skill for each in judged if each.number not in game.helped)


def grade(skill: Skill) -> Grade | None:
    """Against each level on the very same choices, so it holds at any table. None: below all."""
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
    before, lately = (
        Skill.total(recent[: len(recent) // 2]),
        Skill.total(recent[len(recent) // 2 :]),
    )
    then, now = before.lost * lately.random_lost, lately.lost * before.random_lost
    if now * _ALIKE < then:
        return Trend.IMPROVING
    return Trend.SLIPPING if then * _ALIKE < now else Trend.STEADY
