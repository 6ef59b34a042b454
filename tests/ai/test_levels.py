from itertools import islice
from random import Random

import pytest

from ludo_access import Position, choose_move, legal_moves, win_chances
from ludo_access.ai.simulation import simulate
from ludo_access.engine.rules import Rules
from tests.support.games import THE_NINE, finished_game, random_rolls
from tests.support.program import EXAMPLE


def share(levels, games, opening=None):
    *_, total = simulate(opening or Position.opening(len(levels)), levels, games, seed=5)
    return total.wins[0] / games


def test_every_level_makes_legal_moves_and_repeats_itself():
    for position, roll, _ in islice(random_rolls(seed=4, games=12), 0, None, 11):
        for level in ("easy", "classic", "expert", "random"):
            move = choose_move(position, roll, level, rng=Random(1))
            assert move in (legal_moves(position, roll) or [None])
            assert move == choose_move(position, roll, level=level, rng=Random(1))
    with pytest.raises(ValueError, match="grandmaster"):
        choose_move(position, 1, level="grandmaster")


@pytest.mark.parametrize("level", ["classic", "expert"])
def test_a_game_chooses_as_choose_move_does(level):
    chosen = [play for play in finished_game(1, level=level).plays if play.before.seat]
    assert all(play.move == choose_move(play.before, play.roll, level) for play in chosen)


@pytest.mark.soak
def test_easy_is_beatable_but_not_hopeless():
    assert 0.25 < share(["easy", "classic"], 1500) < 0.35


@pytest.mark.soak
def test_expert_beats_classic():
    assert share(["expert", "classic"], 300) > 0.65
    assert share(["expert", "classic", "classic", "classic"], 100) > 0.33


@pytest.mark.soak
def test_expert_beats_classic_under_all_house_rules_at_once():
    assert share(["expert", "classic"], 200, Position.opening(2, 4, Rules.named(THE_NINE))) > 0.6


@pytest.mark.soak
def test_expert_partners_beat_classic_partners():
    assert share(["expert", "classic"] * 2, 100, Position.opening(4, 4, Rules(teams=True))) > 0.7


def test_win_chances():
    assert win_chances(Position.parse("red=3 yellow=56 turn=yellow")) == {"red": 0, "yellow": 1}
    # Both need a 1, and red tries first. A 6 only means another try, so each turn has about 1 in 5.
    race = win_chances(Position.parse("red=55,56,56,56 yellow=55,56,56,56 turn=red"))
    assert race["red"] == pytest.approx(5 / 9, abs=0.02)
    assert 0.55 < win_chances(Position.parse(EXAMPLE))["red"] < 0.75
    for position, _, _ in islice(random_rolls(seed=6, games=10), 0, None, 29):
        chances = win_chances(position)
        assert tuple(chances) == position.colors
        assert sum(chances.values()) == pytest.approx(1 + position.rules.teams)
