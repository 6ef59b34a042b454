"""Seats refer to people, so nothing that is held in memory can bring an old name back."""

import json
import re
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import Judgment, Skill
from ludo_access.game.table import Seat, seats_as_list, seats_from
from ludo_access.storage import games, people, training
from ludo_access.storage.settings import StoredSettings
from tests.storage.files import back_to_format, execute, launched, locked, stored, use_sample
from tests.support.games import finished_game

ANN_AND_BEN = (Seat(name="Ann"), Seat(name="Ben"))
CHOICE = Position.parse("red=1,2 yellow=1,2 turn=red")
MONDAY, TUESDAY = date(2027, 3, 1), date(2027, 3, 2)
JUDGMENT = Judgment(Skill(2, 0.25, 0.5, 0.75), [(CHOICE, 3)])


def names(seats):
    return [seat.name for seat in seats]


def known(database):
    return {person.name: person.record for person in people.everyone(database)}


def about_to_win(seats=ANN_AND_BEN):
    return Game(Position.parse("red=55 yellow=1 turn=red"), Dice(1, (1,)), seats)


@pytest.mark.parametrize("seats", [ANN_AND_BEN, (Seat(name="Ann"), Seat("easy"), Seat(name="Ben"))])
def test_a_result_in_a_second_window_goes_to_the_new_name(database, seats):
    start = Position.opening(len(seats), 1)
    stored(database, Game(start, Dice(1), seats))
    second = games.load(database, 1)
    assert people.rename(database, "Ann", "Anna") and games.is_stored(database, second)
    assert games.save(database, second) and second.revision == 1
    second.game.plays = finished_game(1, start, seats=seats).plays
    assert games.save(database, second) and second.game.seats[0].name == "Anna"
    assert {name: record.played for name, record in known(database).items()} == {
        "Anna": 1,
        "Ben": 1,
    }


def test_a_removed_person_does_not_return_even_when_the_name_does(database):
    game = stored(database, about_to_win()).game
    first, second = game.rematch(), game.rematch()
    assert people.remove(database, "Ann")
    assert names(stored(database, first).game.seats) == ["", "Ben"] and [*known(database)] == [
        "Ben"
    ]
    assert names(people.enrolled(database, ANN_AND_BEN)) == ["Ann", "Ben"]
    assert names(people.current(database, second.seats)) == ["", "Ben"]


def test_two_people_can_swap_names(database):
    seats = people.enrolled(database, ANN_AND_BEN)
    for old, new in ("Ann", "X"), ("Ben", "Ann"), ("X", "Ben"):
        assert people.rename(database, old, new)
    assert names(people.current(database, seats_from(seats_as_list(seats), 2))) == ["Ben", "Ann"]


def test_references_given_while_the_file_is_locked_hold(database, monkeypatch):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    people.add(database, "Ann")
    with locked():
        seats = people.enrolled(database, ANN_AND_BEN)
    assert all(seat.person for seat in seats) and people.rename(database, "Ann", "Anna")
    stored(database, about_to_win(seats))
    assert [*known(database)] == ["Anna", "Ben"]


@pytest.mark.parametrize(("new_name", "seated"), [("Anna", "Anna"), (None, "")])
def test_the_remembered_table_of_an_older_format_follows(database, new_name, seated):
    def remembered():
        ((value,),) = execute("SELECT value FROM settings WHERE name = 'seats'")
        return names(seats_from(json.loads(value), 4))[::2]

    use_sample(2)
    other_window = StoredSettings(database)
    assert people.rename(database, "Ann", new_name) if new_name else people.remove(database, "Ann")
    assert remembered() == [seated, "はな"]
    other_window.store({"seats": other_window.values["seats"]})
    assert remembered() == [seated, "はな"]


def judged_win(database):
    game = about_to_win()
    game.roll()
    return stored(database, game, judged={0: JUDGMENT})


def test_a_puzzle_in_hand_follows_its_person(database):
    judged_win(database)
    (mistake,) = training.due_mistakes(database, ["ann"], MONDAY)
    people.rename(database, "Ann", "Anna")
    training.put_off(database, mistake._replace(solved=1), TUESDAY)
    assert execute("SELECT key, solved, due FROM puzzles") == [("anna", 1, TUESDAY.toordinal())]
    people.remove(database, "Anna")
    training.put_off(database, mistake, TUESDAY)
    assert execute("SELECT * FROM puzzles") == []


def test_skill_and_puzzles_are_saved_with_the_result_and_only_once(database):
    saved = judged_win(database)
    assert games.save(database, saved)
    execute("DELETE FROM games")
    assert games.save(database, saved)
    assert training.skills(database) == {"ann": (JUDGMENT.skill, [JUDGMENT.skill])}
    assert training.due_mistakes(database, ["ann"], MONDAY)[0][:3] == ("ann", CHOICE, 3)
    assert known(database)["Ann"] == (1, 1)


def test_only_the_latest_games_are_kept_for_a_trend(database):
    for _ in range(training.RECENT_GAMES + 2):
        judged_win(database)
    overall, recent = training.skills(database)["ann"]
    assert (overall.choices, len(recent)) == (24, 10)


def test_only_finished_games_that_count_give_records_to_the_people_of_format_1(database):
    stored(database, about_to_win())
    for is_practice in (False, True):
        game = about_to_win()
        game.practice = is_practice
        game.roll()
        stored(database, game)
    back_to_format(1)
    assert known(database) == {"Ann": (1, 1), "Ben": (1, 0)}


def test_an_unnamed_human_is_nobodys_rival(database):
    game = about_to_win((Seat(name="Ann"), Seat()))
    game.roll()
    stored(database, game)
    assert execute("SELECT * FROM scores") == []


def test_a_mistake_returns_until_it_is_solved_twice(database):
    judged_win(database)
    (mistake,) = training.due_mistakes(database, ["ann"], MONDAY)
    training.put_off(database, mistake._replace(solved=1), TUESDAY)
    assert training.due_mistakes(database, ["ann"], MONDAY) == []
    assert training.due_mistakes(database, ["ann"], TUESDAY)[0].solved == 1
    training.put_off(database, mistake._replace(solved=2), TUESDAY)
    assert training.due_mistakes(database, ["ann"], TUESDAY) == []


@pytest.mark.parametrize(
    ("typed", "everyone"),
    [(["remove Ann", "yes"], ["Ben"]), (["rename Ann Anna"], ["Anna", "Ben"])],
    ids=["remove", "rename"],
)
def test_a_game_with_someone_away_follows_its_people(database, typed, everyone):
    launched("--seats", "Ann,Ben", "--seed", "1", typed=["away Ann", "yes"])
    assert games.load(database, 1).game.seats[0].is_away
    launched("--quick", typed=typed)
    assert not re.search(r"\bAnn\b", launched(typed=["resume 1", "roll", "people"]))
    assert [*known(database)] == everyone
    assert games.load(database, 1).game.seats[0].is_away


def test_a_result_goes_to_the_new_name_while_another_is_away(database):
    launched("--seats", "Ann,Ben", "--pieces", "1", "--seed", "1", typed=["away Ann", "yes"])
    launched("--quick", typed=["rename Ben Benny"])
    launched(typed=["resume 1", *["roll"] * 200])
    assert {name: record.played for name, record in known(database).items()} == {
        "Ann": 0,
        "Benny": 1,
    }
