"""Whatever is lost, restored or renamed, the copies come to hold the same games and messages."""

import re
from random import Random

import pytest

from ludo_access.dialog.inputs import Press
from ludo_access.dialog.reply import Awaits
from ludo_access.engine.board import GOAL
from ludo_access.game.game import Game
from tests.support import wording
from tests.support.program import quick_first


def assert_agree(*copies):
    first, *others = copies
    for other in others:
        assert (other.tables, other.results) == (first.tables, first.results)
    assert all(peer.faults == 0 for copy in copies if copy.meeting for peer in copy.meeting.peers)


def is_about_to_win(copy):
    ahead = Game(**vars(copy.game) | {"plays": list(copy.game.plays)})
    if not copy.is_to_act or ahead.pending_roll:
        return False
    ahead.roll()
    return ahead.is_over


def play_until_about_to_win(wire, winner, *others):
    while wire.play(lambda: is_about_to_win(winner)) or winner.game.is_over:
        wire.play_again(winner, *others)


def test_a_friend_renamed_in_a_meeting_stays_one_person(wire, pair):
    ann, ben = pair
    ann("rename Ben to Benny")
    wire.play()
    wire.play_again(ann, ben)
    wire.play()
    assert ann.people == {"Ann": 2, "Benny": 2}
    ann.launch()("invite Benny")
    ben.launch()("join Ann")
    assert wording.IS_HERE(who="Benny").is_in(ann.news()) and not ann.game.is_over


def test_a_friend_removed_in_a_meeting_does_not_come_back(wire, pair):
    ann, ben = pair
    wire.play()
    ben("say hello")
    assert ann("remove Ben", "yes") and ann.meeting is None
    ben("rematch")
    assert wording.HAS_LEFT(who="Ann").is_in(ben.news())
    assert (ann.people, ann.tables) == ({"Ann": 1}, {})


def test_the_friends_of_a_removed_player_can_still_be_met(wire, pair):
    ann, ben = pair
    wire.play(lambda: len(ann.game.plays) > 5)
    ann.launch()("remove Ann", "yes", "invite Ben")
    wire.settle()
    assert ann.game.plays == ben.game.plays != []


def test_a_renamed_friend_is_never_called_by_the_old_name(wire):
    ann, unnamed = wire.copy("Ann"), wire.copy("")
    unnamed("join " + wire.invite(ann, 1)[0])
    unnamed.pick("No name")
    assert wording.IS_HERE(who="Friend").is_in(ann.news())
    ann("rename Friend to Grandma")
    unnamed.ends[0].cut()
    news = ann.news().partition(wording.RENAMED(old="Friend", new="Grandma").text)[2]
    assert wording.IS_BACK(who="Grandma").is_in(news) and "Friend" not in news


@pytest.mark.parametrize("rolls_missed", [3, 500])
def test_a_game_that_a_stand_in_finished_counts_alike(wire, pair, rolls_missed):
    ann, ben = pair
    wire.play(lambda: sum(sum(steps) for steps in ann.game.position.steps) > 215 - rolls_missed)
    ben.launch()
    wire.settle()
    ann("away Ben")
    wire.play()
    assert ann.game.is_over
    ben("invite Ann")
    assert wording.FINISHED_APART.is_in(ben.news())
    assert_agree(ann, ben)
    assert ann.people == ben.people == {"Ann": 1, "Ben": int(rolls_missed == 3)}
    assert wording.NOT_IN_RECORD.is_in(ann.heard) == (rolls_missed > 3)
    assert wording.WANTS_A_NEW_GAME(who="Ben").is_in(ann.news())


def test_a_winning_move_that_is_lost_with_the_link_counts_once(wire, pair):
    ann, ben = pair
    play_until_about_to_win(wire, ben, ann)
    ben.is_stalled = True
    ben.act()
    assert ben.game.winners == (1,)
    ben.ends[0].cut()
    wire.settle()
    ann("away Ben")
    ben.is_stalled = False
    wire.settle()
    assert_agree(ann, ben)
    assert ann.people == ben.people and len({seed for seed, *_ in ann.results}) == ann.people["Ben"]


