import json
import os
import shutil
from contextlib import closing
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.game import Game
from ludo_access.game.table import Seat
from ludo_access.storage import games, people, schema, training
from ludo_access.storage.database import Database, data_file
from ludo_access.storage.record import record_of, replay
from tests.storage.files import execute, launched, use_sample
from tests.support.games import finished_game
from tests.support.program import (
    LUDO,
    ROOT,
    Piped,
    needs,
    positions_in,
    posix_only,
    run,
    said,
    stats,
    whole_game,
)

QUICK = ("--quick", "--seed", "2")


def test_the_sample_of_format_1_opens_whole(sample):
    told = said(
        typed=["position", "set", "games", "dice", "review 1", "resume 3", "position", "new 2 1"]
    )
    expected = (ROOT / "tests/data/format-1.txt").read_text("utf-8").splitlines()
    assert len(expected) > 20
    assert [line for line in expected if line not in told] == []
    assert stats()["by_players"]["2"]["played"] == 1


def test_the_sample_of_format_2_opens_whole():
    use_sample(2)
    assert stats().items() >= json.loads((ROOT / "tests/data/format-2.json").read_bytes()).items()
    told = said(typed=["position", "stats Ann", "puzzle", "position", "rematch"])
    assert positions_in(told) == [
        "red=23,8 yellow=11,yard turn=yellow rules=easy-finish,head-start",
        "red=47,yard green=35,yard yellow=12,16 turn=red rules=head-start,play-on",
    ]
    assert "Ann leads はな by 1 game to 0." in told
    assert "Skill of Ann: too soon to tell. It takes 25 more choices" in told
    assert "Ann is red. はな is yellow." in said("--new")
    with closing(Database(data_file())) as database:
        teams, places, daily, quick = (games.load(database, n).game for n in (2, 3, 4, 5))
        assert training.daily_streak(database, daily.day) == 1
    assert [seat.level for seat in teams.seats] == [None, "expert", None, "easy"]
    assert (teams.winners, places.winners, quick.helped, quick.quick) == ((0, 2), (0,), {12}, True)
    assert (daily.mode, quick.mode) == ("daily", "")
    assert daily.dice == Game.daily(date(2026, 12, 25), practice=False).dice


def test_the_sample_of_format_3_opens_whole(database):
    use_sample(3)
    assert stats().items() >= json.loads((ROOT / "tests/data/format-3.json").read_bytes()).items()
    won, daily, retry, on = (games.load(database, number).game for number in (1, 2, 3, 4))
    assert [game.mode for game in (won, daily, retry, on)] == ["", "daily", "retry", "playing-on"]
    assert (won.winners, retry.retried, retry.origin, on.origin) == ((1,), 11, won.start, won.start)
    assert [seat.name for seat in won.seats] == ["", "Anna", "", "はな"]
    assert games.first_daily(database, date(2026, 12, 25)).game == daily
    assert [each.is_over for each in games.summaries(database, 9)] == [False, False, True, True]
    held = Seat(name="Ann", person="75d34db5d9fe5a80"), Seat(name="Ben", person="5d3cc9e399f25f20")
    assert people.current(database, held) == (Seat(name="Anna"), Seat())
    assert people.person(database, "Anna").scores == {"はな": (1, 0)}
    assert training.due_mistakes(database, ["anna", "はな"], daily.day)
    assert "Skill of Anna: about as good as the puppy" in said("stats")
    assert "Anna is green." in said("--new")


def test_format_1_replays_each_named_game_once_for_its_people(sample, monkeypatch):
    game = finished_game(1, Position.opening(2, 1), humans=2)
    values = f"'{game.start}', '1', '', 2, 'classic', '[\"Cy\", \"Di\"]', 0, '{record_of(game)}'"
    execute(f"INSERT INTO games VALUES (9, 1, 0, '2026-01-01', {values})")
    replayed = []

    def spy(game, record):
        replayed.append(record)
        replay(game, record)

    monkeypatch.setattr("ludo_access.storage.game_rows.replay", spy)
    for _ in range(2):
        assert people.person(Database(sample), "Cy").record == (1, game.winners == (0,))
    launched()
    assert stats()["people"]["Cy"]["played"] == replayed.count(record_of(game)) == 1


