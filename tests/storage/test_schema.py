from importlib.metadata import version

from ludo_access.storage import (
    schema,
)
from tests.storage.files import execute, launched


def test_a_failed_migration_changes_nothing_and_play_goes_on(sample, home, monkeypatch):
    before = sample.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("nonsense",)])
    told = launched(typed=["1", "1", "games"])  # The tutor asks for it twice.
    assert told.count("cannot be used") == 1 and "nonsense" in told and "Resuming game 4." in told
    assert "Game saved" not in told
    assert sample.read_bytes() == before
    assert {path.name for path in home.iterdir()} <= {sample.name, "spare.sqlite3"}


def test_migrating_leaves_the_tables_of_format_1_as_they_are(sample):
    query = "SELECT * FROM sqlite_master WHERE rootpage <= 11"
    before = execute(query)
    launched()
    assert execute(query) == before and execute("PRAGMA user_version") == [
        (len(schema.MIGRATIONS),)
    ]


def test_the_version_has_risen_with_each_format():
    major, minor, *_ = map(int, version("ludo-access").split("."))
    assert (major, minor) >= (0, len(schema.MIGRATIONS))
