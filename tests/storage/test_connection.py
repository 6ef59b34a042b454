import pytest

from ludo_access.storage.database import data_file
from tests.storage.files import (
    execute,
    launched,
)
from tests.support.program import said


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("settings SET value = x'00' WHERE name = 'echo'", 4),
        ("games SET humans = 1.5 WHERE number = 4", 3),
        ("games SET revision = 'x'", 4),
        ("games SET recency = 'x' WHERE number = 1", 4),
        ("games SET record = CAST(x'ff' AS TEXT) WHERE number = 4", 3),
        ("results SET played = 'x'", 4),
        ("streaks SET best = 'x'", 4),
        ("faces SET count = 'x'", 4),
    ],
)
def test_a_value_of_the_wrong_type_is_damage(sample, change, kept):
    execute(f"UPDATE {change}")
    launched("--help")
    told = launched(typed=["1", "1", "stats", "dice", "set rate"])
    assert (
        told.count("was damaged") == 1
        and "Rate: 325 words a minute." in told
        and "Game saved" in told
    )
    assert execute("SELECT count(*) FROM games WHERE played_on AND seed IN (3, 5)") == [(2,)]
    assert execute("SELECT count(*) FROM games")[0][0] >= kept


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
