"""What a repair keeps of the later formats, and that it makes nothing up."""

import re
import shutil
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import result_of
from ludo_access.game.table import Seat
from ludo_access.storage import games, people, repair, schema, totals
from ludo_access.storage.database import data_file
from tests.storage.files import (
    back_to_format,
    every_row,
    execute,
    launched,
    root_page,
    spare_file,
    stored,
    use_sample,
    zero,
)
from tests.support.games import finished_game

EXPERT_AND_ANN = (Seat("expert"), Seat(name="Ann"))
WITH_CHOICES, WITHOUT_CHOICES = "red=50,51 yellow=1,2 turn=red", "red=55 yellow=1 turn=red"


def anns_loss(database, start):
    game = finished_game(1, Position.parse(start), seats=EXPERT_AND_ANN)
    assert not result_of(game).won
    return stored(database, game)


@pytest.mark.parametrize("version", [2, 3])
def test_a_zeroed_first_page_costs_no_row_of_any_format(version):
    use_sample(version)
    before = every_row(version)
    assert all(before.values())
    shutil.copy(data_file(), spare_file())
    zero(1)
    assert repair.repair(data_file())
    after = every_row(version)
    assert len(after.pop("games")) == len(before.pop("games")) and after == before


@pytest.mark.parametrize("start", [WITH_CHOICES, WITHOUT_CHOICES])
@pytest.mark.parametrize("history", ["format 3", "format 2", "migrated"])
def test_a_game_whose_seats_are_lost_gets_no_result(database, start, history):
    anns_loss(database, start)
    if history != "format 3":
        execute("UPDATE games SET humans = 1")
        back_to_format(2)
    if history == "migrated":
        database.check()
    zero(root_page("game_details"))
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 1)
    assert people.person(database, "Ann").record == (1, 0)


def test_a_plain_game_of_format_2_outlives_the_details_of_others(database):
    game = stored(database, finished_game(1, Position.parse(WITH_CHOICES))).game
    back_to_format(2)
    zero(root_page("game_details"))
    assert games.load(database, 1).game == game


def test_people_who_are_lost_with_the_first_page_are_counted_once(database):
    stored(
        database, finished_game(1, Position.opening(2, 1), seats=(Seat(name="A"), Seat(name="B")))
    )
    before = people.person(database, "A")
    database.make_spare()
    zero(root_page("people"), 1)
    assert people.person(database, "A") == before


def test_a_repair_of_format_2_marks_listed_seats_against_a_later_loss(database):
    anns_loss(database, WITHOUT_CHOICES)
    execute("UPDATE games SET humans = 1")
    back_to_format(2)
    zero(root_page("settings"))
    assert repair.repair(data_file())
    zero(root_page("game_details"))
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 1)


ANN_AND_BEN = (Seat(name="Ann"), Seat(name="Ben"))


def about_to_win(seed=1, seats=ANN_AND_BEN):
    return Game(Position.parse("red=54 yellow=1 turn=red"), Dice(seed, (1, 1, 1)), seats)


def play_out(database, saved):
    game = saved.game
    while not game.is_over:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    assert games.save(database, saved)


def records(database):
    return {person.name: tuple(person.record) for person in people.everyone(database)}


def lose(*tables):
    zero(*map(root_page, tables))
    return repair.repair(data_file())


@pytest.mark.parametrize("table", schema.tables())
def test_any_table_comes_back_from_the_spare(table):
    use_sample(3)
    before = every_row()
    shutil.copy(data_file(), spare_file())
    assert lose(table).spare_day == date.today() and every_row() == before


@pytest.mark.parametrize("table", ["results", "streaks", "faces", "people", "scores", "dailies"])
def test_lost_totals_count_the_play_since_the_spare_once(database, table):
    play_out(database, stored(database, about_to_win(1)))
    under_way = stored(database, about_to_win(2))
    under_way.game.roll()
    assert games.save(database, under_way)
    database.make_spare()
    play_out(database, under_way)
    play_out(database, stored(database, about_to_win(3, (Seat(name="Cy"), Seat(name="Ann")))))
    play_out(database, stored(database, Game.daily(date(2026, 12, 25), practice=False)))
    before = every_row()
    assert lose(table) and every_row() == before


