"""Waiting for a friend costs nothing, and no one person holds up the rest."""

import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.narration.announcement import Cue
from ludo_access.narration.questions.status import spoken_date
from tests.friends.copies import introduce
from tests.friends.test_agreeing import assert_agree, play_until_about_to_win
from tests.support import wording
from tests.support.program import eventually, said
from tests.support.relay import address, free_port

DOWN_AND_ENTER = Press.NEXT_ITEM, Press.CHOOSE


def look_for_friends(copy):
    copy("set look-for-friends on")
    assert eventually(lambda: copy(Press.WAKE) or copy.meeting)


@pytest.mark.parametrize("pastime", ["Play my own game meanwhile", "new quick", "ladder", "puzzle"])
def test_a_friend_who_comes_is_told_and_two_keys_go_to_him(wire, pair, pastime):
    ann, ben = (copy.launch() for copy in pair)
    ann("invite Ben", pastime, Press.ROLL, Press.WAKE)
    own, rolls = ann.game, ann.game.rolls
    ben("invite Ann")
    assert wording.IS_NOT_AT_TABLE.is_in(ben.news())
    assert wording.IS_WAITING_FOR_YOU(who="Ben").is_in(ann.heard) and ann.game is own
    assert ben.talk.session.is_waiting
    ann(*DOWN_AND_ENTER)
    wire.settle()
    assert ann.game.dice == ben.game.dice and ann.is_to_act
    if pastime != "puzzle":
        ann.pick("More", "At this table", "Leave the table", "Yes")
        assert ann.game.rolls == rolls != []


def test_an_invitation_outlasts_a_game_of_ones_own(wire):
    ann, ben = wire.copy("Ann"), wire.copy("Ben")
    (code,) = wire.invite(ann, 1)
    ann("new quick")
    ben(f"join {code}")
    assert wording.IS_WAITING_FOR_YOU(who="Ben").is_in(ann.news())
    assert not ben.talk.open_games.sitting
    ann(*DOWN_AND_ENTER)
    wire.play()
    assert ann.people == ben.people == {"Ann": 1, "Ben": 1}


def test_two_who_look_for_friends_find_each_other_and_both_must_choose(wire, pair):
    ann, ben = (copy.launch() for copy in pair)
    look_for_friends(ann)
    assert wording.WHAT_SERVERS_SEE.is_in(ann.heard)
    look_for_friends(ben)
    wire.connect()
    while wire.ready and not ben.talk.cues:
        wire.ready[0].deliver()
    assert ben.talk.cues == [Cue.CHAT] and wording.IS_HERE(who="Ben").is_in(ann.news())
    ann(*DOWN_AND_ENTER)
    assert wording.IS_WAITING_FOR_YOU(who="Ann").is_in(ben.news())
    assert not ann.talk.open_games.sitting
    ben(*DOWN_AND_ENTER)
    wire.settle()
    assert ann.game.dice == ben.game.dice


def test_looking_goes_on_after_a_wait_is_given_up(wire, pair):
    ann, ben = (copy.launch() for copy in pair)
    look_for_friends(ann)
    ann("invite Ben", "cancel")
    assert eventually(lambda: ann(Press.WAKE) or ann.meeting)
    ben("invite Ann")
    assert wording.IS_WAITING_FOR_YOU(who="Ben").is_in(ann.news())


def test_the_menu_of_the_wait_closes_when_the_game_begins(wire, pair):
    ann, ben = (copy.launch() for copy in pair)
    ann("invite Ben", Press.NEXT_ITEM, Press.NEXT_ITEM)
    ben("invite Ann")
    wire.settle()
    assert ann.is_to_act and not ann.talk.reply.menu


def test_switching_it_off_stops_looking(wire, pair):
    ann = pair[0].launch()
    look_for_friends(ann)
    assert ann.ends
    ann("set look-for-friends off")
    assert not ann.ends


