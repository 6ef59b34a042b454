"""Choices with one clear best move and a reason for it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from ludo_access.ai import classic
from ludo_access.ai.levels import choose_move
from ludo_access.coach.advice import ranked
from ludo_access.coach.habits import Habit, habit_of
from ludo_access.coach.nearby import nearby_rivals
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import JudgedChoice
from ludo_access.engine.board import YARD
from ludo_access.engine.moves import after_move, distinct, moves_for
from ludo_access.engine.position import Position

Puzzle = tuple[Position, int]  # With the roll.
LEAST_GAP = 0.025  # In the chance to win, between the best move and the next.


class _Difficulty(NamedTuple):
    least_gap: float  # Of the best move over the next.
    most_gap: float
    fewest_moves: int
    classic_finds_it: bool


_DIFFICULTIES = (
    _Difficulty(least_gap=0.08, most_gap=1.0, fewest_moves=2, classic_finds_it=True),
    _Difficulty(least_gap=0.05, most_gap=0.08, fewest_moves=2, classic_finds_it=True),
    _Difficulty(least_gap=0.04, most_gap=1.0, fewest_moves=2, classic_finds_it=False),
    _Difficulty(least_gap=0.03, most_gap=0.06, fewest_moves=3, classic_finds_it=False),
    _Difficulty(least_gap=LEAST_GAP, most_gap=0.04, fewest_moves=3, classic_finds_it=False),
)
HARDEST = len(_DIFFICULTIES) - 1
_MOST_FROM_A_GAME = 3
_MAX_MISTAKES_EXAMINED = 8  # Of a game's mistakes. Each takes a search for its reason.
_ROLLS_PER_DIFFICULTY = 1200  # Rolls to search, before an easier puzzle will do.
_MOST_RIVALS = 2  # That matter in a new puzzle, so that its scene is short.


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


def from_self_play(seed: int, difficulty: int, stale_themes: Sequence[object] = ()) -> Puzzle:
    """The first choice of this difficulty on a fresh theme. The latest theme is the last.

    The player waits for it, so a long search lowers its demands, but never repeats that theme.
    """
    rolls = _self_play(seed)
    for wanted in reversed(_DIFFICULTIES[: difficulty + 1]):
        for puzzle in islice(rolls, _ROLLS_PER_DIFFICULTY):
            if _fits(puzzle, wanted, stale_themes):
                return puzzle
    return next(each for each in rolls if _fits(each, _DIFFICULTIES[1], stale_themes[-1:]))


def _self_play(seed: int) -> Iterator[Puzzle]:
    """Every roll, as classic plays itself without end."""
    rng = Random(f"puzzle {seed}")
    while True:
        position = Position.opening(2)
        while not position.is_over:
            roll = rng.randint(1, 6)
            yield position, roll
            position = after_move(position, roll, choose_move(position, roll))


def _fits(puzzle: Puzzle, difficulty: _Difficulty, stale_themes: Container[object]) -> bool:
    position, roll = puzzle
    moves = distinct(moves_for(position, roll))
    if len(moves) < difficulty.fewest_moves or len(nearby_rivals(position, roll)) > _MOST_RIVALS:
        return False
    (best, chance), (_, next_chance), *_ = ranked(position, roll)
    if not difficulty.least_gap <= chance - next_chance < difficulty.most_gap:
        return False
    classic_finds_it = classic.choose(position, roll, moves) == best
    if classic_finds_it != difficulty.classic_finds_it:
        return False
    return theme(puzzle) not in stale_themes and is_explained(puzzle)
