"""Games and settings, stored and read back without a conversation."""

from datetime import date

import pytest

from ludo_access import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat, humans_first
from ludo_access.storage import games
from ludo_access.storage.database import Unwritable, data_file, voices_folder
from ludo_access.storage.settings import StoredSettings, stored_language
from tests.storage.files import execute

START = "red=1,2 yellow=1,2 turn=red"


def stored(database, seed=1, seats=None, quick=False):
    """A human's choice, a computer's, and a roll that waits."""
    seats = seats or humans_first(2, 1, "classic", ["Ann"])
    game = Game(Position.parse(START), Dice(seed, (3, 4, 2)), seats, quick=quick)
    while len(game.rolls) < 3:
        game.choose(game.pending_moves[0]) if game.pending_roll else game.roll()
    saved = games.SavedGame(game)
    assert games.save(database, saved)
    return saved


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    "seats", [None, humans_first(2, 2, names=["Ann", "Bo"]), (Seat("easy"), Seat(name="Bo"))]
)
def test_everything_about_a_saved_game_comes_back(database, seats, quick):
    saved = stored(database, seats=seats, quick=quick)
    assert games.load(database, 1) == saved
    assert (saved.number, saved.revision) == (1, 1) and date.fromisoformat(saved.played_on)
    assert games.load(database, 2) is None


def test_a_plain_game_needs_only_the_first_format(database):
    stored(database)
    columns = "start, seed, first_rolls, humans, level, names, practice, substr(record, 1, 4)"
    expected = (START, "1", "342", 1, "classic", '["Ann"]', 0, "31 4")
    assert execute(f"SELECT {columns} FROM games") == [expected]
    assert execute("SELECT * FROM game_details") == []


@pytest.mark.parametrize(
    "change",
    [
        *(f"games SET record = '{each}'" for each in ("33", "30", "31z", "3 31", "31 4", "x")),
        "games SET start = 'red=1,56 yellow=1,2 turn=red', record = '3'",
        "games SET humans = 0",
        "games SET humans = 3",
        "games SET level = 'wizard'",
        "games SET first_rolls = '7'",
        "games SET played_on = 'today'",
        """game_details SET seats = '[[null, ""]]'""",
        """game_details SET seats = '[["easy", ""], ["easy", ""]]'""",
        """game_details SET seats = '[[null, ""], ["wizard", ""]]'""",
    ],
)
def test_a_game_that_cannot_have_been_played_is_unreadable(database, change):
    saved = stored(database, quick=True)
    execute(f"UPDATE {change}")
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 1)
    assert not games.is_stored(database, saved)


def test_the_games_played_last_come_first(database):
    first, *_ = (stored(database, seed) for seed in range(3))
    assert games.recent_numbers(database, 2) == [3, 2]
    assert games.make_latest(database, first)
    assert not games.make_latest(database, games.SavedGame(first.game, 9))
    assert games.recent_numbers(database, 9) == [1, 3, 2]


def test_a_game_that_another_window_played_on_is_stored_but_not_overwritten(database):
    mine, theirs = stored(database), games.load(database, 1)
    assert games.is_stored(database, mine)
    theirs.game.choose(theirs.game.pending_moves[0])
    assert not games.is_stored(database, theirs)
    assert games.save(database, theirs) and games.is_stored(database, mine)
    mine.game.choose(mine.game.pending_moves[1])
    assert not games.is_stored(database, mine)
    with pytest.raises(games.ChangedElsewhereError):
        games.save(database, mine)
    assert games.load(database, 1) == theirs


def test_a_game_whose_number_went_to_another_gets_a_new_one(database):
    lost = stored(database, quick=True)
    execute("DELETE FROM games")
    assert not games.is_stored(database, lost)
    other = stored(database, seed=2)
    assert not games.is_stored(database, lost) and games.save(database, lost)
    assert [games.load(database, number) for number in (1, 2)] == [other, lost]
    assert execute("SELECT sum(count) FROM faces") == [(6,)]


def test_only_lost_settings_are_stored_again(database):
    settings = StoredSettings(database)
    settings.store({"rate": 300, "language": "ja"})
    execute("DELETE FROM settings WHERE name = 'language'")
    execute("UPDATE settings SET value = '250'")
    assert (settings.unsaved, stored_language(database.path)) == (set(), "")
    settings.find_lost()
    settings.catch_up()
    assert StoredSettings(database).values == {"rate": 250, "language": "ja"}
    assert stored_language(database.path) == "ja"


def test_asking_for_the_language_makes_no_file(home):
    home.mkdir()
    assert (stored_language(data_file()), [*home.iterdir()]) == ("", [])


def test_a_folder_that_cannot_be_made_is_told_once_with_its_cause(database, home):
    home.write_text("a file is in the way")
    database.check()
    assert not games.recent_numbers(database, 1)
    (notice,) = database.take_notices()
    assert notice == Unwritable(database.path, notice.cause) and home.name in notice.cause
    assert database.take_notices() == []


def test_where_the_files_are(home, monkeypatch):
    assert (data_file(), voices_folder()) == (home / "ludo.sqlite3", home / "voices")
    monkeypatch.setenv("LUDO_ACCESS_VOICES", str(home / "elsewhere"))
    assert voices_folder() == home / "elsewhere"


def test_a_change_outside_the_record_is_not_stored_until_it_is_saved(database):
    saved = stored(database)
    saved.game.seats = humans_first(2, 1, "easy")
    assert not games.is_stored(database, saved)
    assert games.save(database, saved) and games.is_stored(database, saved)


@pytest.mark.parametrize("text", ["{", "[" * 100_000], ids=["cut short", "too deep"])
def test_a_setting_that_is_not_json_is_left_out(database, text):
    StoredSettings(database).store({"rate": 300, "echo": True})
    execute(f"UPDATE settings SET value = '{text}' WHERE name = 'echo'")
    assert StoredSettings(database).values == {"rate": 300}


def test_a_humans_choice_is_never_read_as_a_computers(database):
    stored(database, seats=humans_first(2, 2), quick=True)
    assert games.load(database, 1)
    execute("UPDATE games SET humans = 1")
    with pytest.raises(games.UnreadableGameError):
        games.load(database, 1)
