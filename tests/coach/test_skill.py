from random import Random

import pytest

from ludo_access import Position, choose_move
from ludo_access.coach.skill import Grade, Trend, choices, grade, trend, unaided
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import Skill
from ludo_access.game.table import humans_first


def skill_of(level, seeds):
    """A human who chooses as that level would, against classic."""
    parts = []
    for seed in seeds:
        game, rng = Game(Position.opening(2), Dice(seed), humans_first(2)), Random(seed)
        while not game.is_over:
            game.choose(choose_move(*game.pending, level, rng)) if game.pending else game.roll()
        parts.append(unaided(game, choices(game, 0)))
    return Skill.total(parts)


def test_five_games_each_rank_the_levels_in_order_and_name_them():
    found = {level: skill_of(level, range(5)) for level in ("expert", "classic", "easy", "random")}
    lost = [each.points_per_100 for each in found.values()]
    assert lost == sorted(lost) and len({*lost}) == 4 and lost[0] == 0
    assert [grade(each).level for each in found.values()] == [*found]


@pytest.mark.parametrize(
    ("lost", "expected"), [(5, Grade("classic", True)), (13, Grade("easy", True)), (40, None)]
)
def test_grades_between_and_below_the_levels(lost, expected):
    assert grade(Skill(100, lost, classic_lost=10, random_lost=30)) == expected


@pytest.mark.parametrize(
    ("losses", "expected"),
    [
        ((9, 1, 1), None),
        ((9, 9, 5, 5), Trend.IMPROVING),
        ((9, 9, 10, 9), Trend.STEADY),
        ((5, 5, 9, 9), Trend.SLIPPING),
    ],
)
def test_the_trend(losses, expected):
    assert trend([Skill(10, lost, 10, 20) for lost in losses]) == expected
