"""From a key that steps to its answer, through a pseudo-terminal. POSIX only.

Takes the number of presses as an argument.
"""

import os
import sys
import tempfile
import time

from tests.benchmarks.yardstick import Yardstick
from tests.support.program import EXAMPLE, quiet_environment
from tests.support.terminal import DOWN, PAGE_UP, UP, Tty

KEYS = {"Down": DOWN, "Up": UP, "Tab": "\t", "Page Up": PAGE_UP}
AIM_SECONDS = 0.03


def seconds_to_answer(tty, key):
    before, began = len(tty.written), time.perf_counter()
    tty.send(key)
    while len(tty.written) == before:
        assert time.perf_counter() - began < 5, tty.output
        time.sleep(0.0002)
    return time.perf_counter() - began


def measure(key, runs, yardstick):
    """The times of the first presses, and of the second."""
    first, second = [], []
    with Tty("--position", EXAMPLE) as tty:
        if key == UP:
            tty.press(DOWN)  # Outside the menu, Up recalls commands.
        for _ in range(runs):
            time.sleep(1.2)  # Longer than any keyboard waits before it repeats.
            yardstick.sample()
            first.append(seconds_to_answer(tty, key))
            time.sleep(0.3)
            second.append(seconds_to_answer(tty, key))
    return first, second


def main(runs=11):
    yardstick, times = Yardstick(time.perf_counter), {}
    for name, key in KEYS.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(quiet_environment(home))
            times[name] = measure(key, runs, yardstick)
    print(f"{yardstick}, aim {yardstick.ratio(AIM_SECONDS)}")
    for name, (first, second) in times.items():
        print(f"{name}: first press {yardstick.summary(first)}; second {yardstick.summary(second)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
