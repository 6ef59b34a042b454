"""Speed and memory, each beside its yardstick in the same run. Linux only.

Takes the number of turns as an argument.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from ludo_access import Position, choose_move
from ludo_access.language import languages
from tests.benchmarks.yardstick import Yardstick
from tests.support.games import finished_game
from tests.support.program import EXAMPLE, answer_to, quiet_environment
from tests.support.terminal import Tty

LUDO = [Path(sys.executable).with_name("ludo")]
DECISION_LIMIT_SECONDS = 0.005


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians(runs, *measurements):
    """The median of what each returns. They take turns, so that all meet the same load."""
    turns = [[measure() for measure in measurements] for _ in range(runs)]
    return [statistics.median(each) for each in zip(*turns, strict=True)]


def ludo(*arguments):
    return subprocess.run([*LUDO, *arguments], check=True, capture_output=True).stdout


def launch(*flags, home=None):
    began = time.perf_counter()
    with Tty(*flags, command=LUDO, env=quiet_environment(home) if home else None):
        return time.perf_counter() - began


def start_up(runs):
    def bare():
        return timed(
            lambda: subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
        )

    launches = [partial(launch, "--lang", language) for language in languages()]
    calls = {"--version": [], "analyze": [EXAMPLE, "--json"], "stats": ["--json"]}
    reports = [partial(timed, partial(ludo, name, *more)) for name, more in calls.items()]
    yardstick, *times = medians(runs, bare, *launches, *reports)
    print(f"importing prompt_toolkit: {1000 * yardstick:.0f} ms")
    names = [*(f"launch in {language}" for language in languages()), *calls]
    for name, seconds in zip(names, times, strict=True):
        print(f"{name}: {seconds / yardstick:.2f} times")


def simulation(runs):
    import ludopy

    def ours():
        began = time.perf_counter()
        told = ludo("simulate", "--levels", "random,random,random,random", "--seed", "1", "--json")
        return json.loads(told)["rolls"] / (time.perf_counter() - began)

    def theirs():
        rng, rolls, began = Random(1), 0, time.perf_counter()
        for _ in range(15):
            game, is_won = ludopy.Game(), False
            while not is_won:
                movable = list(game.get_observation()[0][1])
                is_won = game.answer_observation(rng.choice(movable or [-1]))[-1]
                rolls += 1
        return rolls / (time.perf_counter() - began)

    fast, slow = medians(runs, ours, theirs)
    print(f"simulation: {fast / slow:.1f} times ludopy's {slow:.0f} rolls a second")


def memory():
    for level, afterwards in (("classic", "stats"), ("expert", "review")):
        with Tty("--seed", 1, "--level", level, command=LUDO) as tty:
            told = tty.opening
            while "Game over" not in told:
                told = tty.press(answer_to(told).replace("roll", "r\r"))
            tty.press(f"{afterwards}\r")
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{tty.process.pid}/status").read_text())
            print(f"peak memory, {level}, then {afterwards}: {int(peak[1]) / 1024:.0f} MB")


def decisions():
    yardstick, times = Yardstick(time.perf_counter), {2: [], 4: []}
    for players, seconds in times.items():
        for seed in range(5):
            for play in finished_game(seed, Position.opening(players)).plays:
                if len(play.options) > 1:
                    yardstick.sample()
                    seconds.append(timed(partial(choose_move, play.before, play.roll, "expert")))
    print(f"{yardstick}, limit {yardstick.ratio(DECISION_LIMIT_SECONDS)}")
    for players, seconds in times.items():
        median = yardstick.ratio(statistics.median(seconds))
        print(f"expert's decision, {players} players: median {median}")


def main(runs=31):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        start_up(runs)
        simulation(min(runs, 5))
        memory()
        decisions()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
