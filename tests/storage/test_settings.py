import pytest

from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from ludo_access.storage.settings import load_settings, peek_at_settings, store_settings
from tests.storage.files import execute, folder, ruin


def test_only_this_runs_choices_are_stored_again_after_a_repair(database):
    store_settings(Database(data_file()), {"rate": 300, "echo": False})
    store_settings(database, {"language": "ja"})
    database.make_spare()
    store_settings(database, {"rate": 250})
    ruin()
    database.check()
    database.queue.flush()
    assert peek_at_settings(data_file()) == {
        "rate": 250,
        "echo": False,
        "language": "ja",
        "checked": True,
    }


def test_peeking_makes_no_file(home):
    home.mkdir()
    assert (peek_at_settings(data_file()), folder()) == ({}, set())


@pytest.mark.parametrize("text", ["{", "[" * 100_000], ids=["cut short", "too deep"])
def test_an_old_setting_that_is_not_json_is_left_out(sample, database, text):
    execute(f"REPLACE INTO settings VALUES ('echo', '{text}')")
    for found in peek_at_settings(sample), load_settings(database):
        assert found["rate"] == 325 and "echo" not in found
