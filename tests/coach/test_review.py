"""What a review finds, and how it is told."""

import re

import pytest

from ludo_access import Position
from ludo_access.coach import habits, skill
from ludo_access.coach.puzzles import from_mistakes
from ludo_access.coach.review import Verdict, review, verdict
from ludo_access.coach.skill import choices
from ludo_access.engine.rules import Rules
from ludo_access.narration.announcement import as_text
from ludo_access.narration.coaching.review import closing, opening
from tests.dialog.commands.test_practicing import blundered
from tests.support import wording
from tests.support.games import finished_game
from tests.support.skill import TABLES, played_as

QUICK = TABLES["two, quick"]


def told(game, part=opening):
    return as_text(part(game, {seat: review(game, seat) for seat in game.local_seats}))


@pytest.mark.parametrize(
    ("luck", "cost", "from_others", "expected"),
    [
        (-0.1, 0.01, -0.4, Verdict.HURT_BY_OTHERS),
        (-0.3, 0.1, -0.25, Verdict.BAD_LUCK),
        (-0.3, 0.2, 0, Verdict.BAD_LUCK_AND_PLAY),
        (-0.2, 0.5, 0.4, Verdict.BAD_PLAY),
        (0.1, 0.1, 0.5, Verdict.BETTER_PLAY),
        (0.9, 0.6, 0.2, Verdict.GOOD_LUCK),
        (0.01, 0.02, 0, Verdict.UNDECIDED),
    ],
)
def test_a_player_is_blamed_only_for_their_own_choices(luck, cost, from_others, expected):
    assert verdict(luck, cost, from_others) == expected


def test_a_good_game_is_praised_and_its_small_slips_are_passed_over():
    reviews = [review(played_as("fox", QUICK, seed), 0) for seed in range(12)]
    good = [each for each in reviews if each.is_well_played]
    assert any(each.cost > 0.02 and not each.mistakes for each in good)
    assert not any(each.habit or "PLAY" in each.verdict.name for each in good)
    assert wording.WELL_PLAYED.is_in(told(played_as("owl", QUICK, 0)))


def test_the_praise_counts_good_choices_and_gives_the_total_only_if_they_are_most():
    games = [played_as(rival, QUICK, seed) for rival in ("puppy", "hare") for seed in range(6)]
    with_total = set()
    for game in games:
        losses = [each.skill.lost for each in skill.choices(game, 0)]
        good = sum(lost < 0.01 for lost in losses)
        numbers = [int(each) for each in re.findall(r"\d+", told(game).split(".")[0])]
        if 0 < good < len(losses):
            assert numbers == ([good, len(losses)] if good > len(losses) / 2 else [good])
            with_total.add(len(numbers) == 2)
    assert with_total == {True, False}


def test_once_is_no_habit_and_no_mistake_is_tiny_or_told_twice():
    reviews = [review(played_as("puppy", QUICK, seed), 0) for seed in range(12)]
    assert any(each.habit for each in reviews)
    once = review(blundered().game, 0)
    assert once.mistakes and not once.habit
    for each in reviews:
        kinds = [habits.habit_of(*m.play[:2], m.better, m.play.move) for m in each.mistakes]
        assert all(kinds.count(kind) == 1 for kind in kinds if kind)
        assert all(mistake.skill.lost >= 0.02 for mistake in each.mistakes)


def test_a_reason_may_belong_to_no_habit(monkeypatch):
    monkeypatch.setattr(habits, "_BY_REASON", {})
    assert review(played_as("puppy", QUICK, 0), 0).mistakes


def test_a_turning_point_is_a_capture_that_did_much_toward_the_result_and_is_told_once():
    found = 0
    for seed in range(12):
        game = finished_game(seed, Position.opening(2, 2, Rules(running_start=True)), humans=2)
        swing = review(game, 0).turning_point
        assert wording.TURNING_POINT.count_in(told(game, closing)) == (swing is not None)
        if swing:
            found += 1
            assert swing.play.move.captures and abs(swing.gain) >= 0.15
            assert (swing.gain > 0) == (0 in game.winners)
    assert 2 <= found < 12


def test_a_choice_that_cannot_be_explained_is_no_mistake_and_no_puzzle(monkeypatch):
    game = finished_game(3, Position.opening(2, 3, Rules(running_start=True)))
    assert review(game, 0).mistakes and from_mistakes(choices(game, 0))
    for module in "review", "puzzles":
        monkeypatch.setattr(f"ludo_access.coach.{module}.reason_for", lambda *_: None)
    assert not review(game, 0).mistakes and not from_mistakes(choices(game, 0))
