"""A review opens briefly, and then walks through its moments."""

import re
from random import Random

import pytest

from ludo_access import Position
from ludo_access.coach import advice
from ludo_access.coach.review import review
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.engine.rules import Rules
from tests.dialog.commands.test_practicing import best_piece, blundered, family
from tests.support import wording
from tests.support.program import BLUNDER, numbers_in, stats
from tests.support.talk import Talk

DOWN_AND_ENTER = Press.NEXT_ITEM, Press.CHOOSE
NAMES = ["Ann", "Ben", "Cy", "Di"]


def played(seed=3, players=2, humans=1, is_careful=False):
    """A short game, played to its end by people who guess, or else by experts."""
    start, rng = Position.opening(players, 3, Rules(running_start=True)), Random(seed)
    names = NAMES[:humans] if humans > 1 else ()
    talk = Talk(start, seed=seed, humans=humans, names=names, has_keys=True)
    while not talk.game.is_over:
        if not talk.game.pending:
            talk(Press.ROLL)
        else:
            talk(best_piece(talk) if is_careful else str(rng.choice(talk.game.pending_moves).piece))
    return talk


def mistakes(game, seat=0):
    return [each.play for each in sorted(review(game, seat).mistakes)]


@pytest.mark.parametrize(
    "table",
    [{}, {"is_careful": True}, {"seed": 1, "is_careful": True}, {"players": 4, "humans": 4}],
)
def test_the_opening_has_at_most_fifty_words(table):
    (talk := played(**table))("rematch")
    for language in "en", "es":
        talk.settings.for_this_run(language=language)
        assert 12 < len(talk("review").split()) <= 50


def test_down_and_enter_walk_through_every_moment_and_back(language):
    talk = played()
    game, counted = talk.game, stats()
    assert "3" in talk("review")
    for play in mistakes(game):
        talk(*DOWN_AND_ENTER)
        shown, asking = talk.reply.state, talk.prompt
        assert (shown.position, shown.roll) == (play.before, play.roll)
        assert "100" not in talk(*DOWN_AND_ENTER)
        assert talk.reply.state.position == play.before and talk.prompt != asking
    talk(*DOWN_AND_ENTER)
    assert talk.game is game and stats() == counted


def test_a_moment_sets_the_scene_as_a_puzzle_does_and_gives_nothing_away():
    talk = blundered()
    puzzle = talk("puzzle").splitlines()
    assert talk("review", "yes").splitlines()[1:] == puzzle[1:]


def test_the_answer_judges_the_new_choice_and_then_tells_the_old_one_and_the_better():
    talk = blundered()
    right, wrong = (talk("review", "retry", piece).split(". ", 1) for piece in "12")
    assert right[0] != wrong[0] and right[1] == wrong[1]
    old, better = wording.YOUR_OLD_MOVE(number=2), wording.WAS_BETTER(piece="piece 1")
    assert re.search(f"{old.pattern}.*{better.pattern}", right[1]) and "captures yellow" in right[1]


def test_a_second_wrong_move_hears_its_own_reason():
    talk = Talk("red=16,56,46,51 yellow=21,40,25,5 turn=red", dice=(4, 1))
    talk("roll", "3", "review", "retry")
    again, another = talk("3"), talk("4")
    assert 4 in numbers_in(another) and 4 not in numbers_in(again)


def test_chances_come_on_request_and_the_review_goes_on_after_them():
    talk = blundered()
    talk("review", "yes", "2")
    chances = [round(100 * chance) for _, chance in advice.ranked(*talk.game.pending)]
    told = talk.pick("Chances")
    assert {*chances, 100} <= {*numbers_in(told)}
    assert talk("next") and talk.game.is_over


def test_the_boards_buttons_lead_through_a_review(language):
    talk = played()
    first, second, _ = mistakes(talk.game)
    talk("set view board", "review")
    talk(talk.reply.state.answers[0])
    assert talk.reply.state.offers and talk.game.position == first.before
    talk(best_piece(talk))
    go_on, chances = talk.reply.state.answers
    assert not talk.reply.state.offers and "100" in talk(chances)
    talk(go_on)
    assert talk.game.position == second.before


