import pytest

from ludo_access.ai.levels import RIVALS
from ludo_access.coach.skill import Trend, present, rival_like, trend, waste
from ludo_access.game.results import Skill, SkillRecord
from tests.support.skill import TABLES, skill_by_game


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.soak
def test_a_rival_in_the_humans_seat_is_told_as_itself_at_every_table(table):
    """The hare and the tortoise are close, and take the benchmark's many games to tell apart."""
    for rival, choices in ("puppy", 400), ("fox", 400), ("owl", 30):
        assert rival_like(Skill.total(skill_by_game(rival, TABLES[table], choices))) == rival


def test_the_measure_is_the_same_whatever_is_at_stake():
    for lost, rival in zip((30, 6, 3.5, 2, 0), RIVALS, strict=True):
        small, large = Skill(50, lost / 100, 0, 0.1), Skill(50, lost, 0, 10)
        assert rival_like(small) == rival_like(large) == rival


def test_choices_that_made_no_difference_waste_nothing():
    assert waste(Skill(40, 0, 0, 0)) == 0


def test_recent_games_stand_for_the_player_once_they_have_thirty_choices():
    ever = Skill(500, 9, 3, 10)
    assert present(SkillRecord(ever, [Skill(15, 0, 1, 1)] * 2)) == Skill(30, 0, 2, 2)
    assert present(SkillRecord(ever, [Skill(14, 0, 1, 1)] * 2)) == ever


@pytest.mark.parametrize(
    ("choices", "wastes", "expected"),
    [
        (50, (1.1, 1.1, 0.2, 0.2), Trend.IMPROVING),
        (50, (0.2, 0.2, 1.1, 1.1), Trend.SLIPPING),
        (50, (0.5, 0.5, 0.35, 0.35), None),
        (500, (0.5, 0.5, 0.35, 0.35), Trend.IMPROVING),
        (14, (3, 3, 0, 0), None),
        (500, (1,), None),
    ],
)
def test_a_trend_is_told_only_if_chance_cannot_explain_it(choices, wastes, expected):
    assert trend([Skill(choices, each, 0, 1) for each in wastes]) == expected
