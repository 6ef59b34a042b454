"""What any release stored opens whole, and no fault in a migration loses any of it."""

import json
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from ludo_access.friends.games import replayed
from ludo_access.game.game import Game
from ludo_access.game.record import words_for
from ludo_access.game.table import Seat
from ludo_access.storage import friends, games, migration, mistakes, schema, tables
from ludo_access.storage import stats as stored_stats
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.storage.examples import person
from tests.storage.files import (
    backup_file,
    every_row,
    execute,
    folder,
    launched,
    seats_at_launch,
    tells_damage,
    use_sample,
)
from tests.support import wording
from tests.support.program import (
    LUDO,
    ROOT,
    Piped,
    needs,
    numbers_in,
    positions_in,
    posix_only,
    quick_first,
    run,
    said,
    stats,
)

FORMAT_1_SETTINGS = (
    "Verbosity: normal", "Language: English", "Level: expert", "Speech: off",
    "Rate: 325 words a minute", "Volume: 100 percent", "Voice: the default", "Echo: off",
    "Sounds: off", "Autoroll: off", "Tutor: on", "Drawing: off", "Color: off",
)  # fmt: skip
# Each color's rolls, and the count of each face: in game 4, and then in all games.
FORMAT_1_DICE = (
    [10, 1, 3, 1, 1, 3, 1],
    [10, 1, 1, 2, 3, 2, 1],
    [12, 3, 1, 3, 1, 1, 3],
    [135, 26, 18, 21, 19, 30, 21],
    [142, 16, 21, 35, 18, 25, 27],
)


def test_the_sample_of_format_1_opens_whole(sample, database):
    told = said(
        typed=["position", "set", "games", "dice", "review 1", "resume 3", "position", "new 2 1"]
    )
    assert positions_in(told) == [
        "red=29,yard,yard green=31,0,yard yellow=21,8,0 turn=red rules=head-start",
        "red=18,56,yard,yard yellow=48,yard,yard,yard turn=yellow rules=blockades",
    ]
    assert wording.RESUMING(number=4).begins(told) and wording.YOU_ROLL(roll=6).is_in(told)
    for setting in FORMAT_1_SETTINGS:
        assert f"{setting}." in told.splitlines()
    for number, state, players, rolls in [
        (4, "unfinished", 3, 32),
        (3, "unfinished", 2, 1),
        (2, "yellow won", 2, 65),
        (1, "yellow won", 2, 190),
    ]:
        listed = wording.GAME_LISTED(number=number, state=state, players=f"{players} players")
        assert listed(count=rolls, date="December 25").is_in(told)
    for counts in FORMAT_1_DICE:
        assert counts in map(numbers_in, told.splitlines())
    family, resumed, new = (games.load(database, number).game for number in (3, 4, 5))
    assert [seat.name for seat in family.seats] == ["Ann", "はな"] and family.practice
    assert [seat.level for seat in resumed.seats] == [None, "expert", "expert"]
    assert (str(new.start), new.level) == (
        "red=0,yard,yard yellow=0,yard,yard turn=red rules=head-start",
        "expert",
    )
    assert stats()["by_players"]["2"]["played"] == 1


def test_the_sample_of_format_2_opens_whole():
    use_sample(2)
    assert stats().items() >= json.loads((ROOT / "tests/data/format-2.json").read_bytes()).items()
    told = said(typed=["position", "stats Ann", "puzzle", "position", "rematch"])
    assert positions_in(told) == [
        "red=23,8 yellow=11,yard turn=yellow rules=easy-finish,head-start",
        "red=47,yard green=35,yard yellow=12,16 turn=red rules=head-start,play-on",
    ]
    assert wording.LEADS_IN_GAMES(name="Ann", other="はな", count=1, behind=0).is_in(told)
    assert wording.SKILL_OF_TOO_SOON(name="Ann", count=25).is_in(told)
    assert [seat.name for seat in seats_at_launch("--new")] == ["Ann", "", "はな", ""]
    database = Database(data_file())
    teams, places, daily, quick = (games.load(database, n).game for n in (2, 3, 4, 5))
    assert stored_stats.daily_streak(database, daily.day) == 1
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
    anna, hana = person(database, "Anna"), person(database, "はな")
    assert stored_stats.scores(database, anna) == {hana: (1, 1)}
    assert mistakes.due(database, [anna, hana], daily.day)
    assert wording.SKILL_OF(name="Anna", rival="the puppy").is_in(said("stats"))
    assert seats_at_launch("--new")[1].name == "Anna"


def test_the_sample_of_format_4_opens_whole(database):
    use_sample(4)
    (ben,) = friends.everyone(database)
    won, unfinished = (games.load(database, number).game for number in (1, 2))
    assert (ben.seat.name, ben.player.name, ben.was_invited) == ("Ben", "Ann", True)
    assert ben.secret.startswith("96efc1e3")
    (table,) = tables.load(database)
    assert (table.shared.id, table.is_hosted_here) == (str(unfinished.dice.seed), True)
    assert table.shared.playing.record == words_for(unfinished.plays)
    assert (won.mode, won.winners, len(unfinished.plays)) == ("friends", (0,), 6)
    assert [seat.is_remote for seat in unfinished.seats] == [False, True]
    assert stored_stats.scores(database, ben.player.person) == {ben.seat.person: (1, 1)}


def test_the_sample_of_format_3_keeps_its_ladder():
    use_sample(3)
    assert wording.YOU_ARE_ON_RUNG(rung=2, rivals="the hare").is_in(said("stats"))


