"""The first release, taken from git history, shares a file with this version."""

import io
import shutil
import subprocess
import zipfile

import pytest

from ludo_access.storage import games, totals
from ludo_access.storage.database import Database, data_file
from tests.storage.files import execute, launched, spare_file
from tests.support.program import ROOT, Piped, positions_in

FIRST_RELEASE = "aa6efe3"


@pytest.fixture
def release(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and the project's history")
    command = ["git", "archive", "--format=zip", FIRST_RELEASE, "ludo_access"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        pytest.skip(f"needs commit {FIRST_RELEASE}: {done.stderr.decode()}")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(tmp_path / "release")
    return tmp_path / "release"


def test_a_running_first_release_is_unharmed_by_the_migration(release, home):
    with Piped("--players", "2", "--pieces", "2", "--seed", "6", cwd=release) as old:
        old.ask("roll")
        assert execute("PRAGMA user_version") == [(1,)]
        told = launched("--quick", "--seed", "2", typed=["set rate 325", "position"])
        assert execute("PRAGMA user_version") == [(3,)]
        old.ask("set verbosity full")
        assert "Game 2, unfinished" in old.ask("games")
        played = old.play_out()
    for trouble in ("damaged", "be saved", "not saved", "newer version", "another window"):
        assert trouble not in played + told
    assert {*home.iterdir()} == {data_file(), spare_file()}

    database = Database(data_file())
    database.check()
    theirs, ours = (games.load(database, number).game for number in (1, 2))
    assert theirs.is_over and ours.quick and [str(ours.position)] == positions_in(told)
    assert totals.stats(database).variant == (1, "You win." in played)
    assert execute("SELECT sum(count) FROM faces") == [(len(theirs.rolls) + len(ours.rolls),)]
    settings = dict(execute("SELECT * FROM settings"))
    assert (settings["rate"], settings["verbosity"]) == ("325", '"full"')
    assert database.take_notices() == []