def test_a_guest_does_not_end_a_game_on_a_choice_that_the_host_has_not_seen(wire, pair):
    ann, ben = pair

    def can_choose_the_goal_with_a_six():
        moves = ben.game.pending_moves
        return ben.is_to_act and ben.game.pending_roll == 6 and moves[-1].to == GOAL

    while wire.play(can_choose_the_goal_with_a_six) or ben.game.is_over:
        wire.play_again(ann, ben)
    ben.act()
    assert ben.game.position.seat == 1 and not ben.is_to_act
    wire.settle()
    assert ben.is_to_act


def test_a_move_that_a_stand_in_has_overruled_is_told(wire, pair):
    ann, ben = pair
    wire.play(lambda: ben.game.pending_roll)
    ben.is_stalled = True
    ben.act()
    ben.ends[0].cut()
    wire.settle()
    ann("away Ben")
    ben.is_stalled = False
    assert wording.MOVE_CAME_LATE.is_in(ben.news())
    assert ann.game.plays == ben.game.plays and not ann.game.seats[1].is_away
    wire.play()
    assert_agree(ann, ben)


def test_one_who_dropped_before_the_end_gets_it_after_the_others_played_on(wire, three):
    ann, ben, cy = three
    play_until_about_to_win(wire, ann, ben, cy)
    ben.launch()
    wire.play()
    wire.play_again(ann, cy)
    wire.play(lambda: len(ann.game.plays) > 9)
    ben("invite Ann")
    assert wording.FINISHED_APART.is_in(ben.news())
    wire.play()
    assert_agree(*three)
    assert ben.query("SELECT count(*) FROM games WHERE mode = 'friends' AND NOT is_over") == [(0,)]


def test_no_table_overwrites_another_and_nobody_loses_a_game_they_never_joined(wire, three):
    ann, ben, cy = three
    wire.play()
    for copy in three:
        copy.launch()
    wire.table(ann, cy)
    wire.play(lambda: len(ann.game.plays) > 9)
    unfinished = list(ann.game.plays)
    cy.launch()
    ann.launch()("invite Ben")
    ben("invite Ann")
    assert wording.COMPUTER_PLAYS_FOR(who="Cy").is_in(ann.news())
    wire.play()
    ann.launch()("invite Cy")
    ben.launch()
    cy("invite Ann")
    wire.settle()
    assert ann.game.plays == cy.game.plays == unfinished
    assert ann.people == cy.people == {"Ann": 2, "Ben": 2, "Cy": 1}
    assert cy.query("SELECT count(*) FROM results WHERE is_main") == [(1,)]


def test_an_unfinished_game_outlasts_a_new_code(wire, pair):
    ann, ben = pair
    wire.play(lambda: len(ann.game.plays) > 9)
    unfinished = list(ann.game.plays)
    wire.table(ben.launch(), ann.launch())
    wire.play()
    ann.launch()("invite Ben")
    ben.launch()("invite Ann")
    wire.settle()
    assert ann.game.plays == ben.game.plays == unfinished
    assert ann.people == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize("loser", [0, 1], ids=["the host", "the guest"])
def test_a_restored_backup_gets_everything_back_and_no_dice_are_played_twice(wire, pair, loser):
    ann, ben = pair
    pair[loser].back_up()
    for _ in range(2):
        wire.play()
        wire.play_again(ann, ben)
    ann("say one")
    ben("say two")
    wire.play(lambda: len(ann.game.plays) > 20)
    kept = pair[1 - loser].tables
    pair[loser].restore().heard = ""
    pair[loser]("invite " + pair[1 - loser].name)
    news = pair[loser].news()
    assert wording.GAMES_CAME_BACK(games=2).is_in(news) and not wording.SAYS.is_in(news)
    assert ann.tables == ben.tables == kept
    wire.play()
    assert_agree(ann, ben)
    assert ann.people == ben.people == {"Ann": 3, "Ben": 3}
    assert len({seed for seed, *_ in ann.results}) == 3


