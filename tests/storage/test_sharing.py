import time

import pytest

from ludo_access.game.table import Seat
from ludo_access.storage import games
from ludo_access.storage.database import Database, data_file
from tests.storage.files import execute, launched, locked
from tests.support.talk import Talk


def timed(action):
    began = time.monotonic()
    return action(), time.monotonic() - began


def test_a_lock_is_told_soon_and_everything_is_saved_once_it_is_gone():
    talk = Talk("red=54,56,56,56 yellow=1,1,1,1 turn=red", dice=(1, 1, 1))
    with locked():
        told, seconds = timed(lambda: talk("roll"))
        assert told.startswith("Another program has the data file.") and seconds < 2
        told, seconds = timed(lambda: talk("roll"))
        assert "You win." in told and "Another program" not in told and seconds < 0.5
        talk("set rate 325", "new quick")
    talk("score")
    assert execute("SELECT number FROM games ORDER BY recency") == [(1,), (2,)]
    assert execute("SELECT played FROM results") == [(1,)]
    assert execute("SELECT value FROM settings WHERE name = 'rate'") == [("325",)]


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_file_of_format_1_that_is_locked_at_launch_is_read_whole(sample, kind):
    with locked(kind):
        told = launched(typed=["set rate", "games", "stats", "1", "1"])
    for expected in (
        "Resuming game 4.",
        "Rate: 325 words a minute.",
        "Game 1,",
        "0 wins in 1 game",
        "not saved",
    ):
        assert expected in told
    assert told.count("Another program") == 1


def test_a_change_of_level_is_not_undone_by_another_window():
    first, second = Talk(), Talk(seed=2)
    second("resume 1")
    first("set level expert")
    assert "another window" in second("roll")
    assert second.game.level == "expert"


def test_a_quick_game_resumes_as_quick():
    launched("--quick")
    assert "Autoroll: on." in launched(typed=["set autoroll"])


def test_any_seating_comes_back():
    seats = (Seat("easy"), Seat(), Seat("classic"), Seat(name="Ann"))
    talk = Talk("red=1 green=1 yellow=1 blue=1 turn=green", seats=seats)
    assert games.load(Database(data_file()), 1).game == talk.game
