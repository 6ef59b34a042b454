"""The review, retries, skill and puzzles."""

import re

import pytest

from ludo_access import Position, choose_move
from ludo_access.coach import advice, puzzles
from ludo_access.coach.review import review
from tests.support.program import BLUNDER, Piped, posix_only, said, stats
from tests.support.talk import Talk
from tests.support.terminal import Tty

LOST = (4, 6, 2)  # From BLUNDER: after red's choice, yellow goes home.


def blundered(*before_choosing, **game):
    talk = Talk(BLUNDER, dice=LOST, **game)
    talk.ending = talk("roll", *before_choosing, "2")
    assert talk.game.is_over
    return talk


def best_piece(talk):
    return str(choose_move(*talk.game.pending, "expert").piece)


def play_out(talk):
    while not talk.game.is_over:
        told = talk(best_piece(talk) if talk.game.pending else "roll")
    return told


def test_the_review_gives_a_verdict_a_habit_and_the_situation():
    verdict, mistake, *_ = blundered()("review").splitlines()
    assert verdict.startswith("Mostly play: the choices cost you more than the dice. ")
    assert "habit was passing up the best capture: once, " in verdict
    assert mistake.startswith("Mistake 1, early in the game: with a 4, piece 2 moved on from 30. ")


def test_the_final_move_is_no_turning_point():
    (talk := Talk("red=55 yellow=55 turn=red", dice=(2, 1)))("roll")
    assert talk.game.is_over
    assert review(talk.game, 0).turning_point.play == talk.game.plays[0]


def test_retry_goes_back_as_practice_and_judges_the_new_choice():
    talk = blundered()
    assert "A review finds them" in talk("retry 1")
    counted = stats()
    assert talk("review", "retry 1").startswith("Back at mistake 1, as practice.\nYou roll 4.")
    assert talk("2").startswith("Not the best. Piece 1 is better: it captures")
    assert talk("retry one", "1").startswith("Right, piece 1 is best: it captures")
    assert talk.game.practice and stats() == counted


def test_skill_is_told_only_when_asked_and_kept_for_each_person():
    assert stats()["skill"] is None
    talk = blundered(names=["Ann"])
    assert "Skill" not in talk.ending
    told = talk("stats Ann").splitlines()[-1]
    lost = int(re.fullmatch(r"Skill of Ann: not yet .*, (\d+) points lost in 1 choice\.", told)[1])
    expected = {"choices": 1, "points_lost_per_100": pytest.approx(100 * lost, abs=51)}
    assert stats()["skill"] == stats()["skill_by_person"]["Ann"] == expected
    assert f"Skill of Bo: not yet as good as easy, {lost} " in talk("rename Ann", "Bo", "stats")
    assert talk("stats reset", "yes") and stats()["skill"] is None


def test_the_trend_is_over_the_last_ten_games():
    for _ in range(3):
        blundered()
    for count in range(1, 11):
        play_out(talk := Talk(BLUNDER, dice=(4, 1, 1, 1)))
        assert count < 3 or ("Improving" in talk("stats")) == (count < 10)
    assert stats()["skill"]["points_lost_per_100"] > 0


@pytest.mark.parametrize("help_", [["hint"], ["set tutor on", "2"]])
def test_a_choice_made_with_help_is_left_out_even_after_a_restart(help_):
    Talk(BLUNDER, dice=LOST)("roll", *help_, "set tutor off")
    assert "Yellow wins" in said(typed=["2"]) and stats()["skill"] is None


@posix_only
def test_on_a_terminal_the_story_comes_between_the_result_and_the_prompt():
    Talk(BLUNDER, dice=LOST)("roll")
    with Tty() as tty:
        tty.send("2")
        tty.until(r"(?s)Yellow wins.*\nYou needed .*\nGame over")


def test_a_puzzle_leaves_the_game_in_hand_as_it_was():
    talk = Talk(dice=(3,), quick=True)
    before = talk("roll"), talk("last"), talk("games")
    assert talk("puzzle").startswith("A puzzle.")
    told = talk(best_piece(talk))
    assert told.startswith("Right, ") and told.endswith(f"the roll that was waiting.\n{before[0]}")
    talk("puzzle", "puzzle", "cancel")
    assert (talk("moves"), talk("last"), talk("games")) == before
    assert talk("puzzle", "quit") == "Game saved. Goodbye."


def test_a_game_still_waits_behind_a_puzzle_asked_for_in_the_tutorial():
    talk = Talk()
    game = talk.game
    talk("tutorial", "puzzle", "cancel", "tutorial")
    assert talk("cancel") == "Back to your game." and talk.game is game
    assert talk("tutorial", "puzzle", "quit") == "Game saved. Goodbye."


@pytest.mark.parametrize("aside", ["puzzle", "tutorial"])
def test_going_back_to_a_finished_game_tells_its_result(aside):
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,))
    result = talk("roll", "turn")
    assert talk.game.is_over and talk(aside, "cancel") == result


def test_a_mistake_returns_until_it_is_solved_twice_without_help():
    talk, own = blundered(), []
    for count in range(16):
        own += [count] * ("one of your games" in talk("puzzle"))
        if count == 0:
            talk("2")
        else:
            talk(*["hint"] * (count == 3), best_piece(talk))
    assert own == [0, 3, 6, 9]


def test_puzzles_get_harder_with_success_and_easier_after_a_miss():
    talk, leads = Talk(), []
    for _ in range(5):
        talk("puzzle")
        (_, best), (_, second), *_ = advice.ranked(*talk.game.pending)
        leads.append(best - second)
        talk(best_piece(talk))
    assert leads[0] > leads[1] > leads[4] >= puzzles.CLEAR_LEAD
    talk("puzzle")
    talk(str(advice.ranked(*talk.game.pending)[-1][0].piece))
    assert talk.settings.puzzle_difficulty == puzzles.HARDEST - 1


def test_ludo_puzzle_goes_on_and_stores_no_game():
    with Piped("puzzle") as game:
        position, roll = puzzles.from_self_play(1, 0)
        assert Position.parse(game.ask("position").splitlines()[0]) == position
        told = game.ask(str(choose_move(position, roll, "expert").piece))
        assert told.startswith("Right, ") and "\nA puzzle." in told
        assert "No games are saved." in game.ask("games")


def test_partners_hear_their_turning_point_once():
    start = Position.parse("red=30 green=30 yellow=30 blue=30 turn=red rules=teams")
    talk = Talk(start, humans=4)
    while not talk.game.is_over:
        talk("roll")
    assert talk("review").count("The turning point") == 2


def test_each_person_is_set_their_own_mistakes():
    blundered(names=["Ann"])
    assert "one of your games" not in Talk(names=["Ben"])("puzzle")
    assert "one of your games" in Talk(names=["Ann"])("puzzle")
