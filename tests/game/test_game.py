import pytest

from ludo_access import Position, win_chances
from ludo_access.coach.review import review
from ludo_access.game.dice import Dice, chance_of_spread
from ludo_access.game.results import result_of
from ludo_access.game.table import at_level
from tests.support.games import finished_game
from tests.support.talk import Talk

DICE_OF_ONE = [5, 5, 2, 5, 2, 6, 6, 2, 3, 1, 6, 6]


def test_the_dice_formula_never_changes():
    assert [Dice(1).roll(number) for number in range(12)] == DICE_OF_ONE
    assert [Dice(1, (6, 6)).roll(number) for number in range(4)] == [6, 6, *DICE_OF_ONE[2:4]]


def test_the_dice_are_fair():
    rolls = [Dice(seed).roll(number) for seed in range(60) for number in range(500)]
    assert chance_of_spread([rolls.count(face) for face in range(1, 7)]) > 0.01


def test_the_fairness_test_matches_the_chi_square_table():
    assert chance_of_spread([10] * 6) == pytest.approx(1)
    # Chi-square is 10 here, and 20 below.
    assert chance_of_spread([30, 10, 20, 20, 20, 20]) == pytest.approx(0.07524, abs=1e-5)
    assert chance_of_spread([30, 10, 30, 10, 20, 20]) == pytest.approx(0.00125, abs=1e-5)


def test_every_level_rolls_the_same_dice():
    games = [
        finished_game(3, Position.opening(2), level=level)
        for level in ("easy", "classic", "expert")
    ]
    assert len({tuple(play.roll for play in game.plays[:100]) for game in games}) == 1


def test_a_result_counts_for_the_easiest_level_that_played():
    game = finished_game(3, Position.opening(2), level="easy")
    game.seats = at_level(game.seats, "expert")
    assert result_of(game).level == "easy"


def test_undo_gives_the_same_dice_and_makes_the_game_practice():
    talk = Talk(dice=(3,))
    first = talk("roll", "2"), talk("roll")
    while talk.game.plays:
        assert "This game is now practice." in talk("undo")
    assert (talk.game.pending_roll, talk.game.practice) == (3, True)
    assert (talk("2"), talk("roll")) == first


def test_a_review_accounts_for_the_whole_game():
    game = finished_game(2, Position.opening(2))
    found, outcome = review(game, 0), float(game.position.seat == 0)
    explained = win_chances(game.start)["red"] + found.luck - found.cost + found.from_others
    assert explained == pytest.approx(outcome, abs=0.06)
    assert found.mistakes[0].skill.lost == max(each.skill.lost for each in found.mistakes) > 0.01
    assert abs(found.turning_point.after - found.turning_point.before) > 0.05
