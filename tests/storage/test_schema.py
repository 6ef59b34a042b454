"""SQLite refuses what no version would write."""

import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from ludo_access.storage import schema
from ludo_access.storage.connection import connect
from ludo_access.version import VERSION
from tests.storage.files import execute, launched, use_sample


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE settings SET value = '{'",
        "UPDATE games SET revision = 'x'",
        "UPDATE results SET won = 0.5",
        "UPDATE results SET person = 99",
        "UPDATE friends SET person = 99",
        "UPDATE people SET name_key = 'ann'",
        "DELETE FROM games",
        "INSERT INTO results VALUES (NULL, 1, 0, '', 2, '', 0, 0, '', 0, 0, 0, 0, 0)",
    ],
)
def test_types_and_references_are_enforced(change):
    with closing(connect(use_sample(5))) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute(change)


def test_the_tables_are_those_of_the_sample_of_this_format():
    declarations = "SELECT name, sql FROM sqlite_master ORDER BY name"
    launched("stats")
    fresh = execute(declarations)
    use_sample(schema.FORMAT)
    assert execute(declarations) == fresh


def test_the_version_has_risen_with_each_format():
    major, minor, *_ = map(int, version("ludo-access").split("."))
    assert version("ludo-access") == VERSION
    assert (major, minor) >= (0, schema.FORMAT)
