"""Ways to meddle with the data file, and a launch that is quick enough to repeat."""

import io
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

from ludo_access.cli import main
from ludo_access.storage import copies, games, schema
from ludo_access.storage.database import Database
from ludo_access.storage.paths import data_file
from tests.support import wording
from tests.support.program import LUDO, ROOT

PAGE = 4096
# The program without root's right to write everywhere.
_IS_ROOT = os.name == "posix" and os.geteuid() == 0
AS_USER = ["setpriv", "--bounding-set=-dac_override", *LUDO] if _IS_ROOT else LUDO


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
    return copies.spare_path(data_file())


def backup_file(old_format):
    return copies.backup_path(data_file(), old_format)


def folder():
    return {path.name for path in data_file().parent.iterdir()}


def ruin():
    data_file().write_bytes(b"noise" * 999)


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


def seats_at_launch(*arguments):
    """Launch the game, and return the seats of the one that it opens."""
    launched(*arguments)
    return games.latest(Database(data_file())).game.seats


def tells_damage(told):
    return wording.SET_ASIDE.is_in(told) or wording.GAME_IS_DAMAGED.is_in(told)


def sample_path(version):
    return ROOT / f"tests/data/format-{version}.sqlite3"


def use_sample(version):
    data_file().parent.mkdir(exist_ok=True)
    return shutil.copy(sample_path(version), data_file())


def every_row(path=None):
    with closing(sqlite3.connect(path or data_file())) as db:
        return {name: set(db.execute(f"SELECT * FROM {name}")) for name in schema.table_names(db)}


def stored(database, game, **fields):
    saved = games.SavedGame(game, **fields)
    assert games.save(database, saved)
    return saved
