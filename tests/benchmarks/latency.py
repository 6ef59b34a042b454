"""From key to sound and from Escape to silence, each beside a yardstick. Linux only.

Takes the number of presses as an argument, and then the voices to measure: en, ja or piper.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ludo_access.audio.synths.piper import Piper
from tests.support.ear import Ear
from tests.support.program import CACHE, answer_to, quiet_environment, said
from tests.support.terminal import ESCAPE, Tty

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


def piper_rendering(piper):
    began = time.perf_counter()
    piper.render("You roll 3.", piper.voices[0], 200)
    return time.perf_counter() - began


def measure(ear, runs, language, piper=None):
    found = {"roll": [], "choice": [], "long announcement": []}
    with Tty("--speech", "--sounds", "--lang", language, *GAME, env=ear.env) as tty:
        ear.mark()
        assert ear.wait_for_sound()
        ear.wait_for_silence(2)
        bare, rendering = [], []
        for _ in range(2 * runs):
            bare.append(bare_launch(ear))
            rendering += [piper_rendering(piper)] if piper else []
            key = answer_to(tty.output).replace("roll", " ")
            found["roll" if key == " " else "choice"].append(sound_then_silence(ear, tty, key))
        for run in range(runs):
            # A new rate each time, so that no sentence comes from the cache.
            tty.press(f"set rate {201 + run}\r")
            tty.send("rules")
            time.sleep(1)
            ear.wait_for_silence(0.6)
            found["long announcement"].append(sound_then_silence(ear, tty, "\r"))
        tty.press("set rate 80\r")
        ear.listen(lambda: tty.press("help new\r"), quiet=3)  # Long sentences at the slowest rate.
        status = Path(f"/proc/{tty.workers()[0]}/status").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    yardstick = statistics.median(bare)
    print(f"{language}: espeak-ng launch {1000 * yardstick:.0f} ms, worker's peak {peak:.0f} MB")
    render = statistics.median(rendering or [yardstick])
    if piper:
        print(f"  Piper renders 'You roll 3.' in {1000 * render:.0f} ms")
    for name, pairs in found.items():
        sound, silence = map(statistics.median, zip(*pairs, strict=True))
        print(f"  {name}: first sound {sound / render:.1f}, silence {silence / yardstick:.1f}")


def main(runs="21", *voices):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    for voice in voices or ("en", "ja", "piper"):
        with tempfile.TemporaryDirectory() as home, Ear() as listening:
            os.environ.update(quiet_environment(home))
            if voice == "piper":
                os.environ["LUDO_ACCESS_VOICES"] = str(folder := CACHE / "ludo-tests/voices")
                said("fetch-voice")
                measure(listening, int(runs), "en", Piper(folder, print))
            else:
                measure(listening, int(runs), voice)


if __name__ == "__main__":
    main(*sys.argv[1:])
