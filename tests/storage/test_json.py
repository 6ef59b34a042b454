import pytest

from ludo_access.storage.database import data_file
from tests.storage.files import execute, launched
from tests.support.program import said


@pytest.mark.parametrize("harm", [r"\u083d", r"\ud8zd"], ids=["lone surrogate", "not JSON"])
@pytest.mark.parametrize(
    ("table", "column", "clause"),
    [
        ("games", "names", ""),
        ("game_details", "seats", ""),
        ("settings", "value", "WHERE name = 'seats'"),
        ("settings", "value", "WHERE name = 'voices'"),
    ],
    ids=["names", "seats", "remembered seats", "voices"],
)
def test_a_damaged_byte_in_json_is_told_and_mended(table, column, clause, harm):
    seats = "easy Ann😀" if table == "game_details" else "Ann😀 Ben"
    launched(typed=[f"new {seats}"])
    execute(r"""REPLACE INTO settings VALUES ('voices', '{"en": "\ud83d\ude00"}')""")
    launched()
    sound = data_file().read_bytes()
    execute(rf"UPDATE {table} SET {column} = replace({column}, '\ud83d', '{harm}') {clause}")
    assert data_file().read_bytes() != sound
    told = launched(typed=["people", "games", "new"])
    assert told.count("was damaged") == 1 and "Resuming game 2." in told and "Ann😀" in told
    assert execute("SELECT value FROM settings WHERE name = 'voices'") == [
        (r'{"en": "\ud83d\ude00"}',)
    ]


def test_doctor_finds_half_an_emoji_in_an_old_game():
    launched("--seats", "Ann😀,Ben", typed=["new 2 1"])
    execute(r"UPDATE games SET names = replace(names, '\ud83d', '\u083d')")
    told = said("doctor")
    assert "The data file was damaged" in told and "Data file: fine" not in told
    assert "Ann😀" in launched(typed=["resume 1"])
