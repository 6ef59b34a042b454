import shutil
from pathlib import Path
from random import Random

import pytest

from ludo_access.storage import games
from ludo_access.storage.database import Database, data_file
from tests.storage.files import (
    PAGE,
    SAMPLE,
    execute,
    launched,
    root_page,
    set_aside,
    spare_file,
    zero,
)
from tests.support.program import positions_in
from tests.support.talk import Talk

FORMAT_VERSION = range(60, 64)


def test_a_newer_format_in_mid_game_is_not_damage():
    talk = Talk()
    execute("ALTER TABLE games RENAME TO matches")
    execute("PRAGMA user_version = 99")
    before = data_file().read_bytes()
    assert "newer version" in talk("roll")
    assert talk("quit") == "Your latest changes are not saved.\nGoodbye."
    assert (data_file().read_bytes(), set_aside()) == (before, [])


@pytest.mark.parametrize("table", ["results", "sqlite_master"])
def test_a_lost_page_costs_only_its_own_rows(sample, table):
    listed = launched(typed=["games"])
    zero(1 if table == "sqlite_master" else root_page(table))
    told = launched(typed=["stats"])
    assert told.count("was damaged") == 1 and told.endswith("Game saved. Goodbye.\n")
    assert launched(typed=["games"]) == listed
    assert "Rate: 325 words a minute." in launched(typed=["set rate"])


def test_rows_beyond_a_lost_page_are_kept(sample):
    columns = "revision, recency, played_on, start, seed, first_rolls, humans, level, names"
    for _ in range(5):
        execute(f"INSERT INTO games SELECT NULL, {columns}, practice, record FROM games")
    zero(sample.read_bytes().index(b"10 30 61 11 50", 14 * PAGE) // PAGE + 1)
    assert "was damaged" in launched(typed=["games 100"])
    ((count, last),) = execute("SELECT count(*), max(number) FROM games")
    assert 128 - 25 < count < 128 == last


def test_what_is_in_memory_is_carried_over_and_counted_once():
    talk = Talk("red=54,56,56,56 yellow=1,1,1,1 turn=red", dice=(1, 1, 1))
    talk("set rate 325", "roll", "roll")
    totals = "SELECT sum(count), (SELECT sum(played) FROM results) FROM faces"
    zero(root_page("games"), root_page("settings"))
    assert "was damaged" in talk("games")
    assert execute(totals) == [(3, 1)]
    assert games.load(Database(data_file()), 1).game == talk.game
    assert execute("SELECT value FROM settings WHERE name = 'rate'") == [("325",)]


def test_a_second_window_uses_the_replacement():
    first, second = Talk(seed=1), Talk(seed=2)
    zero(root_page("games"))
    assert "was damaged" in first("games")
    assert second("stats", "quit") == "Game saved. Goodbye."
    assert len(set_aside()) == 1
    assert execute("SELECT number, seed FROM games") == [(1, "1"), (2, "2")]


def test_a_file_that_cannot_be_replaced_yet_is_read_and_replaced_later(sample, monkeypatch):
    def refuse(*_):
        raise PermissionError("as on Windows, while the file is open")

    launched()
    zero(1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        told = launched(typed=["set rate"])
    assert (
        "Another program" in told
        and "Resuming game 4." in told
        and "Rate: 325 words a minute." in told
    )
    assert {*sample.parent.iterdir()} == {sample, spare_file()}
    assert "was damaged" in launched()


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


def bits(count):
    """Half from anywhere, and half from the bytes in use, since most of the file is empty."""
    data, rng = SAMPLE.read_bytes(), Random(10)
    used = [bit for bit in range(len(data) * 8) if data[bit // 8] or bit < 800]
    return rng.sample(range(len(data) * 8), count // 2) + rng.sample(used, count // 2)


@pytest.mark.parametrize("count", [20, pytest.param(2000, marks=pytest.mark.soak)])
def test_any_flipped_bit_gives_a_true_message(sample, count):
    for bit in [18 * 8 + 1, *bits(count)]:
        data = bytearray(SAMPLE.read_bytes())
        data[bit // 8] ^= 1 << bit % 8
        sample.write_bytes(data)
        spare_file().unlink(missing_ok=True)
        if bit % 2:
            shutil.copy(SAMPLE, spare_file())
        # Against classic, since the expert's thinking would be most of the time.
        typed = ["games", "stats", "dice", "set level classic", "1", "1", "position"]
        told = launched("stats") + launched(typed=typed)
        for untrue in ("Free some space", "Another program", "cannot be used", "There is no game"):
            assert untrue not in told, bit
        assert told.count("was damaged") == len(set_aside()) <= 1, bit
        if "newer version" in told:
            assert bit // 8 in FORMAT_VERSION and sample.read_bytes() == data, bit
        else:
            assert told.endswith("Game saved. Goodbye.\n"), bit
            assert positions_in(launched(typed=["position"])) == positions_in(told), bit
        for each in set_aside():
            each.unlink()
