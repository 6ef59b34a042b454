"""Ways to meddle with the data file, and a launch that is quick enough to repeat."""

import io
import shutil
import sqlite3
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

from ludo_access.cli import main
from ludo_access.storage import games, schema, spare
from ludo_access.storage.database import data_file
from tests.support.program import ROOT

SAMPLE = ROOT / "tests/data/format-1.sqlite3"
PAGE = 4096


def execute(statement):
    with closing(sqlite3.connect(data_file(), isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def locked(kind="EXCLUSIVE"):
    with closing(sqlite3.connect(data_file(), isolation_level=None)) as db:
        db.execute(f"BEGIN {kind}")
        yield


def root_page(table):
    return execute(f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")[0][0]


def zero(*pages):
    with data_file().open("r+b") as file:
        for page in pages:
            file.seek((page - 1) * PAGE)
            file.write(bytes(PAGE))


def set_aside():
    return [*data_file().parent.glob("damaged-*")]


def spare_file():
    return spare.path_beside(data_file())


def launched(*arguments, typed=()):
    told, keys = io.StringIO(), io.StringIO("\n".join(typed))
    with (
        patch("sys.stdin", keys),
        patch("signal.signal"),
        redirect_stdout(told),
        redirect_stderr(told),
    ):
        assert main(arguments) == 0, told.getvalue()
    return told.getvalue()


def use_sample(version):
    data_file().parent.mkdir(exist_ok=True)
    shutil.copy(ROOT / f"tests/data/format-{version}.sqlite3", data_file())


def every_row(version=None):
    return {table: set(execute(f"SELECT * FROM {table}")) for table in schema.tables(version)}


def back_to_format(version):
    """Drop what later formats added."""
    for table in schema.tables().keys() - schema.tables(version).keys():
        execute(f"DROP TABLE {table}")
    execute(f"PRAGMA user_version = {version}")
    execute("VACUUM")


def stored(database, game, **fields):
    saved = games.SavedGame(game, **fields)
    assert games.save(database, saved)
    return saved
