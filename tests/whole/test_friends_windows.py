"""Windows Python under Wine meets a friend on Linux, through a real server."""

import os
import re
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from tests.support.program import (
    LUDO,
    WINDOWS_LUDO,
    WINDOWS_PYTHON,
    answer_to,
    eventually,
    is_prompt,
    needs,
    run,
)
from tests.support.terminal import Tty

COMPILER = "x86_64-w64-mingw32-gcc"
CODE = re.compile(r"The code is (\d{3} \d{3} \d{3})")
pytestmark = [pytest.mark.soak, needs("wine", "micromamba", "uv", COMPILER)]


class Side:
    """A piped copy, whose output is read as it comes."""

    def __init__(self, *arguments, command=LUDO, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(
            [*command, *arguments], encoding="utf-8", **pipes, **options
        )
        self.told, self._prompts, self._answers = "", 0, 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._reader.join(10)

    @property
    def is_asked(self):
        return self._prompts > self._answers

    @property
    def has_ended(self):
        return self.process.poll() is not None

    def code(self):
        found = eventually(lambda: CODE.search(self.told), 120)
        assert found, self.told
        return found[1]

    def ask(self, command):
        assert eventually(lambda: self.is_asked, 60), self.told
        self._answers += 1
        print(command, file=self.process.stdin, flush=True)

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self.told += line
                self._prompts += is_prompt(line)


def stored_game(home):
    with closing(sqlite3.connect(home / "ludo.sqlite3")) as db:
        query = "SELECT seed, record FROM games ORDER BY number DESC"
        return db.execute(query).fetchone()


def assert_they_agree(host, guest, host_home, guest_home):
    """Play to the end, and compare what each has stored."""
    sides = host, guest

    def is_over():
        return all(side.has_ended for side in sides)

    while not is_over():
        is_alive = eventually(lambda: host.is_asked or guest.is_asked or is_over(), 120)
        assert is_alive, (host.told, guest.told)
        for side in sides:
            if side.is_asked:
                side.ask(answer_to(side.told))
    assert [side.process.returncode for side in sides] == [0, 0], (host.told, guest.told)
    assert sorted("You win" in side.told for side in sides) == [False, True]
    seed, record = stored_game(host_home)
    assert (seed, record) == stored_game(guest_home)
    assert len(record.split()) > 20


@pytest.mark.usefixtures("relay")
@pytest.mark.parametrize("windows_hosts", [True, False], ids=["Windows hosts", "Linux hosts"])
def test_a_whole_game_agrees_roll_for_roll(windows_hosts, tmp_path):
    assert run("-c", "import wormhole", command=[WINDOWS_PYTHON]).returncode == 0
    homes = tmp_path / "host", tmp_path / "guest"

    def options(home, is_windows):
        env = os.environ | {"LUDO_ACCESS_HOME": f"Z:{home}" if is_windows else str(home)}
        return {"command": WINDOWS_LUDO if is_windows else LUDO, "env": env}

    with (
        Side("invite", "--quick", "--names", "Zoë", **options(homes[0], windows_hosts)) as host,
        Side(
            "join", host.code(), "--names", "けん", **options(homes[1], not windows_hosts)
        ) as guest,
    ):
        assert_they_agree(host, guest, *homes)
    assert "けん is here." in host.told
    assert "Zoë" in guest.told


@pytest.mark.usefixtures("relay")
def test_copy_puts_the_code_on_the_clipboard():
    def shown():  # Wine paints its console with cursor moves, so read the screen.
        return " ".join("".join(tty.screen().display).split())

    paste = (
        "import win32clipboard as c; c.OpenClipboard(); print(c.GetClipboardData(c.CF_UNICODETEXT))"
    )
    with Tty("invite", "--names", "Ann", command=WINDOWS_LUDO, wait=False) as tty:
        code = eventually(lambda: CODE.search(shown()), 120)
        assert code, shown()
        tty.send("copy\r")
        assert eventually(lambda: "Copied." in shown(), 60), shown()
        assert run("-c", paste, command=[WINDOWS_PYTHON]).stdout.strip() == code[1]
