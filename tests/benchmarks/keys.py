"""From a key that steps to its answer, through a pseudo-terminal. POSIX only."""

import os
import statistics
import tempfile
import time

from tests.support.program import EXAMPLE, quiet_environment
from tests.support.terminal import DOWN, PAGE_UP, UP, Tty

RUNS = 11
KEYS = {"Down": DOWN, "Up": UP, "Tab": "\t", "Page Up": PAGE_UP}


def milliseconds_to_answer(tty, key):
    before, began = len(tty.written), time.perf_counter()
    tty.send(key)
    while len(tty.written) == before:
        assert time.perf_counter() - began < 5, tty.output
        time.sleep(0.0002)
    return 1000 * (time.perf_counter() - began)


def measure(name, key):
    found = {"first press": [], "300 ms later": []}
    with Tty("--position", EXAMPLE) as tty:
        if key == UP:
            tty.press(DOWN)  # Outside the menu, Up recalls commands.
        for _ in range(RUNS):
            time.sleep(1.2)  # Longer than any keyboard waits before it repeats.
            found["first press"].append(milliseconds_to_answer(tty, key))
            time.sleep(0.3)
            found["300 ms later"].append(milliseconds_to_answer(tty, key))
    for press, times in found.items():
        print(f"{name}, {press}: median {statistics.median(times):.1f}, worst {max(times):.1f} ms")


if __name__ == "__main__":
    for name, key in KEYS.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(quiet_environment(home))
            measure(name, key)
