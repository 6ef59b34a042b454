"""Choices with one clear best move and a reason for it."""

from collections.abc import Iterable
from random import Random

from ludo_access.ai import classic
from ludo_access.ai.levels import choose_move
from ludo_access.coach.advice import ranked
from ludo_access.coach.reasons import reason_for
from ludo_access.coach.skill import Choice
from ludo_access.engine.moves import after_move, distinct, moves_for
from ludo_access.engine.position import Position

Puzzle = tuple[Position, int]  # With the roll.
CLEAR_LEAD = 0.025
# By difficulty: the best move's lead over the next, the fewest moves, and whether classic finds it.
_DIFFICULTIES = (
    ((0.08, 1.0), 2, True),
    ((0.05, 0.08), 2, True),
    ((0.04, 1.0), 2, False),
    ((0.03, 0.06), 3, False),
    ((CLEAR_LEAD, 0.04), 3, False),
)
HARDEST = len(_DIFFICULTIES) - 1
_MOST_FROM_A_GAME = 3


def from_mistakes(judged: Iterable[Choice]) -> list[Puzzle]:
    clear = [
        each
        for each in judged
        if each.play.move and each.skill.lost and each.lead >= CLEAR_LEAD
        if reason_for(each.play.before, each.play.roll, each.better, each.play.move)
    ]
    clear.sort(key=lambda each: -each.skill.lost)
    return [each.play[:2] for each in clear[:_MOST_FROM_A_GAME]]


def from_self_play(seed: int, difficulty: int) -> Puzzle:
    (least, most), fewest, is_obvious = _DIFFICULTIES[difficulty]
    rng, position = Random(f"puzzle {seed}"), Position.opening(2)
    while True:
        roll = rng.randint(1, 6)
        moves = distinct(moves_for(position, roll))
        if len(moves) >= fewest:
            (best, chance), *rest = ranked(position, roll)
            if (
                least <= chance - rest[0][1] < most
                and (classic.choose(position, roll, moves) == best) == is_obvious
                and all(reason_for(position, roll, best, other) for other, _ in rest)
            ):
                return position, roll
        position = after_move(position, roll, choose_move(position, roll))
        position = Position.opening(2) if position.is_over else position
