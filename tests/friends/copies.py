"""Copies of the real program that meet through pipes."""

import os
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

from ludo_access.game.dice import Dice
from ludo_access.storage.paths import data_file
from tests.support.program import answer_to, eventually, is_prompt, quiet_environment

SHORT_TIMERS = {"PING_SECONDS": 1.0, "_BRIDGE_SECONDS": 1, "_DEAD_CLAIM_SECONDS": 1.5}


class Copy:
    """One person's data folder, and the latest run of the program in it."""

    def __init__(self, home, servers, language="en", **link_constants):
        self.home, self.language, self.link_constants = home, language, link_constants
        self.environment = quiet_environment(home) | servers
        self.process = None

    @property
    def full_environment(self):
        return os.environ | self.environment

    def start(self, *arguments, release=None):
        """`release` is a folder with an earlier version to run instead."""
        self.kill()
        program = (
            f"import sys, ludo_access.friends.attempt as l; vars(l).update({self.link_constants});"
            "from ludo_access.cli import main; sys.exit(main())"
        )
        launch = ["-m", "ludo_access"] if release else ["-c", program]
        self.process = subprocess.Popen(
            [sys.executable, *launch, *map(str, arguments), "--lang", self.language],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=release,
            env=self.full_environment,
        )
        self.lines, self.heard_at, self._answered = [], [], 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        return self

    def _read(self):
        for line in self.process.stdout:
            self.heard_at.append(time.monotonic())
            self.lines.append(line)

    def kill(self):
        if self.process:
            self.process.kill()
            self.status()
            self.process.stdout.close()
            with suppress(OSError):
                self.process.stdin.close()
            self.process = None

    def status(self):
        status = self.process.wait(60)
        self._reader.join()
        assert "Traceback" not in self.text, self.text
        return status

    @property
    def text(self):
        return "".join(self.lines)

    def hears(self, pattern, seconds=60):
        found = eventually(lambda: re.search(pattern, self.text), seconds)
        assert found, self.text
        return found

    def codes(self, count=1):
        self.hears(rf"(?s)(\d{{3}} \d{{3}} \d{{3}}.*){{{count}}}")
        return re.findall(r"\d{3} \d{3} \d{3}", self.text)

    @property
    def is_asked(self):
        return any(map(is_prompt, self.lines[self._answered :]))

    def type(self, text):
        self._answered = len(self.lines)
        print(text, file=self.process.stdin, flush=True)

    def answer(self):
        """Roll or move, if that is asked for."""
        if not self.is_asked:
            return False
        told = self.lines[-60:]
        while not is_prompt(told[-1]):
            told.pop()
        self.type(answer_to("".join(told)))
        return True

    def query(self, sql):
        with closing(sqlite3.connect(self.home / data_file().name)) as db:
            return db.execute(sql).fetchall()

    def games(self):
        """Each stored game's seed and plays, without any roll that waits for a choice."""
        rows = self.query("SELECT seed, record FROM games ORDER BY number")
        return [(seed, [w for w in record.split() if len(w) > 1]) for seed, record in rows]

    @property
    def plays(self):
        return self.games()[-1][1]


class Copies(ExitStack):
    """Makes copies, and kills them all at the end of a `with`."""

    def __init__(self, folder, servers):
        super().__init__()
        self._folder, self._servers = folder, servers

    def new(self, name, servers=None, **options):
        copy = Copy(self._folder / name, servers or self._servers, **options)
        self.callback(copy.kill)
        return copy


def introduce(host, guest, *flags, name="Ben"):
    (code,) = host.start("invite", "--names", "Ann", *flags).codes()
    guest.start("join", code, "--names", name)
    assert eventually(lambda: host.is_asked, 60), host.text + guest.text
    return code


def play(copies, until, seconds=120):
    deadline = time.monotonic() + seconds
    while not until():
        if not any(copy.answer() for copy in copies):
            time.sleep(0.002)
        assert time.monotonic() < deadline, "\n\n".join("".join(c.lines[-15:]) for c in copies)


def play_on(copies, rolls=1, seconds=60):
    """Play until every copy has more rolls than any has now."""
    goal = max(len(copy.plays) for copy in copies) + rolls
    play(copies, lambda: min(len(copy.plays) for copy in copies) >= goal, seconds)


def play_out(*copies):
    """Finish the game, and check that every copy has the same, with its seed's own rolls."""
    play(copies, lambda: all(copy.process.poll() is not None for copy in copies))
    assert [copy.status() for copy in copies] == [0] * len(copies), [c.text for c in copies]
    seed, plays = copies[0].games()[-1]
    assert [copy.games()[-1] for copy in copies] == [(seed, plays)] * len(copies)
    assert [int(word[0]) for word in plays] == list(map(Dice(int(seed)).roll, range(len(plays))))
    return plays