@pytest.mark.soak
def test_a_launch_connects_only_with_look_for_friends(copies):
    ann, ben = copies.new("ann"), copies.new("ben")
    introduce(ann, ben)
    ben.hears(wording.YOU_FACE_RIVALS.pattern)
    ann.kill()
    script = (
        "import sys, os\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9))\n"
        "from ludo_access.cli import main; main(['--new'])"
    )
    quiet = subprocess.Popen(
        [sys.executable, "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=ann.full_environment,
    )
    time.sleep(3)
    told = quiet.communicate()[0].decode()
    assert wording.UNFINISHED_WITH(who="Ben").is_in(told) and quiet.returncode == 0

    said(typed=["set look-for-friends on"], env=ann.environment)
    ben.start("invite", "Ann")
    ann.start("--new").hears(wording.IS_WAITING_FOR_YOU(who="Ben").pattern)

    ann.environment["LUDO_ACCESS_RELAY"] = address(free_port())
    ann.start("--new").hears(wording.STILL_TRYING.pattern)
    time.sleep(10)
    assert ann.text.count("127.0.0.1") == 1 and ann.process.poll() is None


def test_a_message_waits_for_a_friend_who_is_away_and_arrives_with_its_day(wire, pair, monkeypatch):
    ann, ben = pair
    ben.launch()
    ann.launch()
    yesterday = time.time_ns() - 86_400 * 10**9
    with monkeypatch.context() as then:
        then.setattr("time.time_ns", lambda: yesterday)
        ann.talk.open_games.resume(ann.talk.saver.load(2))
        assert wording.MESSAGE_WAITS.is_in(ann("say See you tomorrow"))
    for _ in range(2):
        ann.launch()("invite Ben")
        ben.launch()("invite Ann")
        wire.settle()
    day = spoken_date(date.today() - timedelta(days=1))
    assert wording.SAID_ON(who="Ann", date=day, words="See you tomorrow").count_in(ben.heard) == 1
    assert wording.MESSAGE_ARRIVED.count_in(ann.heard) == 1
    assert ben("chat").endswith("See you tomorrow")


def test_before_the_start_all_hear_who_is_missing_and_can_talk(wire):
    ann, ben, cy, dee = map(wire.copy, ("Ann", "Ben", "Cy", "Dee"))
    codes = wire.invite(ann, 3)
    assert wording.ONLY_HOST_STARTS.is_in(ann("start"))
    ben(f"join {codes[0]}")
    cy(f"join {codes[1]}")
    for copy in ann, ben, cy:
        assert wording.WAITING_FOR_MORE(count=1).is_in(copy.news())
    assert wording.CONNECTED(who="Ann and Cy").is_in(ben("who is here"))
    assert "Ann" not in ben("turn")
    ben("say shall we?")
    assert wording.SAYS(who="Ben", words="shall we?").is_in(cy.news())
    assert wording.ONLY_HOST_STARTS.is_in(ben("start"))
    ann(*DOWN_AND_ENTER)
    wire.play(lambda: len(ann.game.plays) > 12)
    assert ann.game.seats[3].is_away
    dee(f"join {codes[2]}")
    assert wording.IS_HERE(who="Dee").is_in(ben.news()) and not ann.game.seats[3].is_away
    wire.play()
    assert_agree(ann, ben, cy, dee)
    assert ann.people == ben.people == dee.people and "Dee" in ben.people


def test_a_silent_friend_can_be_called_and_stood_in_for_and_one_key_brings_him_back(
    wire, pair, monkeypatch
):
    ann, ben = pair
    wire.play(lambda: ben.is_to_act)
    ann.pick("Call Ben")
    wire.settle()
    assert wording.IS_CALLING(who="Ann").is_in(ben.heard)
    assert "The computer plays for Ben" not in ann.talk.menu
    ann(Press.CLOSE_MENU)
    monkeypatch.setattr("ludo_access.playing.meeting.sitting.PATIENCE_SECONDS", 0)
    ann.pick("The computer plays for Ben", "Yes")
    news = ben.news()
    assert wording.COMPUTER_PLAYS_FOR_YOU.count_in(news) == 1
    assert not wording.COMPUTER_PLAYS_FOR(who="Ben").is_in(news)
    wire.play(lambda: len(ann.game.plays) > 12)
    assert ben.talk.reply.awaits == Awaits.RETURN and not wording.PLAYED_WHILE_AWAY.is_in(ben.heard)
    ben(Press.ROLL)
    assert wording.SEAT_IS_YOURS_AGAIN.is_in(ben.news())
    assert wording.HAS_SEAT_AGAIN(who="Ben").is_in(ann.heard)
    wire.play(lambda: ben.is_to_act)
    assert ben.is_to_act


@pytest.mark.parametrize("seat", [0, 1], ids=["the host", "the guest"])
def test_anyone_can_step_away_but_not_everyone(wire, pair, seat):
    leaver, stayer = pair[seat], pair[1 - seat]
    leaver("away")
    assert wording.COMPUTER_PLAYS_FOR(who=leaver.name).is_in(stayer.news())
    assert wording.ONE_HUMAN_MUST_STAY.is_in(stayer("away"))
    wire.play(lambda: len(stayer.game.plays) > 30)
    assert any(play.level for play in stayer.game.plays) and not leaver.is_to_act
    leaver(*DOWN_AND_ENTER)
    wire.play(lambda: leaver.is_to_act)
    assert leaver.is_to_act
    wire.play()
    assert_agree(*pair)


@pytest.mark.parametrize("is_on_turn", [True, False])
@pytest.mark.parametrize("seat", [0, 1], ids=["the host", "the guest"])
def test_one_of_two_can_give_up(wire, pair, seat, is_on_turn):
    loser, winner = pair[seat], pair[1 - seat]
    wire.play(lambda: len(loser.game.plays) > 5 and loser.is_to_act == is_on_turn)
    loser("resign", "yes")
    assert f"{wording.GIVES_UP(who=loser.name).text} {wording.YOU_WIN.text}" in winner.news()
    _, given_up, ending = loser.heard.partition(wording.YOU_GIVE_UP.text)
    assert given_up and "steps" not in ending
    assert_agree(*pair)
    assert [place for *_, place, _ in loser.results] == [1 - seat, seat]
    wire.play_again(*pair)
    assert not loser.game.is_over


def test_a_winning_move_that_crosses_giving_up_makes_one_game(wire, pair):
    ann, ben = pair
    play_until_about_to_win(wire, ben, ann)
    played = ann.people["Ann"]
    ann("resign", "yes")
    ben.act()
    wire.settle()
    assert_agree(ann, ben)
    assert ann.people["Ann"] == played + 1


def test_saying_goodbye_offers_to_leave(wire, pair):
    ann, ben = pair
    assert wording.LEAVE_THE_TABLE.ends(ann.pick("Say goodbye"))
    ann("yes")
    farewell, left = (
        wording.SAYS(who="Ann", words=wording.I_HAVE_TO_GO.text),
        wording.HAS_LEFT(who="Ann"),
    )
    assert f"{farewell.text}\n{left.text}" in ben.news()


def test_quitting_asks_and_reconnecting_recites_nothing(wire, pair):
    ann, ben = pair
    ann("q")
    assert ann.talk.reply.awaits == Awaits.ANSWER
    ann("no")
    ben.ends[0].cut()
    assert wording.IS_BACK(who="Ann").ends(ben.news())


def test_the_menu_at_a_table_has_no_other_games(pair):
    assert not {"New game", "Tutorial"} & {*pair[0].talk.menu, *pair[1].talk.menu}
