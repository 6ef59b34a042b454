"""Rates choices, not dice: the winning chance they lost, as a share of what guessing would lose."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from math import sqrt
from typing import NamedTuple

from ludo_access.ai import classic
from ludo_access.coach.advice import ranked
from ludo_access.engine.moves import Move, moves_for
from ludo_access.game.game import Game, Play
from ludo_access.game.results import Skill, SkillRecord

FEWEST_CHOICES = 30  # For any word on skill.
# The least waste at which each rival is named, weakest first. Each lies between what that rival
# and the next waste themselves, as tests/benchmarks/skill.py measures.
_LEAST_WASTE = {"puppy": 0.95, "hare": 0.45, "tortoise": 0.27, "fox": 0.1, "owl": 0.0}
_GOOD_PLAYERS = ("fox", "owl")
# By chance alone, a waste of w over n choices varies by about this times the root of w / n.
_SCATTER = 1.8
_SCATTERS_IN_A_TREND = 2


class JudgedChoice(NamedTuple):
    """A choice that was made in a game, as the expert judges it."""

    number: int  # Of its play in the game's record.
    play: Play
    better: Move
    gap: float  # Between the best move and the next.
    skill: Skill


class Trend(Enum):
    IMPROVING = auto()
    SLIPPING = auto()


def choices(game: Game, seat: int) -> Iterator[JudgedChoice]:
    """Judge every roll at which a seat had more than one move."""
    for number, play in enumerate(game.plays):
        is_stand_ins = play.level and game.seats[seat].had_stand_in
        if play.before.seat == seat and len(play.options) > 1 and not is_stand_ins:
            yield _judged(number, play)


def _judged(number: int, play: Play) -> JudgedChoice:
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
    return JudgedChoice(number, play, best, gap=loss_by_origin[next_best.origin], skill=skill)


def unaided(game: Game, judged: Iterable[JudgedChoice]) -> Skill:
    """The total over the choices that were made with no hint or warning."""
    return Skill.total(each.skill for each in judged if each.number not in game.helped)


def waste(skill: Skill) -> float:
    """How badly the moves were chosen: from 0 for the best to 1 for blind ones.

    More is at stake in a choice at a small table, but guessing loses more there too.
    """
    return skill.lost / skill.random_lost if skill.random_lost > 0 else 0.0


def rival_like(skill: Skill) -> str:
    """The ladder's rival that chooses about as well."""
    wasted = max(waste(skill), 0.0)
    return next(rival for rival, least in _LEAST_WASTE.items() if wasted >= least)


def is_good(skill: Skill) -> bool:
    return rival_like(skill) in _GOOD_PLAYERS


def present(record: SkillRecord) -> Skill:
    """Return the skill of recent games if they have enough choices, or else that of all games."""
    recent = Skill.total(record.recent)
    return recent if recent.choices >= FEWEST_CHOICES else record.overall


def trend(recent: Sequence[Skill]) -> Trend | None:
    """The later half of these games against the earlier. None if chance could explain it."""
    half = len(recent) // 2
    before, lately = Skill.total(recent[:half]), Skill.total(recent[half:])
    if min(before.choices, lately.choices) < FEWEST_CHOICES:
        return None
    usual = max(waste(Skill.total(recent)), _LEAST_WASTE["fox"])
    scatter = _SCATTER * sqrt(usual / before.choices + usual / lately.choices)
    change = waste(lately) - waste(before)
    if abs(change) < _SCATTERS_IN_A_TREND * scatter:
        return None
    return Trend.IMPROVING if change < 0 else Trend.SLIPPING