def test_a_game_that_has_counted_and_is_set_back_cannot_count_again(database):
    play_out(database, stored(database, about_to_win(1)))
    under_way = stored(database, about_to_win(2))
    database.make_spare()
    play_out(database, under_way)
    zero(root_page("games"))
    told = launched(typed=["roll"] * 3)
    assert "they are now practice" in told and "Ann wins" in told
    assert records(database) == {"Ann": (2, 2), "Ben": (2, 0)}
    assert not games.load(database, 1).game.practice


@pytest.mark.parametrize("first_page_too", [False, True])
def test_a_game_that_is_set_back_before_it_counted_still_counts(database, first_page_too):
    under_way = stored(database, about_to_win())
    database.make_spare()
    under_way.game.roll()
    assert games.save(database, under_way)
    zero(root_page("games"), *([1] if first_page_too else []))
    assert not repair.repair(data_file()).has_made_practice
    play_out(database, games.load(database, 1))
    assert records(database) == {"Ann": (1, 1), "Ben": (1, 0)}
    assert execute("SELECT sum(count) FROM faces") == [(3,)]


@pytest.mark.parametrize(
    "lost", [["people", "scores"], ["games", "settings"], ["person_references", "games", "scores"]]
)
def test_a_removed_person_does_not_come_back(database, lost):
    launched(typed=["new Ann Ben"])
    play_out(database, stored(database, about_to_win()))
    database.make_spare()
    assert people.remove(database, "Ann")
    assert lose(*lost) and records(database) == {"Ben": (1, 0)}
    assert "ann" not in str(every_row()).lower()


@pytest.mark.parametrize("lost", [["people", "scores"], ["games", "scores"]])
def test_two_people_who_swapped_names_keep_their_own_records(database, lost):
    play_out(database, stored(database, about_to_win()))
    database.make_spare()
    for old, new in ("Ann", "X"), ("Ben", "Ann"), ("X", "Ben"):
        assert people.rename(database, old, new)
    before = every_row()
    assert lose(*lost) and every_row() == before
    assert records(database) == {"Ben": (1, 1), "Ann": (1, 0)}


def test_a_rename_outlives_the_references(database):
    launched(typed=["new Ann Ben"])
    assert people.rename(database, "Ann", "Anna") and lose("person_references")
    assert "Anna is red." in launched("--new") and [*records(database)] == ["Anna", "Ben"]


@pytest.mark.parametrize(
    "lost", [["results", "streaks"], ["results", "people"], ["people", "scores", "streaks"]]
)
def test_cleared_stats_do_not_come_back(database, lost):
    play_out(database, stored(database, about_to_win(1)))
    database.make_spare()
    play_out(database, stored(database, about_to_win(2)))
    assert totals.reset_stats(database)
    before = every_row()
    assert lose(*lost) and every_row() == before


def test_lost_seats_come_from_the_spare_or_are_not_guessed(database):
    kept = anns_loss(database, WITHOUT_CHOICES)
    database.make_spare()
    anns_loss(database, WITH_CHOICES)
    assert lose("game_details", "results", "people") and games.load(database, 1) == kept
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 2)
    assert (totals.stats(database).variant, records(database)) == ((1, 0), {"Ann": (1, 0)})


def test_a_daily_game_that_lost_its_date_can_be_finished():
    launched("daily", "2026-01-05")
    spare_file().unlink()
    assert lose("game_details")
    assert re.search(r"wins?\.", launched(typed=["roll", "1", "2"] * 100))


def test_a_new_table_of_any_shape_is_kept(database, monkeypatch):
    added = "CREATE TABLE friends (key BLOB PRIMARY KEY, name TEXT) WITHOUT ROWID"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (added,)])
    assert database.change(lambda db: db.execute("INSERT INTO friends VALUES (x'ff', 'Ben')"))
    assert lose("people") and execute("SELECT * FROM friends") == [(b"\xff", "Ben")]
