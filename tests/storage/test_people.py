"""Seats refer to people, so nothing that is held in memory can bring an old name back."""

import re
import sqlite3
from contextlib import closing

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat
from ludo_access.narration.announcement import Cue
from ludo_access.storage import friends, games, people
from ludo_access.storage.friends import Friend
from ludo_access.storage.paths import data_file
from tests.storage.examples import ANN_AND_BEN, about_to_win, finished, known, person
from tests.storage.files import backup_file, execute, launched, locked, ruin, stored, use_sample
from tests.support import wording
from tests.support.games import finished_game
from tests.support.program import needs
from tests.support.talk import Talk


def names(seats):
    return [seat.name for seat in seats]


@pytest.mark.parametrize("seats", [ANN_AND_BEN, (Seat(name="Ann"), Seat("easy"), Seat(name="Ben"))])
def test_a_result_in_a_second_window_goes_to_the_new_name(database, seats):
    start = Position.opening(len(seats), 1)
    stored(database, Game(start, Dice(1), seats))
    second = games.load(database, 1)
    assert people.rename(database, person(database, "Ann"), "Anna") and games.is_stored(
        database, second
    )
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
    assert people.remove(database, person(database, "Ann"))
    assert names(stored(database, first).game.seats) == ["", "Ben"] and [*known(database)] == [
        "Ben"
    ]
    assert names(people.enrolled(database, ANN_AND_BEN)) == ["Ann", "Ben"]
    assert names(people.current(database, second.seats)) == ["", "Ben"]


def test_two_people_can_swap_names(database):
    seats = people.enrolled(database, ANN_AND_BEN)
    for old, new in ("Ann", "X"), ("Ben", "Ann"), ("X", "Ben"):
        assert people.rename(database, person(database, old), new)
    assert names(people.current(database, seats)) == ["Ben", "Ann"]


def test_ids_given_while_the_file_is_locked_hold(database, monkeypatch):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    people.enrolled(database, ANN_AND_BEN[:1])
    with locked():
        seats = people.enrolled(database, ANN_AND_BEN)
    assert all(seat.person for seat in seats) and people.rename(
        database, person(database, "Ann"), "Anna"
    )
    stored(database, about_to_win(seats))
    assert [*known(database)] == ["Anna", "Ben"]


@pytest.mark.parametrize(
    ("typed", "everyone"),
    [(["remove Ann", "yes"], ["Ben"]), (["rename Ann Anna"], ["Anna", "Ben"])],
    ids=["remove", "rename"],
)
def test_a_game_with_someone_away_follows_its_people(database, typed, everyone):
    launched("--seats", "Ann,Ben", "--seed", "1", typed=["away Ann"])
    assert games.load(database, 1).game.seats[0].is_away
    launched("--quick", typed=typed)
    assert not re.search(r"\bAnn\b", launched(typed=["resume 1", "roll", "people"]))
    assert [*known(database)] == everyone
    assert games.load(database, 1).game.seats[0].is_away


def test_a_result_goes_to_the_new_name_while_another_is_away(database):
    launched("--seats", "Ann,Ben", "--pieces", "1", "--seed", "1", typed=["away Ann"])
    launched("--quick", typed=["rename Ben Benny"])
    launched(typed=["resume 1", *["roll"] * 200])
    assert {name: record.played for name, record in known(database).items()} == {
        "Ann": 0,
        "Benny": 1,
    }


@pytest.mark.parametrize(
    ("typed", "seated"), [(["rename Ann Anna"], "Anna"), (["remove Ann", "yes"], "")]
)
def test_the_remembered_table_of_an_older_format_follows(typed, seated):
    use_sample(2)
    other_window = Talk()
    launched("--quick", typed=typed)
    for window in other_window, Talk():
        assert names(window.open_games.services.remembered_table.seats)[::2] == [seated, "はな"]


def test_an_unnamed_human_is_nobodys_rival(database):
    stored(database, finished(about_to_win((Seat(name="Ann"), Seat()))))
    told = launched("stats", "Ann")
    assert "1 win in 1 game" in told and "leads" not in told


@pytest.mark.parametrize(
    ("typed", "records"),
    [(["remove Ann", "yes"], {"Ben": (1, 0)}), (["rename Ann Cy"], {"Ben": (1, 0), "Cy": (1, 1)})],
    ids=["remove", "rename"],
)
@pytest.mark.parametrize("is_ruined", [False, True])
def test_a_window_that_has_someone_seated_follows_another(database, typed, records, is_ruined):
    seated = Talk("red=55 yellow=1 turn=red", dice=(1,), seats=ANN_AND_BEN)
    launched("--quick", typed=typed)
    if is_ruined:
        ruin()
    seated("roll", "rematch", "quit")
    assert known(database) == records


def files_with(*secrets):
    files = data_file().parent.iterdir()
    return [path.name for path in files if any(each in path.read_bytes() for each in secrets)]


@pytest.mark.parametrize("stored_format", [4, 5])
def test_a_removed_friend_is_in_no_byte_of_any_file(stored_format):
    use_sample(stored_format)
    ((secret,),) = execute("SELECT secret FROM friends")
    traces = b"Ben", b"ben", secret.encode()
    launched(typed=["new Ann Ben pieces 1", *["roll"] * 200])
    assert {"ludo.sqlite3", "spare.sqlite3"} <= {*files_with(*traces)}
    talk = Talk(seats=ANN_AND_BEN)
    assert talk("remove Ben", "yes") and Cue.ERROR not in talk.cues
    assert files_with(*traces) == []
    talk("roll", "quit")
    assert files_with(*traces) == []


def test_a_name_that_an_old_release_deleted_does_not_outlive_the_migration():
    use_sample(4)
    with closing(sqlite3.connect(data_file(), isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO people VALUES ('z', ?, 0, 0)", ("Zebedee " * 40_000,))
        db.execute("DELETE FROM people WHERE key = 'z'")
    launched("stats")
    assert files_with(b"Zebedee") == [backup_file(4).name]


@needs("prlimit")
def test_a_friend_met_while_the_disk_is_full_is_stored_once_there_is_space(database):
    import resource

    talk, limits = Talk(), resource.getrlimit(resource.RLIMIT_FSIZE)
    window = talk.open_games.services.database
    ben = Friend(Seat(name="Ben"), Seat(), "secret", was_invited=True)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        friends.remember(window, ben)
        told = talk("score")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert wording.CANNOT_SAVE.is_in(told) and friends.everyone(database) == []
    assert talk("quit") == wording.SAVED_GOODBYE.text
    assert friends.everyone(database) == [ben]


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        (["rename Ann Cy"], wording.NOT_CHANGED_IN_FILE),
        (["remove Ann", "yes"], wording.NOT_CHANGED_IN_FILE),
        (["stats reset", "yes"], wording.STATS_NOT_CLEARED),
    ],
)
def test_a_change_that_is_not_retried_is_refused_when_it_cannot_be_written(
    monkeypatch, typed, refusal
):
    monkeypatch.setattr("ludo_access.storage.database._HELD_SECONDS", 0)
    talk = Talk(seats=ANN_AND_BEN)
    with locked():
        assert refusal.is_in(talk(*typed))
    assert wording.PEOPLE(names="Ann and Ben").ends(talk("people"))
