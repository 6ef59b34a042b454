from datetime import date
from random import Random

import pytest

from ludo_access.game.table import Seat, humans_first
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.games import UnreadableGameError
from ludo_access.storage.paths import data_file
from tests.storage.examples import START, part_played
from tests.storage.files import execute
from tests.support.games import finished_game, random_opening, random_seats
from tests.support.talk import Talk


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    "seats", [None, humans_first(2, 2, names=["Ann", "Bo"]), (Seat("easy"), Seat(name="Bo"))]
)
def test_everything_about_a_saved_game_comes_back(database, seats, quick):
    saved = part_played(database, seats=seats, quick=quick)
    assert games.load(database, 1) == saved
    assert (saved.number, saved.revision) == (1, 1) and saved.last_played_date == date.today()
    assert games.load(database, 2) is None


def test_a_game_is_one_row_with_no_name_in_it(database):
    ann = part_played(database).game.seats[0].person
    seats = f'[{{"person": {ann}}}, {{"level": "classic"}}]'
    columns = "start, seed, first_rolls, seats, practice, substr(record, 1, 4)"
    assert execute(f"SELECT {columns} FROM games") == [(START, "1", "342", seats, 0, "31 4")]


@pytest.mark.parametrize(
    "change",
    [
        *(f"games SET record = '{each}'" for each in ("33", "30", "31z", "3 31", "31 4", "x")),
        "games SET start = 'red=1,56 yellow=1,2 turn=red', record = '3'",
        "games SET first_rolls = '7'",
        "games SET last_played_date = 'today'",
        "games SET origin = 'red=1 green=1 yellow=1 turn=red'",
        "games SET seats = '[{}]'",
        "games SET seats = '[{}, {}, {}]'",
        "games SET seats = '[{'",
        """games SET seats = '[{"level": "easy"}, {"level": "easy"}]'""",
        """games SET seats = '[{}, {"level": "wizard"}]'""",
    ],
)
def test_a_game_that_cannot_have_been_played_is_unreadable(database, change):
    saved = part_played(database, quick=True)
    execute(f"UPDATE {change}")
    with pytest.raises(UnreadableGameError):
        games.load(database, 1)
    assert not games.is_stored(database, saved)


def test_a_humans_choice_is_never_read_as_a_computers(database):
    part_played(database, seats=humans_first(2, 2), quick=True)
    assert games.load(database, 1)
    execute("""UPDATE games SET seats = '[{}, {"level": "classic"}]'""")
    with pytest.raises(UnreadableGameError):
        games.load(database, 1)


def test_any_game_comes_back_as_it_was_stored():
    database = Database(data_file())
    for seed in range(12):
        start = random_opening(rng := Random(seed))
        game = finished_game(seed, start, seats=random_seats(rng, len(start.steps), 1 + seed % 2))
        if seed % 3:
            game.undo()
        saved = games.SavedGame(game)
        assert games.save(database, saved)
        assert games.load(database, saved.number).game == game


def test_any_seating_comes_back():
    seats = (Seat("easy"), Seat(), Seat("classic"), Seat(name="Ann"))
    talk = Talk("red=1 green=1 yellow=1 blue=1 turn=green", seats=seats)
    assert games.load(Database(data_file()), 1).game == talk.game
