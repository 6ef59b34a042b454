"""Seats refer to people, so nothing that is held in memory can bring an old name back."""

import json
import re

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, seats_as_list, seats_from
from ludo_access.storage import (
    games,
    people,
)
from ludo_access.storage.settings import StoredSettings
from tests.storage.examples import (
    ANN_AND_BEN,
    about_to_win,
    known,
)
from tests.storage.files import back_to_format, execute, launched, locked, stored, use_sample
from tests.support.games import finished_game


def names(seats):
    return [seat.name for seat in seats]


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
