"""How soon the board view answers a key, what it costs when idle, and how soon `watch` follows."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.board import Board
from tests.support.program import quiet_environment
from tests.support.talk import Talk
from tests.support.terminal import DOWN, ESCAPE

RUNS = 20


def first_change(board, cause):
    time.sleep(1.2)  # Past the motion, and past the wait that tells a held key.
    seen = len(board.written)
    cause()
    began = time.perf_counter()
    while len(board.written) == seen:
        time.sleep(0.0005)
    return 1000 * (time.perf_counter() - began)


def idle_seconds(board, seconds=5):
    def used():
        fields = Path(f"/proc/{board.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(2)
    before = used()
    time.sleep(seconds)
    return f"{used() - before:.2f} s of CPU in {seconds} idle seconds"


def report(label, times):
    print(f"{label}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main():
    os.environ.update(quiet_environment(tempfile.mkdtemp()))
    race = ("--position", "red=1 green=1 yellow=1 blue=1 turn=red", "--dice", "1," * 99)
    for size in (110, 30), (200, 60):
        with Board("--view", "board", *race, size=size) as board:
            board.shows("Roll:")
            keys = [DOWN, ESCAPE, " "] * (RUNS // 3)
            report(f"key at {size}", [first_change(board, lambda k=k: board.send(k)) for k in keys])
            print(idle_seconds(board))
    talk = Talk("red=1 yellow=1 turn=red", dice=(1,) * 99)
    with Board("watch") as board:
        board.shows("Watching")
        report("watch", [first_change(board, lambda: talk("roll")) for _ in range(RUNS)])
        print(idle_seconds(board))


if __name__ == "__main__":
    main()
