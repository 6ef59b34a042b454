"""What counts as damage, what a repair keeps, and that it makes nothing up."""

import re
import shutil
import sqlite3
from datetime import date
from pathlib import Path
from random import Random

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.results import result_of
from ludo_access.game.table import Seat
from ludo_access.storage import (
    games,
    people,
    repair,
    schema,
    spare,
    totals,
)
from ludo_access.storage.connection import InUseError, is_lock
from ludo_access.storage.database import Database, data_file
from ludo_access.storage.game_rows import UnreadableGameError
from ludo_access.storage.repair import Repaired
from tests.storage.examples import (
    ANN_AND_BEN,
)
from tests.storage.files import (
    PAGE,
    SAMPLE,
    back_to_format,
    every_row,
    execute,
    launched,
    locked,
    root_page,
    set_aside,
    spare_file,
    stored,
    use_sample,
    zero,
)
from tests.support.games import finished_game
from tests.support.program import (
    positions_in,
    stats,
    whole_game,
)
from tests.support.talk import Talk

QUICK = ("--quick", "--seed", "2")
FORMAT_VERSION = range(60, 64)
EXPERT_AND_ANN = (Seat("expert"), Seat(name="Ann"))
WITH_CHOICES, WITHOUT_CHOICES = "red=50,51 yellow=1,2 turn=red", "red=55 yellow=1 turn=red"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database, " * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
    ],
    ids=["garbage", "cut short", "bad pages"],
)
def test_a_damaged_file_is_set_aside_unchanged(sample, home, damage):
    sample.write_bytes(broken := damage(sample.read_bytes()))
    told = whole_game(*QUICK)
    (aside,) = home.glob("damaged-*")
    assert (aside.read_bytes(), told.count(aside.name)) == (broken, 1)
    assert stats()["house_rules"]["played"] == 1  # The old results were on the lost pages.


def test_another_programs_database_is_not_written_to(home):
    home.mkdir()
    execute("CREATE TABLE recipes (name)")
    before = data_file().read_bytes()
    database = Database(data_file())
    database.check()
    assert database.take_notices()[0].damaged_file.read_bytes() == before


@pytest.mark.parametrize("table", ["results", "sqlite_master"])
def test_a_lost_page_costs_only_its_own_rows(sample, table):
    listed = launched(typed=["games"])
    zero(1 if table == "sqlite_master" else root_page(table))
    told = launched(typed=["stats"])
    assert told.count("was damaged") == 1 and told.endswith("Game saved. Goodbye.\n")
    assert launched(typed=["games"]) == listed
    assert "Rate: 325 words a minute." in launched(typed=["set rate"])


