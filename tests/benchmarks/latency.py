"""From key to sound and from Escape to silence, beside a bare espeak-ng launch. Linux only."""

import os
import statistics
import subprocess
import tempfile
import time

from tests.support.ear import Ear
from tests.support.program import answer_to, quiet_environment
from tests.support.terminal import ESCAPE, Tty

RUNS = 21
# Yellow never enters. A capture that was cut off would be said first each time, from the cache.
GAME = (
    "--position",
    "red=1,2,3,4 yellow=yard,yard,yard,yard turn=red",
    "--dice",
    "1,2,3,4,5," * 20,
)


def bare_launch(ear):
    ear.mark()
    subprocess.run(["espeak-ng", "Six"], env=os.environ | ear.env, check=True)
    assert ear.wait_for_sound()
    ear.wait_for_silence(0.3)
    return ear.first_sound()


def sound_then_silence(ear, tty, key):
    ear.mark()
    tty.send(key)
    assert ear.wait_for_sound()
    first = ear.first_sound()
    time.sleep(0.25)
    ear.mark()
    tty.send(ESCAPE)
    ear.wait_for_silence(0.6)
    return first, ear.last_sound()


def measure(ear, language):
    found = {"roll": [], "choice": [], "long announcement": []}
    with Tty("--speech", "--lang", language, *GAME, env=ear.env) as tty:
        ear.mark()
        assert ear.wait_for_sound()
        ear.wait_for_silence(2)
        bare = []
        for _ in range(2 * RUNS):
            bare.append(bare_launch(ear))
            key = answer_to(tty.output.splitlines()[-1]).replace("roll", " ")
            found["roll" if key == " " else "choice"].append(sound_then_silence(ear, tty, key))
        for run in range(RUNS):
            # A new rate each time, so that no sentence comes from the cache.
            tty.press(f"set rate {201 + run}\r")
            tty.send("rules")
            time.sleep(1)
            ear.wait_for_silence(0.6)
            found["long announcement"].append(sound_then_silence(ear, tty, "\r"))
    yardstick = statistics.median(bare)
    print(f"{language}: espeak-ng launch {1000 * yardstick:.0f} ms")
    for name, pairs in found.items():
        for what, times in zip(("first sound", "silence"), zip(*pairs, strict=True), strict=True):
            median = statistics.median(times)
            print(f"  {name}, {what}: {1000 * median:.0f} ms, {median / yardstick:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Ear() as listening:
        os.environ.update(quiet_environment(home))
        for code in ("en", "ja"):
            measure(listening, code)