def test_the_sample_of_format_5_opens_whole(database):
    use_sample(5)
    assert stats().items() >= json.loads((ROOT / "tests/data/format-5.json").read_bytes()).items()
    (ben,) = friends.everyone(database)
    assert (ben.seat.name, ben.player.name, ben.was_invited) == ("Ben", "Ann", True)
    assert ben.secret.startswith("e469e2a5")
    (table,) = tables.load(database)
    unfinished = games.with_friends(database, replayed(table.shared, table.shared.playing)).game
    assert [seat.is_remote for seat in unfinished.seats] == [False, True]
    assert unfinished.plays and not unfinished.is_over
    assert stored_stats.daily_streak(database, games.load(database, 3).game.day) == 1
    assert mistakes.due(database, [ben.player.person], date.max)
    told = said(typed=["stats Ann", "games", "set rate"])
    for expected in (
        wording.RESUMING(number=8),
        wording.LEADS_IN_GAMES(name="Ben", other="Ann", count=1, behind=0),
        wording.GAME_LISTED(number=6, state="yellow won", players="3 players", count=45),
        wording.PEOPLE(names="Ann and はな"),
    ):
        assert expected.is_in(told)
    assert "Rate: 325" in told and not tells_damage(told)
    assert seats_at_launch("--new") == (Seat(name="Ann"), Seat("fox"))


def test_the_names_of_format_1_become_people(sample):
    assert stats()["people"] == {name: {"played": 0, "won": 0} for name in ("Ann", "はな")}


@pytest.mark.parametrize("old_format", [1, 2, 3, 4])
def test_an_old_file_is_backed_up_and_migrated_once(old_format, monkeypatch):
    before = every_row(use_sample(old_format))
    launched("stats")
    assert every_row(backup_file(old_format)) == before
    assert folder() == {"ludo.sqlite3", "spare.sqlite3", backup_file(old_format).name}
    monkeypatch.setattr(migration, "upgrade", None)
    assert not tells_damage(launched())


@posix_only
def test_a_link_to_an_old_file_stays_a_link(sample, tmp_path):
    sample.symlink_to(sample.rename(tmp_path / "elsewhere.sqlite3"))
    launched("stats")
    assert sample.is_symlink() and execute("PRAGMA user_version") == [(schema.FORMAT,)]


@pytest.mark.parametrize("is_long", [False, True])
def test_only_a_long_migration_says_that_it_is_working(sample, is_long):
    columns = "revision, recency, played_on, start, seed, first_rolls, humans, level, names"
    for _ in range(7 if is_long else 1):
        execute(f"INSERT INTO games SELECT NULL, {columns}, practice, '' FROM games")
    done = run("stats", "--json")
    assert json.loads(done.stdout) and wording.UPDATING.count_in(done.stderr) == is_long
    assert run("stats").stderr == ""


@needs("prlimit")
def test_a_full_disk_postpones_the_migration_and_play_goes_on(sample):
    import resource

    before, unlimited = sample.read_bytes(), resource.RLIM_INFINITY
    # The backup fits, but the migrated file does not.
    with Piped(command=["prlimit", f"--fsize={len(before)}:unlimited", *LUDO]) as game:
        assert wording.RESUMING(number=4).is_in(game.opening)
        assert wording.CANNOT_SAVE.is_in(game.opening)
        game.ask("1"), game.ask("1")  # The tutor asks for it twice.
        reached = positions_in(game.ask("position"))
        assert sample.read_bytes() == before
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert game.ask("quit") == f"{wording.SAVED_GOODBYE.text}\n"
    told = said(typed=["position"])
    assert wording.RESUMING(number=4).is_in(told) and positions_in(told) == reached


def test_windows_that_open_an_old_file_together_lose_nothing():
    use_sample(4)
    with ThreadPoolExecutor(3) as pool:
        told = list(pool.map(lambda n: said("--seed", n, typed=["roll"]), range(3)))
    assert all(wording.SAVED_GOODBYE.ends(each) and not tells_damage(each) for each in told)
    assert execute("SELECT count(*) FROM games") == [(2 + 3,)] and backup_file(4).exists()


# It kills itself before a given call of SQLite or of the file system, and tells how many there are.
_KILLED = """
import os, sys
from ludo_access.game.record import words_for
from ludo_access.storage import migration
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file

def count(frame, event, function):
    global calls
    if event == "c_call" and function.__name__ in steps:
        calls += 1
        if calls == int(sys.argv[1]):
            os.kill(os.getpid(), 9)

calls, database = 0, Database(data_file())
steps = {"execute", "executemany", "close", "open", "write", "fsync", "replace", "unlink"}
sys.setprofile(count)
database.read(lambda db: None)
database.make_spare()
print(calls)
"""


@posix_only
@pytest.mark.parametrize("points", quick_first([5, 100]))
@pytest.mark.parametrize("old_format", [1, *quick_first([4, 2, 3])])
def test_a_migration_that_is_killed_loses_nothing(old_format, points, home):
    command = [sys.executable, "-c", _KILLED]
    before = every_row(use_sample(old_format))
    calls, expected = int(said(0, command=command)), every_row()
    for call in range(1, calls, calls // points):
        shutil.rmtree(home)
        use_sample(old_format)
        assert run(call, command=command).returncode == -signal.SIGKILL
        assert "damaged" not in launched("stats")
        assert (every_row(), every_row(backup_file(old_format))) == (expected, before), call
