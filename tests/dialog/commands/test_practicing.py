"""Skill and puzzles."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from ludo_access import Position, choose_move
from ludo_access.coach import advice, puzzles
from ludo_access.game.results import Stats, Tally, Total
from ludo_access.narration import records
from ludo_access.narration.announcement import as_text
from tests.storage.files import execute
from tests.support import wording
from tests.support.program import BLUNDER, Piped, posix_only, said, stats
from tests.support.talk import Talk, set_daily_date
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


def tells_skill(told):
    skills = wording.SKILL, wording.SKILL_OF, wording.SKILL_TOO_SOON, wording.SKILL_OF_TOO_SOON
    return any(each.is_in(told) for each in skills)


def family():
    talk = Talk(BLUNDER, dice=LOST, humans=2, names=["Ann", "Bo Li"])
    talk("roll", "2", "roll", "roll")
    assert talk.game.is_over
    return talk


def test_skill_is_told_only_when_asked_from_thirty_choices_on_and_kept_for_each_person():
    assert stats()["skill"] is None and wording.SKILL_TOO_SOON(count=30).is_in(Talk()("skill"))
    talk = blundered(names=["Ann"])
    assert not tells_skill(talk.ending + talk("review") + talk("stats"))
    assert wording.SKILL_OF_TOO_SOON(name="Ann", count=29).is_in(talk("stats Ann"))
    lost = advice.hint(Position.parse(BLUNDER), 4)[0].gap
    expected = {"choices": 1, "points_lost_per_100": pytest.approx(10_000 * lost, abs=0.1)}
    assert stats()["skill"] == stats()["skill_by_person"]["Ann"] == expected
    execute("UPDATE skills SET choices = 28")
    assert wording.SKILL_OF_TOO_SOON(count=1).is_in(blundered(names=["Ann"])("how good am I"))
    told = blundered(names=["Ann"])("rename Ann", "Bo", "stats")
    assert wording.SKILL_OF(name="Bo", rival="the puppy", rank=1, ranks=5).ends(told)
    assert talk("stats reset", "yes") and stats()["skill"] is None


@pytest.mark.soak
def test_skill_and_its_trend_are_over_the_last_ten_games():
    def improve(games):
        for _ in range(games):
            play_out(talk := Talk(BLUNDER, dice=(4, 1, 1, 1)))
        execute("UPDATE skills SET choices = 30")
        return talk("skill")

    for _ in range(3):
        blundered()
    assert wording.IMPROVING.ends(improve(3))
    assert improve(7) == wording.SKILL(rival="the owl", rank=5, ranks=5).text
    assert stats()["skill"]["points_lost_per_100"] > 0


def test_a_single_win_is_no_run():
    won = Stats([Total("standard", 2, "easy", 3, 2, 0, 0, None)], streak=1, best_streak=1)
    runs = wording.WINS_IN_A_ROW, wording.DAILY_STREAK
    assert not any(run.is_in(as_text(records.stats(won, [], {}, 1, Tally()))) for run in runs)
    won.best_streak = 2
    assert all(run.is_in(as_text(records.stats(won, [], {}, 2, Tally()))) for run in runs)


@pytest.mark.parametrize("help_", [["hint"], ["set tutor on", "2"]])
def test_a_choice_made_with_help_is_left_out_even_after_a_restart(help_):
    Talk(BLUNDER, dice=LOST)("roll", *help_, "set tutor off")
    assert wording.WINS(who="yellow").is_in(said(typed=["2"])) and stats()["skill"] is None


@posix_only
def test_on_a_terminal_the_story_comes_between_the_result_and_the_prompt():
    Talk(BLUNDER, dice=LOST)("roll")
    with Tty() as tty:
        tty.send("2")
        result, story = wording.WINS(who="yellow").pattern, wording.YOU_NEEDED_STEPS.pattern
        tty.until(rf"(?s){result}.*\n{story}.*\nGame over")


def test_a_puzzle_leaves_the_game_in_hand_as_it_was():
    talk = Talk(dice=(3,), quick=True)
    before = talk("roll"), talk("last"), talk("games")
    assert talk("puzzle") and talk.open_games.mode.policy.is_puzzle
    told = talk(best_piece(talk))
    assert wording.RIGHT_ANSWER.begins(told)
    assert wording.NEXT_PUZZLE.is_in(told)
    assert before[0] not in told
    assert wording.GAME_WAITS.ends(told)
    assert not wording.GAME_WAITS.is_in(talk(best_piece(talk)))
    assert talk("cancel").endswith(f"{wording.BACK_TO_ROLL.text}\n{before[0]}")
    talk("puzzle", "puzzle", "cancel")
    assert (talk("moves"), talk("last"), talk("games")) == before
    assert talk("puzzle", "quit") == wording.SAVED_GOODBYE.text


def test_a_game_still_waits_behind_a_puzzle_asked_for_in_the_tutorial():
    talk = Talk()
    game = talk.game
    talk("tutorial", "puzzle", "cancel", "tutorial")
    assert talk("cancel") == wording.BACK_TO_GAME.text and talk.game is game
    assert talk("tutorial", "puzzle", "quit") == wording.SAVED_GOODBYE.text


@pytest.mark.parametrize("aside", ["puzzle", "tutorial"])
def test_going_back_to_a_finished_game_tells_its_result(aside):
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,))
    result = talk("roll", "turn")
    assert talk.game.is_over and talk(aside, "cancel") == result


@pytest.mark.soak
def test_a_mistake_returns_on_later_days_until_it_is_solved_twice_without_help(monkeypatch):
    def sitting(day, *answer):
        set_daily_date(monkeypatch, date(2027, 3, day))
        talk = Talk()
        is_own = any(
            wording.FROM_YOUR_GAMES.is_in(talk("puzzle")) for _ in range(3)
        )  # Its theme may have to wait.
        told = talk(*answer) if is_own else ""
        if is_own:  # The sitting goes on past midnight.
            set_daily_date(monkeypatch, date(2027, 3, day + 1))
        assert not wording.FROM_YOUR_GAMES.is_in(told + "".join(talk("skip") for _ in range(3)))
        return is_own

    blundered()
    days = [(1, "2"), (1, "1"), (2, "hint", "1"), (3, "1"), (4, "skip"), (5, "1"), (6, "1")]
    assert [sitting(*day) for day in days] == [True, False, True, True, True, True, False]


def test_a_mistake_that_a_review_has_just_given_away_waits_for_another_day(monkeypatch):
    assert not wording.FROM_YOUR_GAMES.is_in(blundered()("review", "yes", "puzzle"))
    (talk := Talk()).settings.remember(puzzle_themes=[])
    assert not wording.FROM_YOUR_GAMES.is_in(talk("puzzle"))
    set_daily_date(monkeypatch, date.today() + timedelta(days=2))
    (talk := Talk()).settings.remember(puzzle_themes=[])
    assert wording.FROM_YOUR_GAMES.is_in(talk("puzzle"))


def test_no_theme_comes_twice_running_even_across_launches():
    blundered()
    for step in range(1, 6):  # The answer to each is to enter.
        position = f"red={step},yard yellow=yard,yard turn=red"
        execute(f"INSERT INTO puzzles VALUES (0, '{position}', 6, 0, 0)")
    talk, met = Talk(), []
    for count in range(12):
        talk = Talk() if count % 3 == 0 else talk
        talk("puzzle")
        met.append(talk.game.pending)
    assert len(set(met)) == 12
    assert all(one != other for one, other in pairwise(map(puzzles.theme, met)))


def test_a_family_hears_whose_mistake_a_puzzle_is():
    assert wording.FROM_GAMES_OF(name="Ann").is_in(family()("puzzle"))


@pytest.mark.parametrize("word", ["skip", "next", "skip this one", "I give up", "パス"])
def test_a_skipped_puzzle_is_not_counted(word):
    (talk := Talk())("puzzle")
    first = talk.game.pending
    assert wording.NEXT_PUZZLE.begins(talk(word)) and talk.game.pending != first
    assert wording.NEXT_PUZZLE.begins(talk.pick("Skip"))
    assert not wording.PUZZLES_SOLVED.is_in(talk("stats"))


@pytest.mark.parametrize("typed", ["don't skip", "can I pass?", "who is next"])
def test_a_question_skips_nothing(typed):
    (talk := Talk())("puzzle")
    first = talk.game
    assert not wording.NEXT_PUZZLE.is_in(talk(typed)) and talk.game is first


def test_stats_tell_how_many_puzzles_were_solved_without_help():
    (talk := Talk())("puzzle")
    talk(best_piece(talk))
    talk("hint", best_piece(talk))
    talk(str(advice.ranked(*talk.game.pending)[-1][0].piece))
    assert said("stats").splitlines()[-1] == wording.PUZZLES_SOLVED(solved=1, tried=3).text
    assert not wording.PUZZLES_SOLVED.is_in(talk("stats reset", "yes", "stats"))


def test_puzzles_get_harder_with_success_and_easier_after_a_miss():
    talk, leads = Talk(), []
    talk("puzzle")
    for _ in range(5):
        (_, best), (_, second), *_ = advice.ranked(*talk.game.pending)
        leads.append(best - second)
        talk(best_piece(talk))
    assert leads[0] > max(leads[1], leads[4]) and min(leads) >= puzzles.LEAST_GAP
    talk(str(advice.ranked(*talk.game.pending)[-1][0].piece))
    assert talk.settings.puzzle_difficulty == puzzles.HARDEST - 1


def test_ludo_puzzle_goes_on_and_stores_no_game():
    with Piped("puzzle") as game:
        position, roll = puzzles.generate(1, 0)
        assert Position.parse(game.ask("position").splitlines()[0]) == position
        told = game.ask(str(choose_move(position, roll, "expert").piece))
        assert wording.RIGHT_ANSWER.begins(told) and wording.NEXT_PUZZLE.is_in(told)
        assert wording.NO_GAMES.is_in(game.ask("games"))


def test_leaving_ludo_puzzle_leads_to_the_unfinished_game_or_a_new_one():
    assert wording.YOU_FACE_COMPUTERS(count=3).is_in(said("puzzle", typed=["cancel"]))
    assert wording.RESUMING(number=1).is_in(said("puzzle", typed=["stop"]))


def test_each_person_is_set_their_own_mistakes():
    blundered(names=["Ann"])
    assert not wording.FROM_YOUR_GAMES.is_in(Talk(names=["Ben"])("puzzle"))
    assert wording.FROM_YOUR_GAMES.is_in(Talk(names=["Ann"])("puzzle"))