def test_a_damaged_game_in_play_comes_back(wire, pair):
    ann, ben = pair
    wire.play(lambda: len(ann.game.plays) > 9)
    ann.launch().database.change(lambda db: db.execute("UPDATE games SET record = '77 77'"))
    ann("invite Ben")
    wire.settle()
    assert ann.game.plays == ben.game.plays != []


@pytest.mark.parametrize("loser", [0, 1], ids=["the host", "the guest"])
def test_a_damaged_finished_game_comes_back_and_is_not_counted_again(wire, pair, loser):
    ann, ben = pair
    wire.play()
    counted = ann.results
    pair[loser].launch().database.change(lambda db: db.execute("UPDATE games SET record = '77'"))
    pair[loser]("invite " + pair[1 - loser].name)
    wire.settle()
    assert ann.results == ben.results == counted


def test_two_who_have_both_lost_their_table_get_a_new_one(wire, pair):
    for copy in pair:
        copy.launch().database.change(lambda db: db.execute("DELETE FROM shared_tables"))
    for copy, other in pair, pair[::-1]:
        copy(f"invite {other.name}")
    wire.play(lambda: len(copy.game.plays) > 5)
    assert pair[0].game.plays == pair[1].game.plays != []


def test_messages_in_a_stalled_link_arrive_once(wire, pair):
    ann, ben = pair
    ben.is_stalled = True
    ann("say from Ann")
    ben("say from Ben")
    ben.ends[0].cut()
    ben.is_stalled = False
    wire.settle()
    ben.ends[0].cut()
    for copy, other in pair, pair[::-1]:
        news = copy.news()
        assert wording.SAYS(who=other.name, words=f"from {other.name}").count_in(news) == 1
        assert wording.MESSAGE_ARRIVED.count_in(news) == 1


def test_someone_met_at_a_friends_table_is_the_same_person_later(wire, three):
    _ann, ben, cy = three
    wire.play()
    wire.table(ben.launch(), cy.launch())
    wire.play()
    assert ben.people == cy.people == {"Ann": 1, "Ben": 2, "Cy": 2}


def test_namesakes_stay_apart(wire):
    ann, ben, other = wire.copy("Ann"), wire.copy("Ben"), wire.copy("Cy")
    other("rename Cy to Ben")
    wire.table(ann, ben, other)
    assert ann.people == ben.people == other.people == {"Ann": 0, "Ben": 0, "Ben 2": 0}


def test_a_new_game_begins_once_the_one_who_did_not_want_it_has_gone(wire, three):
    ann, ben, cy = three
    wire.play()
    wire.play_again(ann, ben)
    assert ann.game.is_over
    cy.launch()
    wire.settle()
    assert not ann.game.is_over and ann.game.dice == ben.game.dice


def test_a_wish_for_a_new_game_can_be_taken_back(wire, pair):
    ann, ben = pair
    dice = ann.game.dice
    ben("rematch", "cancel")
    wish, taken_back = wording.WANTS_A_NEW_GAME.pattern, wording.WANTS_NO_NEW_GAME.pattern
    assert re.search(f"{wish}(?s:.*){taken_back}", ann.news())
    ann("rematch")
    wire.settle()
    assert ann.game.dice == dice


def test_playing_on_asks_before_it_leaves_and_says_who_the_computer_plays_for(wire, three):
    ann, ben, _cy = three
    wire.play()
    assert wording.LEAVE_THE_TABLE.is_in(ann("continue"))
    assert wording.COMPUTER_PLAYS_FOR(who="Ben").is_in(ann("yes"))
    assert wording.HAS_LEFT(who="Ann").is_in(ben.news())


