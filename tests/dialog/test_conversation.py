"""What a front end can rely on, and what is stored rather than guessed."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.dialog.inputs import MovePiece, PickItem, Press
from ludo_access.game.table import Seat
from ludo_access.language import current_language
from ludo_access.storage import games
from ludo_access.storage.paths import data_file
from tests.dialog.commands.test_practicing import LOST, best_piece, blundered, play_out
from tests.support import wording
from tests.support.program import BLUNDER, posix_only, said, stats
from tests.support.talk import Talk, set_daily_date
from tests.support.terminal import F1, Tty

WON_AMONG_THREE = "red=55 green=1 yellow=1 turn=red"


def test_a_reply_cannot_be_changed_and_does_not_follow_the_game():
    talk = Talk(dice=(3,))
    talk("roll")
    reply = talk.reply
    with pytest.raises(AttributeError):
        reply.written = ()
    reply.written.clear()
    talk("2")
    assert reply.state.plays == () and reply.written and len(talk.reply.state.plays) == 2


def test_each_conversation_has_its_own_language():
    english, spanish = Talk(), Talk()
    spanish("set language es")
    assert wording.YOU_LEAD.begins(english("score")) and spanish.reply.language == "es"
    assert not wording.YOU_LEAD.is_in(spanish("score")) and current_language() == "en"


@pytest.mark.parametrize("then", [[], ["puzzle"], ["review", "puzzle", "cancel"]])
def test_a_rematch_after_playing_on_gains_no_rule_even_after_a_relaunch(then):
    Talk(WON_AMONG_THREE, dice=(1,), humans=3)("roll", "continue")
    assert "play-on" not in said(typed=[*then, "rematch", "position"]).splitlines()[-3]


def test_a_game_played_on_from_a_review_is_resumed_after_a_relaunch():
    (talk := blundered())("review", "retry", "1")
    talk.pick("Play on from here")
    assert BLUNDER in said(typed=["position"])


@pytest.mark.parametrize("aside", ["puzzle", "tutorial"])
def test_a_new_game_keeps_the_names_of_the_table_behind_a_puzzle_or_lesson(aside):
    (talk := Talk())("new Ann Ben", aside, "new 2 2")
    assert [seat.name for seat in talk.game.seats] == ["Ann", "Ben"]


@pytest.mark.parametrize("key", [Press.HELP, Press.SWITCH_SPEECH])
def test_a_key_is_never_taken_for_a_name(key):
    talk = Talk(names=["Ann"])
    assert talk("rename Ann", key) and talk.prompt == "Name:" and talk.game.seats[0].name == "Ann"
    assert talk("Bo") and talk.game.seats[0].name == "Bo"
    talk.audio.close()


@posix_only
def test_f1_at_a_name_gives_help():
    with Tty("--names", "Ann") as tty:
        tty.press("rename Ann\r")
        assert wording.HELP_AT_KEYBOARD.is_in(told := tty.press(F1)) and told.endswith("Name: ")


def test_a_menu_item_is_never_taken_for_a_command():
    talk = Talk(names=["Reset"])
    told = talk.pick("More", "Games and stats", "People", "One person", "Reset")
    assert told == "Reset: 0 wins in 0 games."


def test_a_retry_does_not_bring_a_removed_person_back():
    talk = blundered(names=["Ann"])
    talk("review", "remove Ann", "yes", "retry", "1")
    assert stats()["people"] == {} and talk.game.seats[0] == Seat()


def test_a_rematch_from_a_puzzle_has_the_new_name():
    talk = Talk(names=["Ann"])
    talk("puzzle", "rename Ann", "Bo", "rematch")
    assert list(stats()["people"]) == ["Bo"] and talk.game.seats[0].name == "Bo"


def test_a_result_in_a_second_window_goes_to_the_new_name():
    window = Talk("red=55 yellow=1 turn=red", dice=(1,), names=["Ann"])
    Talk()("rename Ann", "Bo")
    window("roll")
    assert stats()["people"] == {"Bo": {"played": 1, "won": 1}}


def test_a_table_remembered_in_a_second_window_does_not_bring_a_person_back():
    (window := Talk())("new Ann Ben")
    Talk()("remove Ann", "yes")
    window("set level easy")
    said("--new")
    assert list(stats()["people"]) == ["Ben"]


def test_skill_and_puzzles_are_stored_by_the_time_the_result_is_told():
    assert wording.WINS(who="yellow").is_in(Talk(BLUNDER, dice=LOST)("roll", "2"))
    assert stats()["skill"]["choices"] == 1 and wording.FROM_YOUR_GAMES.is_in(Talk()("puzzle"))


def test_a_retry_does_not_rehearse_the_dice_of_the_daily_game(monkeypatch):
    set_daily_date(monkeypatch, date(2027, 3, 1))
    (talk := Talk())("daily")
    while not (talk.open_games.review and talk.open_games.review.moments):
        moves = talk.game.pending_moves
        worse = [str(move.piece) for move in moves if str(move.piece) != best_piece(talk)]
        talk(worse[0] if moves else "roll", "review")
    daily = talk.game
    talk("retry")
    talk(best_piece(talk))
    talk.pick("Play on from here", "Yes")
    to_come = range(len(daily.plays) + 1, len(daily.plays) + 21)
    assert not daily.is_over and talk.game.mode == "retry"
    assert [*map(talk.game.dice.roll, to_come)] != [*map(daily.dice.roll, to_come)]


def test_the_first_try_is_offered_once_while_the_file_is_locked(monkeypatch):
    set_daily_date(monkeypatch, date(2027, 3, 1))
    talk = Talk()
    with closing(sqlite3.connect(data_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert wording.FIRST_TRY_COUNTS.is_in(talk("daily"))
        play_out(talk)
        assert not wording.FIRST_TRY_COUNTS.is_in(talk("daily")) and talk.game.practice


def test_stepping_through_saved_games_replays_none(monkeypatch):
    for _ in range(3):
        talk = Talk(Position.opening(2))
        talk("roll")
    monkeypatch.setattr(games, "load", None)
    talk.pick("More", "Games and stats", "Resume")
    assert talk(Press.NEXT_ITEM, Press.NEXT_ITEM) == "" and talk.prompt.startswith("Game 2, ")


def test_inputs_of_different_kinds_differ():
    assert MovePiece(2) != PickItem(2)
