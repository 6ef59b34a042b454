"""At a friend's table, leaving asks first, and nobody loses their seat."""

import re
from contextlib import ExitStack

import pytest

from ludo_access.dialog.inputs import MovePiece, Press
from ludo_access.dialog.reply import Awaits
from ludo_access.game.game import FRIENDS
from ludo_access.narration.announcement import Cue
from ludo_access.settings.values import Settings
from ludo_access.storage import games
from tests.support import wording
from tests.support.program import eventually, quick_first
from tests.support.talk import Talk

CODE = r"\d{3} \d{3} \d{3}"
LEAVE = wording.LEAVE_THE_TABLE.text
STAND_IN = "The computer plays for"


def typing(*lines):
    return lambda talk: [talk(line) for line in lines][-1]


def picking(*labels):
    return lambda talk: talk.pick(*labels)


WAYS_TO_LEAVE = {
    "the menu": picking("More", "At this table", "Leave the table"),
    "new quick": typing("new quick"),
    "a table to remember": typing("new 3 1 expert pieces 1"),
    "a table by its questions": typing("new", "3", "1"),
    "a label": typing("Short game"),
    "daily": typing("daily"),
    "ladder": typing("ladder"),
    "resume": typing("resume 1"),
    "invite": typing("invite"),
}


def until(condition, *talks):
    """Let each copy take its news, until the condition holds."""
    assert eventually(lambda: [talk(Press.WAKE) for talk in talks] and condition())


@pytest.fixture
def meet(relay, monkeypatch, tmp_path):
    """Seats Ann, who invites, and Ben. Each has an unfinished game of their own, number 1."""

    def copy_of(name):
        monkeypatch.setenv("LUDO_ACCESS_HOME", str(tmp_path / name))
        talk = Talk(names=[name], has_keys=True)
        stack.callback(talk.open_games.close_meeting)
        talk("roll")
        return talk

    def meet():
        ann, ben = copy_of("Ann"), copy_of("Ben")
        ann("invite quick")
        ben("join " + eventually(lambda: re.search(CODE, ann(Press.WAKE)))[0])
        until(lambda: ann.game.mode == ben.game.mode == FRIENDS, ann, ben)
        return ann, ben

    with ExitStack() as stack:
        yield meet


def take_a_turn(*talks):
    """Whoever is next rolls and moves, and the play reaches every copy."""
    (player,) = [talk for talk in talks if talk.reply.awaits == Awaits.ROLL]
    played = len(player.game.plays)
    player("roll")
    if player.game.pending:
        player(MovePiece(player.game.pending_moves[0].piece))
    assert len(player.game.plays) > played
    until(lambda: all(talk.game.plays == player.game.plays for talk in talks), *talks)


def what_is_kept(talk):
    database = talk.open_games.services.database
    stored = Settings(database)
    tables = talk.settings.table, stored.table, stored.level
    return talk.open_games.meeting, talk.game, tables, games.latest(database).uid


def test_every_way_to_leave_asks_and_no_keeps_the_friend_and_the_table(meet):
    ann, ben = meet()
    take_a_turn(ann, ben)  # Now it is under way, which by itself makes the menu ask.
    for talk in ann, ben:
        before = what_is_kept(talk)
        for name, leave in WAYS_TO_LEAVE.items():
            assert leave(talk).startswith(LEAVE), name
            talk("no")
            assert what_is_kept(talk) == before and not talk.reply.can_dismiss, name
    take_a_turn(ann, ben)


@pytest.mark.parametrize("way", quick_first(list(WAYS_TO_LEAVE)[1:], 2))
def test_one_yes_leaves_the_table(meet, way):
    ann, ben = meet()
    take_a_turn(ann, ben)
    meeting, game = ann.open_games.meeting, ann.game
    assert WAYS_TO_LEAVE[way](ann).startswith(LEAVE)
    ann("yes")
    assert not ann.reply.can_dismiss
    assert ann.game is not game and ann.open_games.meeting is not meeting
    until(lambda: ben.open_games.sitting.absent_seats, ben)


def offers_of_a_stand_in(talk):
    """The items of the top list and of More that would let a computer take a seat."""
    labels = list(talk.menu)
    talk.pick("More")
    labels += talk.menu
    if "More" in talk.menu:
        talk.pick("More")
        labels += talk.menu
    talk(Press.CLOSE_MENU)
    return [each for each in labels if each.startswith((STAND_IN, "Someone has to leave"))]


def is_refused(talk, name):
    seats = talk.game.seats
    talk(f"away {name}")
    return talk.game.seats == seats and Cue.ERROR in talk.cues


def test_a_stand_in_is_offered_only_for_a_friend_who_has_left(meet):
    ann, ben = meet()
    for talk in ann, ben:
        assert offers_of_a_stand_in(talk) == []
    assert is_refused(ben, "Ann")

    ben.open_games.close_meeting()
    until(lambda: ann.open_games.sitting.absent_seats, ann)
    assert offers_of_a_stand_in(ben) == [] and is_refused(ben, "Ann")
    assert offers_of_a_stand_in(ann) == [f"{STAND_IN} Ben"] and is_refused(ann, "Ann")
    ann.pick(f"{STAND_IN} Ben", "Yes")
    assert ann.game.seats[1].is_away and offers_of_a_stand_in(ann) == []


def test_a_guest_cannot_replace_a_host_who_has_left(meet):
    ann, ben = meet()
    ann.open_games.close_meeting()
    until(lambda: ben.open_games.sitting.absent_seats, ben)
    assert offers_of_a_stand_in(ben) == [] and is_refused(ben, "Ann")


def test_a_stand_in_is_not_offered_for_the_last_person_here():
    talk = Talk(humans=2, names=["Ann", "Ben"], has_keys=True)
    assert offers_of_a_stand_in(talk) == ["Someone has to leave"]
    talk("away Ben")
    assert offers_of_a_stand_in(talk) == [] and is_refused(talk, "Ann")


def test_a_stand_in_is_not_offered_once_the_game_is_over():
    talk = Talk("red=55 yellow=3 turn=red", dice=(1,), humans=2, has_keys=True)
    talk("roll")
    assert talk.game.is_over and offers_of_a_stand_in(talk) == []