def test_the_names_of_format_1_become_people_before_and_after_the_first_write(sample):
    known = {name: {"played": 0, "won": 0} for name in ("Ann", "はな")}
    assert stats()["people"] == known and execute("PRAGMA user_version") == [(1,)]
    launched()
    assert stats()["people"] == known and execute("PRAGMA user_version") == [(3,)]


def test_a_failed_migration_changes_nothing_and_play_goes_on(sample, home, monkeypatch):
    before = sample.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("nonsense",)])
    told = launched(typed=["1", "1", "games"])  # The tutor asks for it twice.
    assert told.count("cannot be used") == 1 and "nonsense" in told and "Resuming game 4." in told
    assert "Game saved" not in told
    assert (sample.read_bytes(), [*home.iterdir()]) == (before, [sample])


def test_migrating_leaves_the_tables_of_format_1_as_they_are(sample):
    query = "SELECT * FROM sqlite_master WHERE rootpage <= 11"
    before = execute(query)
    launched()
    assert execute(query) == before and execute("PRAGMA user_version") == [(3,)]


def test_a_newer_file_is_left_untouched(sample):
    execute("PRAGMA user_version = 99")
    before = sample.read_bytes()
    assert whole_game(*QUICK).count("from a newer version") == 1
    assert "from a newer version" in run("stats").stderr
    assert sample.read_bytes() == before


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


def test_a_bad_game_or_setting_spoils_nothing_else(sample):
    execute("UPDATE games SET record = '14 99' WHERE number = 4")
    execute(
        "REPLACE INTO settings VALUES ('rate', '\"fast\"'), ('players', '9'),"
        " ('table', '{'), ('remember', '1')"
    )
    told = said(typed=["set rate", "games", "set echo off"])
    assert told.count("Game 4 is damaged") == 2 and "Rate: 200 words a minute." in told
    assert stats()["by_players"]["2"]["played"] == 1


def test_a_folder_that_cannot_be_made_gives_one_warning(home):
    home.write_text("a file is in the way")
    assert whole_game(*QUICK).count("Nothing can be saved") == 1
    assert said().endswith("\nGoodbye.\n")


@posix_only
@needs("setpriv")
def test_a_read_only_folder_is_still_read(sample, home):
    before = sample.read_bytes()
    sample.chmod(0o444), home.chmod(0o555)
    as_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    with Piped("--lang", "en", command=[*as_user, *LUDO]) as game:
        told = game.play_out()
    home.chmod(0o755)
    assert told.count("Nothing can be saved") == 1 and "Resuming game 4." in told
    assert sample.read_bytes() == before


@needs("prlimit")
def test_a_full_disk_gives_one_warning_and_is_made_up_for_later():
    import resource

    with Piped("--players", "2", "--seed", "1") as game:
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
        assert "".join(game.ask("roll") for _ in range(4)).count("Nothing can be saved") == 1
        reached = positions_in(game.ask("position"))
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert game.ask("quit") == "Game saved. Goodbye.\n"
    assert positions_in(said(typed=["position"])) == reached


def test_another_programs_database_is_not_written_to(home):
    home.mkdir()
    execute("CREATE TABLE recipes (name)")
    before = data_file().read_bytes()
    with closing(Database(data_file())) as database:
        database.check()
        assert database.take_notices()[0].damaged_file.read_bytes() == before


def test_the_default_folder_is_the_platforms(monkeypatch):
    monkeypatch.delenv("LUDO_ACCESS_HOME")
    assert data_file().parts.count("ludo-access") == 1


def test_the_sample_of_format_3_keeps_its_ladder(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/data/format-3.sqlite3", home / "ludo.sqlite3")
    assert "You are on rung 2 of the ladder, facing the hare." in said("stats")
