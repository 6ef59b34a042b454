"""Choices with one clear best move and a reason for it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from random import Random
from typing import NamedTuple

from ludo_access.ai import classic
from ludo_access.coach.advice import ranked, tempts
from ludo_access.coach.habits import Habit, habit_of
from ludo_access.coach.nearby import nearby_rivals
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import JudgedChoice
from ludo_access.engine.board import FACES, GOAL, PIECES, YARD
from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import Move, distinct, moves_for
from ludo_access.engine.position import Position

Puzzle = tuple[Position, int]  # With the roll.
LEAST_GAP = 0.025  # In the chance to win, between the best move and the next.


class _Answer(Enum):
    USUAL = auto()  # Classic's rules of thumb find it.
    QUIET = auto()  # They miss it, and it does not capture, enter or reach the goal.
    DECLINES_BAIT = auto()  # As QUIET, and the move that they pick does one of those.


class _Difficulty(NamedTuple):
    least_gap: float  # Of the best move over the next.
    most_gap: float
    answer: _Answer


_DIFFICULTIES = (
    _Difficulty(least_gap=0.08, most_gap=1.0, answer=_Answer.USUAL),
    _Difficulty(least_gap=0.05, most_gap=0.08, answer=_Answer.USUAL),
    _Difficulty(least_gap=0.03, most_gap=0.08, answer=_Answer.QUIET),
    _Difficulty(least_gap=0.04, most_gap=0.08, answer=_Answer.DECLINES_BAIT),
    _Difficulty(least_gap=LEAST_GAP, most_gap=0.04, answer=_Answer.DECLINES_BAIT),
)
HARDEST = len(_DIFFICULTIES) - 1
_MOST_FROM_A_GAME = 3
_MAX_MISTAKES_EXAMINED = 8  # Of a game's mistakes. Each takes a search for its reason.
_ROLLS_PER_DIFFICULTY = 1200  # Rolls to search, before an easier puzzle will do.
_MOST_RIVALS = 2  # That matter in a new puzzle, so that its scene is short.
_PLACES = (YARD,) * 10 + tuple(range(GOAL)) + (GOAL,) * 12  # For a piece of a new puzzle.


def theme(puzzle: Puzzle) -> str:
    """Return a puzzle's theme. All captures share one, as do all entries, whatever the reason."""
    (best, _), (runner_up, _), *_ = ranked(*puzzle)
    if best.captures:
        return Habit.MISSING_CAPTURES
    if best.origin == YARD:
        return Habit.STAYING_IN_THE_YARD
    return habit_of(*puzzle, best, runner_up) or "other"


def is_explained(puzzle: Puzzle) -> bool:
    """Whether the coach has a reason against every wrong answer."""
    (best, _), *rest = ranked(*puzzle)
    return all(reason_for(*puzzle, best, other) for other, _ in rest)


def from_mistakes(judged: Iterable[JudgedChoice]) -> list[Puzzle]:
    """The costliest of a game's mistakes that make fair puzzles, each on a theme of its own."""
    clear = [choice for choice in judged if choice.skill.lost > 0 and choice.gap >= LEAST_GAP]
    clear.sort(key=lambda choice: choice.skill.lost, reverse=True)
    by_theme: dict[str, Puzzle] = {}
    for choice in clear[:_MAX_MISTAKES_EXAMINED]:
        puzzle = choice.play.before, choice.play.roll
        its_theme = theme(puzzle)
        if its_theme not in by_theme and is_explained(puzzle):
            by_theme[its_theme] = puzzle
        if len(by_theme) == _MOST_FROM_A_GAME:
            break
    return list(by_theme.values())


def generate(seed: int, difficulty: int, stale_themes: Sequence[object] = ()) -> Puzzle:
    """The first choice of this difficulty on a fresh theme. The latest theme is the last.

    The player waits for it, so a long search lowers its demands, but never repeats that theme.
    """
    rolls = _random_rolls(seed)
    for wanted in reversed(_DIFFICULTIES[: difficulty + 1]):
        for puzzle in islice(rolls, _ROLLS_PER_DIFFICULTY):
            if _fits(puzzle, wanted, stale_themes):
                return puzzle
    return next(each for each in rolls if _fits(each, _DIFFICULTIES[1], stale_themes[-1:]))


def _random_rolls(seed: int) -> Iterator[Puzzle]:
    """Positions for two, without end. In real play the obvious move is too seldom wrong."""
    rng = Random(f"puzzle {seed}")
    while True:
        steps = tuple(tuple(rng.choices(_PLACES, k=PIECES)) for _ in range(2))
        with suppress(NotationError):  # Parsing refuses a position that cannot arise.
            position = Position.parse(str(Position(steps)))
            if not position.is_over:
                yield position, rng.choice(FACES)


def _is_obvious(move: Move) -> bool:
    """Whether a move captures, enters or reaches the goal."""
    return tempts(move) or move.origin == YARD


def _fits(puzzle: Puzzle, difficulty: _Difficulty, stale_themes: Container[object]) -> bool:
    moves = distinct(moves_for(*puzzle))
    if len(moves) < 2:
        return False
    usual = classic.choose(*puzzle, moves)
    if difficulty.answer == _Answer.DECLINES_BAIT and not _is_obvious(usual):
        return False
    (best, chance), (_, next_chance), *_ = ranked(*puzzle)
    if not difficulty.least_gap <= chance - next_chance < difficulty.most_gap:
        return False
    is_quiet = best != usual and not _is_obvious(best)
    is_suitable = best == usual if difficulty.answer == _Answer.USUAL else is_quiet
    if not is_suitable or len(nearby_rivals(*puzzle)) > _MOST_RIVALS:
        return False
    return theme(puzzle) not in stale_themes and is_explained(puzzle)
