import pytest

from ludo_access.storage.database import data_file
from ludo_access.storage.settings import StoredSettings, stored_language
from tests.storage.files import execute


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


@pytest.mark.parametrize("text", ["{", "[" * 100_000], ids=["cut short", "too deep"])
def test_a_setting_that_is_not_json_is_left_out(database, text):
    StoredSettings(database).store({"rate": 300, "echo": True})
    execute(f"UPDATE settings SET value = '{text}' WHERE name = 'echo'")
    assert StoredSettings(database).values == {"rate": 300}
