"""What a repair keeps of the later formats, and that it makes nothing up."""

import pytest

from ludo_access import Position
from ludo_access.game.results import result_of
from ludo_access.game.table import Seat
from ludo_access.storage import damage, games, people, schema
from ludo_access.storage.database import data_file
from ludo_access.storage.rows import columns
from tests.storage.files import (
    back_to_format,
    every_row,
    execute,
    launched,
    root_page,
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
    zero(1)
    assert damage.repair(data_file())
    after = every_row(version)
    assert len(after.pop("games")) == len(before.pop("games")) and after == before


def test_tables_are_found_wherever_a_migration_has_put_them(sample, database):
    execute("INSERT INTO settings VALUES ('long', hex(zeroblob(20000)))")
    execute("DELETE FROM settings WHERE name = 'long'")
    loss = anns_loss(database, WITH_CHOICES)
    before = every_row()
    zero(1)
    assert "was damaged" in launched("stats")
    assert every_row() == before and games.load(database, loss.number) == loss


def test_rows_left_on_freed_pages_stay_deleted(database):
    def crowd(db):
        db.executemany("INSERT INTO people VALUES (?, 'Gone', 0, 0)", zip(map(str, range(3000))))

    def clear(db):
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM people")

    assert database.change(crowd) and database.change(clear) and people.add(database, "Ann")
    zero(1)
    assert [person.name for person in people.everyone(database)] == ["Ann"]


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
    zero(root_page("people"), 1)
    assert people.person(database, "A") == before


def test_no_row_of_a_later_table_could_be_taken_for_anothers():
    later = schema.tables().keys() - schema.tables(1).keys()
    shapes = {tuple(types[0] is str for types in columns(table).values()) for table in later}
    assert len(shapes) == len(later)


def test_a_repair_of_format_2_marks_listed_seats_against_a_later_loss(database):
    anns_loss(database, WITHOUT_CHOICES)
    execute("UPDATE games SET humans = 1")
    back_to_format(2)
    zero(root_page("settings"))
    assert damage.repair(data_file())
    zero(root_page("game_details"))
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 1)
