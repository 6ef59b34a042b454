from itertools import islice

import numpy as np
import pytest

from ludo_access import Position, legal_moves, play, win_chances
from ludo_access.ai.model import evaluate
from tests.support.games import random_rolls


def odds(notation):
    return win_chances(Position.parse(notation))


@pytest.mark.parametrize(
    ("notation", "change"),
    [
        ("red=55,55,55,56 yellow=44,56,56,56 turn=red", "rules=easy-finish"),
        ("red=55,55,55,56 yellow=52,56,56,56 turn=red rules=easy-finish", ",goal-bonus"),
        ("red=yard,56,56,56 yellow=5,56,56,56 turn=red", "rules=enter-on-one"),
        ("red=yard,56,56,56 yellow=5,56,56,56 turn=red", "rules=three-tries"),
        ("red=18,56,56,56 yellow=47,56,56,56 turn=red", "rules=no-safe-squares"),
        ("red=20,20,10,56 yellow=44,45,56,56 turn=yellow", "rules=blockades"),
    ],
)
def test_a_rule_that_helps_red_raises_its_chance(notation, change):
    changed = notation + change if change.startswith(",") else f"{notation} {change}"
    before, after = evaluate([Position.parse(notation), Position.parse(changed)])[:, 0]
    assert after > before + 0.02


def test_used_tries_lower_the_chance():
    fresh = Position.parse("red=yard,56 yellow=3,56 turn=red rules=three-tries")
    first, second, third = evaluate([fresh._replace(tries=used) for used in range(3)])[:, 0]
    assert first > second + 0.002 > third + 0.004


def test_a_team_is_as_fast_as_its_slower_color():
    chances = odds("red=55,56 green=40,56 yellow=yard,yard blue=42,56 turn=red rules=teams")
    assert chances["red"] == chances["yellow"] < 0.1
    assert chances["green"] == chances["blue"] == pytest.approx(1 - chances["red"])


def test_a_finished_partner_keeps_the_chance_of_its_team():
    chances = odds("red=56,56 green=3,yard yellow=52,56 blue=20,56 turn=yellow rules=teams")
    assert chances["red"] == chances["yellow"] > 0.9
    won = odds("red=56 green=56 yellow=56 blue=20 turn=red rules=teams")
    assert list(won.values()) == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("playing_on", "race"),
    [
        ("red=3,9 green=7,8 yellow=20,1 turn=red", "red=3,9 green=7,8 yellow=20,1 turn=red"),
        ("red=3,9 green=56,56 yellow=20,1 turn=red", "red=3,9 yellow=20,1 turn=red"),
        (
            "red=56,56 green=3,9 yellow=7,8 blue=20,1 turn=blue",
            "red=3,9 green=7,8 yellow=20,1 turn=yellow",
        ),
    ],
)
def test_playing_on_is_a_race_between_the_colors_left(playing_on, race):
    position = Position.parse(f"{playing_on} rules=play-on")
    expected = list(odds(race).values())
    for seat in position.finished:
        expected.insert(seat, 0)
    assert list(win_chances(position).values()) == pytest.approx(expected, abs=1e-5)


def test_positions_of_different_games_can_be_rated_together():
    met = (position for position, _, _ in islice(random_rolls(seed=3, games=30), 0, None, 97))
    positions = [position for position in met if len(position.steps) == 4]
    alone = np.array([evaluate([position])[0] for position in positions])
    assert evaluate(positions) == pytest.approx(alone, abs=1e-5)


def test_when_play_on_is_over_only_the_color_that_is_left_could_finish_next():
    over = Position.parse("red=56 green=55 yellow=3 turn=green rules=play-on")
    over = play(over, 1, legal_moves(over, 1)[0])
    assert over.is_over and win_chances(over) == {"red": 0, "green": 0, "yellow": 1}
