"""What any release stored opens whole, even while that release is running."""

import io
import json
import shutil
import subprocess
import zipfile
from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.game import Game
from ludo_access.game.record import record_of
from ludo_access.game.table import Seat
from ludo_access.storage import (
    friends,
    games,
    mistakes,
    people,
    schema,
    totals,
)
from ludo_access.storage.database import Database, data_file
from ludo_access.storage.game_rows import replay
from tests.storage.files import execute, launched, spare_file, use_sample
from tests.support.games import finished_game
from tests.support.program import (
    ROOT,
    Piped,
    positions_in,
    said,
    stats,
)

FIRST_RELEASE = "aa6efe3"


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
    database = Database(data_file())
    teams, places, daily, quick = (games.load(database, n).game for n in (2, 3, 4, 5))
    assert totals.daily_streak(database, daily.day) == 1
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
    assert [each.is_over for each in games.summaries(database, 9)] == [False, True, True]
    held = Seat(name="Ann", person="75d34db5d9fe5a80"), Seat(name="Ben", person="5d3cc9e399f25f20")
    assert people.current(database, held) == (Seat(name="Anna"), Seat())
    assert people.person(database, "Anna").scores == {"はな": (1, 0)}
    assert mistakes.due(database, ["anna", "はな"], daily.day)
    assert "Skill of Anna: about as good as the puppy" in said("stats")
    assert "Anna is green." in said("--new")


def test_the_sample_of_format_4_opens_whole(database):
    use_sample(4)
    (ben,) = friends.everyone(database)
    won, unfinished = (games.load(database, number).game for number in (1, 2))
    assert (ben.name, ben.player.name, ben.is_host) == ("Ben", "Ann", False)
    assert ben.secret.startswith("96efc1e3")
    assert ben.seed == str(unfinished.dice.seed)
    assert (won.mode, won.winners, len(unfinished.plays)) == ("friends", (0,), 6)
    assert [seat.is_remote for seat in unfinished.seats] == [False, True]
    assert people.score(database, "Ann", "Ben") == (1, 0)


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
    assert stats()["people"] == known and execute("PRAGMA user_version") == [
        (len(schema.MIGRATIONS),)
    ]


def test_the_sample_of_format_3_keeps_its_ladder(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/data/format-3.sqlite3", home / "ludo.sqlite3")
    assert "You are on rung 2 of the ladder, facing the hare." in said("stats")


@pytest.fixture
def release(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and the project's history")
    command = ["git", "archive", "--format=zip", FIRST_RELEASE, "ludo_access"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        pytest.skip(f"needs commit {FIRST_RELEASE}: {done.stderr.decode()}")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(tmp_path / "release")
    return tmp_path / "release"


def test_a_running_first_release_is_unharmed_by_the_migration(release, home):
    with Piped("--players", "2", "--pieces", "2", "--seed", "6", cwd=release) as old:
        old.ask("roll")
        assert execute("PRAGMA user_version") == [(1,)]
        told = launched("--quick", "--seed", "2", typed=["set rate 325", "position"])
        assert execute("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
        old.ask("set verbosity full")
        assert "Game 2, unfinished" in old.ask("games")
        played = old.play_out()
    for trouble in ("damaged", "be saved", "not saved", "newer version", "another window"):
        assert trouble not in played + told
    assert {*home.iterdir()} == {data_file(), spare_file()}

    database = Database(data_file())
    database.check()
    theirs, ours = (games.load(database, number).game for number in (1, 2))
    assert theirs.is_over and ours.quick and [str(ours.position)] == positions_in(told)
    assert totals.stats(database).variant == (1, "You win." in played)
    assert execute("SELECT sum(count) FROM faces") == [(len(theirs.rolls) + len(ours.rolls),)]
    settings = dict(execute("SELECT * FROM settings"))
    assert (settings["rate"], settings["verbosity"]) == ("325", '"full"')
    assert database.take_notices() == []