def test_retry_goes_straight_to_a_moment_of_the_last_review():
    talk = played()
    second, third = mistakes(talk.game)[1:]
    assert talk("retry 2") and talk.game.is_over
    talk("new 2 1", "roll", "review 1", "retry 2")
    assert talk.game.position == second.before
    talk("skip")
    assert talk.game.position == third.before
    talk("retry 4", "review", "cancel")
    talk.pick("Retry", "Moment 2")
    assert talk.game.position == second.before


def test_playing_on_from_a_moment_is_practice_and_keeps_the_way_back():
    talk = Talk(BLUNDER, dice=(4, 1))
    talk("roll", "2", "review")
    for _ in range(3):
        talk("retry", "1")
        talk.pick("Play on from here", "Yes")
    talk("1")
    assert talk.game.practice and talk.game.plays[0].move.captures
    assert [numbers_in(line)[0] for line in talk("games").splitlines()] == [4, 1]
    assert wording.RESUMING(number=1).begins(talk.pick("Back to your earlier", "Yes"))


def test_a_moment_outlasts_an_undo_in_the_game_behind_it():
    talk = Talk(BLUNDER, dice=(4, 1))
    talk("roll", "2", "review", "undo", "retry", "1")
    talk.pick("Play on from here", "Yes")
    assert talk.game.pending == (Position.parse(BLUNDER), 4)


def test_before_the_first_move_it_looks_at_the_last_finished_game():
    talk = blundered()
    opening = talk("review")
    talk("rematch")  # The computer rolls first.
    assert talk.game.plays and talk("review").endswith(opening)
    other = Talk("red=1 yellow=1 turn=red")
    assert not other("roll", "review").endswith(opening)


@pytest.mark.parametrize(
    ("typed", "reviewed"),
    [
        (["review", "ann"], ["Ann"]),
        (["review", "Bo Li"], ["Bo Li"]),
        (["review", "nobody", "yellow"], ["Bo Li"]),
        (["review", "everyone"], ["Ann", "Bo Li"]),
        (["review Ann"], ["Ann"]),
        (["review all"], ["Ann", "Bo Li"]),
        (["new 2 1", "review 1", "red"], ["Ann"]),
        (["new 2 1", "review game 1 Bo Li"], ["Bo Li"]),
    ],
)
def test_a_family_chooses_whose_game_to_review(typed, reviewed):
    talk = family()
    assert re.findall("Ann|Bo Li", talk(*typed)) == reviewed
    assert (talk.reply.awaits == Awaits.ANSWER) == ("Ann" in reviewed)


def test_a_family_reviews_with_two_keys_and_nobody_is_you():
    talk = family()
    told = talk.pick("Review")
    assert talk.menu == ("Ann", "Bo Li", "Cancel")
    told += talk.pick("Ann") + talk(*DOWN_AND_ENTER)
    assert talk.game.pending == (Position.parse(BLUNDER), 4)
    told += talk(*DOWN_AND_ENTER) + talk(*DOWN_AND_ENTER)
    assert talk.game.is_over and not re.search(r"(?i)\byour?\b", told)


@pytest.mark.parametrize("typed", ["review my game", "review me", "how did I play", "review red"])
def test_a_lone_player_is_not_asked_whose(typed):
    talk = blundered()
    talk(typed, "yes")
    assert talk.game.pending == (Position.parse(BLUNDER), 4)


@pytest.mark.parametrize("answer", [[], ["1"]])
def test_no_command_plays_a_moment_as_if_it_were_a_game(answer):
    talk = family()
    quiet = {"quit", "invite", "join", "voices", "sounds", "doctor"}
    for typed in "away Ann", *({each.name for each in COMMANDS.values()} - quiet):
        moment = talk("review 1 Ann", "retry", *answer) and talk.game
        talk(typed, Press.DISMISS)
        assert moment.pending == (Position.parse(BLUNDER), 4), typed


def test_why_after_an_answer_explains_the_better_move():
    (talk := blundered())("review", "retry", "2")
    assert talk("why") == talk("hint") and not talk.cues
