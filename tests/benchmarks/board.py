"""How soon the board view answers a key, what it costs when idle, and how soon `watch` follows.

Linux only. Takes the number of keys, and of saves, as an argument.
"""

import os
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks.yardstick import Yardstick
from tests.support.board import Board
from tests.support.program import quiet_environment
from tests.support.talk import Talk
from tests.support.terminal import DOWN, ESCAPE

KEY_AIM_SECONDS, WATCH_AIM_SECONDS = 0.03, 0.25


def first_change(board, cause, yardstick):
    time.sleep(4)  # Past the motion, and past the wait that tells a held key.
    yardstick.sample()
    seen = len(board.written)
    cause()
    began = time.perf_counter()
    while len(board.written) == seen:
        time.sleep(0.0005)
    return time.perf_counter() - began


def idle_load(board, seconds=5):
    def used():
        fields = Path(f"/proc/{board.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(5)
    before = used()
    time.sleep(seconds)
    return f"{100 * (used() - before) / seconds:.1f} percent of a core"


def main(runs=18):
    os.environ.update(quiet_environment(tempfile.mkdtemp()))
    race = ("--position", "red=1 green=1 yellow=1 blue=1 turn=red", "--dice", "1," * 99)
    yardstick, times = Yardstick(time.perf_counter), {}
    for size in (120, 30), (200, 60):
        with Board("--view", "board", *race, size=size) as board:
            board.shows("Roll:")
            times[f"key at {size}"] = [
                first_change(board, partial(board.send, key), yardstick)
                for key in islice(cycle([DOWN, ESCAPE, " "]), runs)
            ]
            print(f"idle at {size}: {idle_load(board)}")
    talk = Talk("red=1 yellow=1 turn=red", dice=(1,) * 99)
    with Board("watch") as board:
        board.shows("Watching")
        times["watch"] = [first_change(board, lambda: talk("roll"), yardstick) for _ in range(runs)]
        print(f"idle watch: {idle_load(board)}")
    print(
        f"{yardstick}, aim {yardstick.ratio(KEY_AIM_SECONDS)} for a key"
        f" and {yardstick.ratio(WATCH_AIM_SECONDS)} for watch"
    )
    for label, each in times.items():
        print(f"{label}: {yardstick.summary(each)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