def test_a_question_for_a_code_ends_when_the_other_joins_first(wire):
    ann, ben = wire.copy("Ann"), wire.copy("Ben")
    wire.invite(ann, 1)
    (code,) = wire.invite(ben, 1)
    ben("join", "123")
    ann(f"join {code}")
    assert wording.CANCELLED.is_in(ben.news()) and ben.talk.prompt == "Roll:"


def test_a_second_window_gives_way(wire, pair):
    ann, ben = pair
    ben.launch()
    ann.launch()("invite Ben")
    second = wire.copy("Ann")
    second("invite Ben")
    second.meeting.peers.since += 1
    assert wording.OTHER_WINDOW_WAITS(who="Ben").is_in(second.news())
    ben("invite Ann")
    assert wording.IS_HERE(who="Ben").is_in(ann.news()) and "code" not in ann.heard


MISHAPS = {
    "act": 60,
    "deliver": 120,
    "connect": 12,
    "say": 2,
    "wish": 12,
    "stand in": 2,
    "cut": 1.5,
}
MISHAPS |= {"kill": 0.7, "back up": 0.5, "restore": 0.3, "rename": 0.3, "step away": 0.5}


@pytest.mark.parametrize("seed", quick_first(range(18), 3))
def test_copies_agree_after_any_mishaps(wire, seed):
    random = Random(seed)
    copies = [wire.copy(name) for name in ("Ann", "Ben", "Cy", "Dee")[: 2 + seed % 3]]
    host = copies[0]
    wire.table(*copies, pieces=1 + seed % 2, computers=["easy"][: seed % 6 == 0])
    for copy in copies:
        copy.back_up()
    finished, said = {copy: set() for copy in copies}, []

    def come_back(copy):
        copy.pick("New game", "Play with")

    def held(copy):
        return {game for table in copy.tables.values() for game in table.finished}

    for step in range(2000):
        copy, (mishap,) = random.choice(copies), random.choices(list(MISHAPS), MISHAPS.values())
        players = [c for c in copies if c.is_to_act or c.talk.reply.awaits == Awaits.RETURN]
        if mishap == "act" and players:
            random.choice(players).act()
        elif mishap == "deliver" and wire.ready:
            random.choice(wire.ready).deliver()
        elif mishap == "connect":
            wire.connect()
        elif mishap == "say":
            copy(f"say <{step}>")
            said.append((copy, f"<{step}>"))
        elif mishap == "wish" and (copy.game.is_over or random.random() < 0.005):
            copy("rematch")
        elif mishap == "stand in" and host.talk.open_games.sitting:
            host("away " + random.choice(host.game.start.colors[1:]))
        elif mishap == "step away":
            copy("away")
        elif mishap == "cut":
            random.choice(copy.ends).cut()
        elif mishap == "kill":
            come_back(copy.launch())
        elif mishap == "back up":
            copy.back_up()
        elif mishap == "restore":
            wire.settle()  # What no other copy has ever had cannot come back.
            finished[copy] = set()
            come_back(copy.restore())
        elif mishap == "rename" and copy.talk.open_games.sitting:
            other = random.choice([s for s in copy.game.seats if s.name and not s.is_local])
            copy(f"rename {other.name} to Zed{'abcdefghij'[step % 10]}{'klmnopq'[step % 7]}")
        copy(Press.DISMISS)
        if step % 25 == 0:
            assert finished[copy] <= held(copy)
            finished[copy] = held(copy)
    wire.settle()

    assert_agree(*copies)
    assert all(finished[copy] <= held(copy) for copy in copies)
    seeds = [seed for seed, _record, seat, *_ in host.results if seat == 0]
    assert len(seeds) == len(set(seeds)) == len(held(host))
    for author, text in said:
        told = {
            copy.heard.count(wording.SAYS(who="", words=text).text)
            for copy in copies
            if copy is not author
        }
        assert told == {1}, text
    assert {len(copy.people) for copy in copies} == {len(copies)}
