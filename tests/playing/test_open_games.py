"""The games that are open, and what is saved of them."""

import pytest

from ludo_access import Position, choose_move
from ludo_access.game.table import Seat
from tests.support import wording
from tests.support.talk import Talk


def test_an_undo_is_saved():
    talk = Talk(dice=(3,))
    talk("roll", "2", "undo")
    stored = talk.saver.load(1).game
    assert (stored.plays, stored.pending_roll, stored.practice) == ([], 3, True)


def test_a_new_level_plays_the_next_move_and_is_saved():
    talk = Talk("red=1,56 yellow=1,2 turn=red", dice=(1, 1))
    assert talk("set level expert") == wording.LEVEL(level="expert").text
    assert talk.saver.load(1).game.level == "expert"
    talk("roll")
    before, roll, move, level = talk.game.plays[1]
    assert (level, move) == ("expert", choose_move(before, roll, "expert"))


@pytest.mark.parametrize("first", [["tutorial"], ["roll"]])
def test_a_level_that_cannot_apply_is_told_as_for_later(first):
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,))
    assert talk(*first, "set level expert") == wording.LEVEL_FOR_LATER(level="expert").text
    assert talk.game.level == "classic"
    talk("new 2 1")
    assert talk.game.level == "expert"


def test_hot_seat_questions_are_answered_for_whoever_is_on_turn():
    talk = Talk("red=1 yellow=9 turn=yellow", humans=2)
    assert talk("pieces") == talk("pieces yellow") != talk("pieces red")


def test_the_player_need_not_sit_first():
    talk = Talk("red=1 yellow=55 turn=red", dice=(1, 1), seats=(Seat("easy"), Seat()))
    assert wording.YOU_FACE_COMPUTERS(color="yellow").begins(talk.opening)
    assert wording.MOVES(who="red", rolls=1).is_in(talk.opening)
    assert wording.YOU_WIN.is_in(talk("roll")) and "1 win in 1 game" in talk("stats")


def test_past_play_is_retold_in_the_language_of_now():
    talk = Talk(dice=(3, 2))
    english = talk("roll", "2")
    assert "ゴール" in talk("set language ja", "last")
    assert talk("set language en", "last") == english


def test_a_name_that_ends_in_a_digit_can_be_asked_about():
    talk = Talk(humans=2, names=("Player1", "Player2"))
    assert talk("where Player2") == talk("pieces yellow")
    assert talk("where Player2 1") == talk("where yellow 1")


def test_a_quick_game_takes_a_level_and_its_pace_ends_with_it():
    talk = Talk()
    talk("new quick expert")
    assert (talk.game.level, talk.game.quick, talk.session.verbosity) == (
        "expert",
        True,
        "brief",
    )
    talk("new 2 1")
    assert (talk.game.level, talk.game.start) == ("classic", Position.opening(2))
    assert talk.session.verbosity == "normal"


def test_help_calls_no_square_safe_that_is_not():
    assert wording.STARS_ARE_SAFE.is_in(Talk()("help board"))
    assert not wording.STARS_ARE_SAFE.is_in(
        Talk("red=1 yellow=1 turn=red rules=no-safe-squares")("help board")
    )


def test_cancel_does_not_say_that_a_finished_game_goes_on():
    talk = Talk("red=55 yellow=1 turn=red", dice=(1,))
    assert talk("roll", "new", "cancel") == f"{wording.GAME_IS_OVER.text} {wording.YOU_WIN.text}"


@pytest.mark.parametrize("names", [(), ("Ann", "Ben")])
def test_the_voice_is_told_in_advance_how_each_roll_and_move_will_begin(language, names):
    talk = Talk(Position.opening(2, 2), humans=len(names) or 1, names=names)
    talk("set speech on")
    talk.audio.close()  # It has no device here, and would say so.
    talk("score")
    while not talk.game.is_over:
        likely, pending = talk.reply.audio_settings.likely_next, talk.game.pending
        talk(str(choose_move(*pending, "classic").piece) if pending else "roll")
        assert talk.reply.written[0][0].text in [each.text for each in likely]
        assert len(likely) <= 6


@pytest.mark.parametrize("line", ["hint", "move 1", "roll"])
def test_after_the_end_nobody_is_told_to_roll(line):
    talk = Talk("red=55 yellow=1 turn=red", dice=[1])
    assert talk("roll", line) == wording.NOTHING_LEFT_TO_PLAY.text


def test_a_game_that_could_not_be_saved_is_resumed_without_a_number(home):
    home.write_text("A file stands where the folder should be.")
    talk = Talk(dice=(3,))
    talk("roll", "new 2 1")
    told = talk.pick("Back to your earlier game")
    assert wording.BACK_TO_GAME.begins(told) and wording.YOU_FACE_COMPUTERS(color="red").is_in(told)