def test_rows_beyond_a_lost_page_are_kept(sample):
    columns = "revision, recency, played_on, start, seed, first_rolls, humans, level, names"
    for _ in range(5):
        execute(f"INSERT INTO games SELECT NULL, {columns}, practice, record FROM games")
    zero(sample.read_bytes().index(b"10 30 61 11 50", 14 * PAGE) // PAGE + 1)
    assert "was damaged" in launched(typed=["games 100"])
    ((count, last),) = execute("SELECT count(*), max(number) FROM games")
    assert 128 - 25 < count < 128 == last


def test_what_is_in_memory_is_carried_over_and_counted_once():
    talk = Talk("red=54,56,56,56 yellow=1,1,1,1 turn=red", dice=(1, 1, 1))
    talk("set rate 325", "roll", "roll")
    totals = "SELECT sum(count), (SELECT sum(played) FROM results) FROM faces"
    zero(root_page("games"), root_page("settings"))
    assert "was damaged" in talk("games")
    assert execute(totals) == [(3, 1)]
    assert games.load(Database(data_file()), 1).game == talk.game
    assert execute("SELECT value FROM settings WHERE name = 'rate'") == [("325",)]


def test_a_second_window_uses_the_replacement():
    first, second = Talk(seed=1), Talk(seed=2)
    zero(root_page("games"))
    assert "was damaged" in first("games")
    assert second("stats", "quit") == "Game saved. Goodbye."
    assert len(set_aside()) == 1
    assert execute("SELECT number, seed FROM games") == [(1, "1"), (2, "2")]


def test_a_file_that_cannot_be_replaced_yet_is_read_and_replaced_later(sample, monkeypatch):
    def refuse(*_):
        raise PermissionError("as on Windows, while the file is open")

    launched()
    zero(1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        told = launched(typed=["set rate"])
    assert (
        "Another program" in told
        and "Resuming game 4." in told
        and "Rate: 325 words a minute." in told
    )
    assert {*sample.parent.iterdir()} == {sample, spare_file()}
    assert "was damaged" in launched()


def bits(count):
    """Half from anywhere, and half from the bytes in use, since most of the file is empty."""
    data, rng = SAMPLE.read_bytes(), Random(10)
    used = [bit for bit in range(len(data) * 8) if data[bit // 8] or bit < 800]
    return rng.sample(range(len(data) * 8), count // 2) + rng.sample(used, count // 2)


@pytest.mark.parametrize("count", [10, pytest.param(2000, marks=pytest.mark.soak)])
def test_any_flipped_bit_gives_a_true_message(sample, count):
    for bit in [18 * 8 + 1, *bits(count)]:
        data = bytearray(SAMPLE.read_bytes())
        data[bit // 8] ^= 1 << bit % 8
        sample.write_bytes(data)
        spare_file().unlink(missing_ok=True)
        if bit % 2:
            shutil.copy(SAMPLE, spare_file())
        # Against classic, since the expert's thinking would be most of the time.
        typed = ["games", "stats", "dice", "set level classic", "1", "1", "position"]
        told = launched("stats") + launched(typed=typed)
        for untrue in ("Free some space", "Another program", "cannot be used", "There is no game"):
            assert untrue not in told, bit
        assert told.count("was damaged") == len(set_aside()) <= 1, bit
        if "newer version" in told:
            assert bit // 8 in FORMAT_VERSION and sample.read_bytes() == data, bit
        else:
            assert told.endswith("Game saved. Goodbye.\n"), bit
            assert positions_in(launched(typed=["position"])) == positions_in(told), bit
        for each in set_aside():
            each.unlink()


def test_a_column_whose_name_changed_case_is_still_read(sample):
    sample.write_bytes(SAMPLE.read_bytes().replace(b"number INTEGER", b"numbEr INTEGER", 1))
    assert lose("faces") and len(execute("SELECT number FROM games")) == 4


def everything():
    return {table: sorted(execute(f"SELECT * FROM {table}")) for table in schema.tables(1)}


def store(db):
    return db.execute("REPLACE INTO settings VALUES ('rate', '100')")


def test_a_sound_file_of_any_format_is_left_alone(sample):
    before = sample.read_bytes()
    assert repair.repair(sample) is None and sample.read_bytes() == before
    checked = Database(sample, durable=False)
    checked.check()
    assert execute("SELECT value FROM settings WHERE name = 'checked'") == [("true",)]
    assert (repair.repair(sample), checked.take_notices(), set_aside()) == (None, [], [])


@pytest.mark.parametrize(
    "harm",
    [
        lambda: zero(root_page("games_by_recency")),
        lambda: execute("PRAGMA user_version = 0"),
        lambda: execute("ALTER TABLE streaks ADD COLUMN extra"),
        lambda: execute("PRAGMA application_id = 1"),
    ],
    ids=["index", "version", "declaration", "application"],
)
def test_damage_outside_the_rows_costs_none_of_them(sample, harm):
    before = everything()
    harm()
    broken = sample.read_bytes()
    aside = repair.repair(sample).damaged_file
    assert re.fullmatch(r"damaged-\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{4}\.sqlite3", aside.name)
    assert (aside.read_bytes(), everything()) == (broken, before)
    assert repair.repair(sample) is None and {*sample.parent.iterdir()} == {sample, aside}


def test_each_repair_is_counted_and_told(sample):
    mended = Database(sample, durable=False)
    for count in (1, 2):
        zero(1)
        assert mended.write(store) and mended.repairs == count
        assert [type(notice) for notice in mended.take_notices()] == [Repaired]


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_file_is_never_replaced(sample, kind):
    execute("UPDATE faces SET count = 'x'")
    before = sample.read_bytes()
    with locked(kind), pytest.raises((InUseError, sqlite3.OperationalError)) as refusal:
        repair.repair(sample)
    assert is_lock(refusal.value) and "locked" in str(refusal.value)
    assert (sample.read_bytes(), [*sample.parent.iterdir()]) == (before, [sample])


def test_a_file_that_changes_during_the_repair_is_not_replaced(sample, monkeypatch):
    def overtaken(_path):
        execute("UPDATE faces SET count = 1")

    execute("UPDATE faces SET count = 'x'")
    monkeypatch.setattr(spare, "load", overtaken)
    with pytest.raises(InUseError):
        repair.repair(sample)
    assert (execute("SELECT DISTINCT count FROM faces"), set_aside()) == ([(1,)], [])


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
    with pytest.raises(UnreadableGameError):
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
    with pytest.raises(UnreadableGameError):
        games.load(database, 1)


def two_rolls_from_a_win(seed=1, seats=ANN_AND_BEN):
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
    use_sample(4)
    before = every_row()
    shutil.copy(data_file(), spare_file())
    assert lose(table).spare_day == date.today() and every_row() == before


@pytest.mark.parametrize("table", ["results", "streaks", "faces", "people", "scores", "dailies"])
def test_lost_totals_count_the_play_since_the_spare_once(database, table):
    play_out(database, stored(database, two_rolls_from_a_win(1)))
    under_way = stored(database, two_rolls_from_a_win(2))
    under_way.game.roll()
    assert games.save(database, under_way)
    database.make_spare()
    play_out(database, under_way)
    play_out(
        database, stored(database, two_rolls_from_a_win(3, (Seat(name="Cy"), Seat(name="Ann"))))
    )
    play_out(database, stored(database, Game.daily(date(2026, 12, 25), practice=False)))
    before = every_row()
    assert lose(table) and every_row() == before


def test_a_game_that_has_counted_and_is_set_back_cannot_count_again(database):
    play_out(database, stored(database, two_rolls_from_a_win(1)))
    under_way = stored(database, two_rolls_from_a_win(2))
    database.make_spare()
    play_out(database, under_way)
    zero(root_page("games"))
    told = launched(typed=["roll"] * 3)
    assert "they are now practice" in told and "Ann wins" in told
    assert records(database) == {"Ann": (2, 2), "Ben": (2, 0)}
    assert not games.load(database, 1).game.practice


@pytest.mark.parametrize("first_page_too", [False, True])
def test_a_game_that_is_set_back_before_it_counted_still_counts(database, first_page_too):
    under_way = stored(database, two_rolls_from_a_win())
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
    play_out(database, stored(database, two_rolls_from_a_win()))
    database.make_spare()
    assert people.remove(database, "Ann")
    assert lose(*lost) and records(database) == {"Ben": (1, 0)}
    assert "ann" not in str(every_row()).lower()


@pytest.mark.parametrize("lost", [["people", "scores"], ["games", "scores"]])
def test_two_people_who_swapped_names_keep_their_own_records(database, lost):
    play_out(database, stored(database, two_rolls_from_a_win()))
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
    play_out(database, stored(database, two_rolls_from_a_win(1)))
    database.make_spare()
    play_out(database, stored(database, two_rolls_from_a_win(2)))
    assert totals.reset_stats(database)
    before = every_row()
    assert lose(*lost) and every_row() == before


def test_lost_seats_come_from_the_spare_or_are_not_guessed(database):
    kept = anns_loss(database, WITHOUT_CHOICES)
    database.make_spare()
    anns_loss(database, WITH_CHOICES)
    assert lose("game_details", "results", "people") and games.load(database, 1) == kept
    with pytest.raises(UnreadableGameError):
        games.load(database, 2)
    assert (totals.stats(database).variant, records(database)) == ((1, 0), {"Ann": (1, 0)})


def test_a_daily_game_that_lost_its_date_can_be_finished():
    launched("daily", "2026-01-05")
    spare_file().unlink()
    assert lose("game_details")
    assert re.search(r"wins?\.", launched(typed=["roll", "1", "2"] * 100))


def test_a_new_table_of_any_shape_is_kept(database, monkeypatch):
    added = "CREATE TABLE pets (key BLOB PRIMARY KEY, name TEXT) WITHOUT ROWID"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (added,)])
    assert database.change(lambda db: db.execute("INSERT INTO pets VALUES (x'ff', 'Ben')"))
    assert lose("people") and execute("SELECT * FROM pets") == [(b"\xff", "Ben")]
