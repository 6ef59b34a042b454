"""The expert, held to a solver, and the solver to the real engine."""

from itertools import islice
from random import Random

import pytest

from ludo_access import Position, choose_move, legal_moves, play
from ludo_access.ai import expert
from ludo_access.engine.board import FACES
from ludo_access.engine.rules import Rules
from tests.support.games import THE_NINE
from tests.support.program import needs

QUICK = ("easy-finish", "head-start")


def test_the_hint_knows_that_any_roll_finishes_in_the_quick_game():
    position = Position.parse("red=51,55 yellow=56,47 turn=red rules=easy-finish,head-start")
    (best, chance), (_, other) = expert.ranked(position, 5, legal_moves(position, 5))
    assert best.piece == choose_move(position, 5, "expert").piece == 1
    assert chance - other == pytest.approx(0.25, abs=0.03)


def random_mix(seed):
    rng = Random(seed)
    return tuple(name for name in THE_NINE if rng.random() < 0.5)


def in_random_games(rules, rng):
    while True:
        position = Position.opening(2, 2, rules)
        while not position.is_over:
            yield position
            roll = rng.randint(1, 6)
            position = play(position, roll, rng.choice(legal_moves(position, roll) or [None]))


@pytest.fixture(
    scope="module",
    ids=lambda names: ",".join(names) or "standard",
    params=[QUICK, THE_NINE, (), *((name,) for name in THE_NINE), *map(random_mix, range(4))],
)
def solved(request):
    from tests.benchmarks.perfect import Solution

    rules = Rules.named(request.param)
    return rules, Solution(rules)


@pytest.mark.soak
@needs(module="numba")
def test_each_solved_chance_is_the_mean_of_the_best_real_moves(solved):
    from tests.benchmarks.solver import anywhere

    (rules, solution), rng = solved, Random(1)
    placed = list(islice(anywhere(rules, rng), 1000))
    stacked = [each._replace(steps=(each.steps[0], each.steps[1][:1] * 2)) for each in placed]
    for position in [*islice(in_random_games(rules, rng), 3000), *placed, *stacked]:
        if position.is_over:
            assert solution.chance(position.fresh_turn(1), 1) == 1
            continue
        best = [
            max(
                solution.chance(play(position, roll, move), position.seat)
                for move in legal_moves(position, roll) or [None]
            )
            for roll in FACES
        ]
        assert solution.chance(position, position.seat) == pytest.approx(sum(best) / 6, abs=1e-5)


@pytest.mark.soak
@needs(module="numba")
def test_the_expert_is_close_to_perfect(solved):
    from tests.benchmarks.solver import measure

    rules, solution = solved
    measured = measure(rules, 30, solution)
    assert measured.thrown_away <= 0.5
    assert max(measured.mean_error, measured.mean_error_anywhere) <= 1
