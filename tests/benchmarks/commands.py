"""Times every command, menu item and subcommand, and lists the slowest.

Each is tried with a fresh data file and one of 10,000 games, on an ordinary and a crowded position,
and in a pipe, as text with keys, and for the board. Times are to the reply, before it is painted.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.inputs import PickItem
from ludo_access.engine.risk import bounds_by_step
from tests.benchmarks.freezes import HARDEST_KNOWN
from tests.benchmarks.speed import medians, timed
from tests.benchmarks.storage import ludo, with_results
from tests.benchmarks.yardstick import Yardstick
from tests.support.program import EXAMPLE, quiet_environment
from tests.support.talk import Talk

SHOWN = 8
POSITIONS = {"ordinary": EXAMPLE, "crowded": str(HARDEST_KNOWN)}
# These wait for the audio worker or the network, whose times are in other parts.
SKIPPED = ("doctor", "voices", "invite", "Check for faults", "List the voices", "Voice", "Speech")
MORE_LINES = ("stats Ann", "hint more", "games 20", "where is everyone, more or less")
SUBCOMMANDS = ("--help", "stats", "stats Ann", "puzzle", "daily", "ladder", "tutorial", "watch")


def at_a_choice(position, way):
    talk = Talk(position, dice=(3,), names=["Ann"], has_keys=way != "pipe")
    talk.settings.for_this_run(view="board" if way == "board" else "text", speech=False)
    talk("roll")
    bounds_by_step.cache_clear()
    return talk


def menu_paths(items, context, path=()):
    """The numbers that lead to each item of the first three levels, with its label."""
    for number, item in enumerate(items[:9], 1):
        if not item.label.startswith(SKIPPED) and "distant" not in item.label:
            yield (*path, number), item.label
            if item.opens and len(path) < 2 and "Language" not in item.label:
                yield from menu_paths(item.opens(context), context, (*path, number))


def in_play(position, way):
    lines = [each.name for each in COMMANDS.values() if each.name not in SKIPPED]
    for line in *lines, *MORE_LINES:
        talk = at_a_choice(position, way)
        yield f"`{line}`", timed(lambda talk=talk, line=line: talk(line))
        talk.audio.close()
    if way == "text":
        conversation = at_a_choice(position, way).conversation
        for path, label in menu_paths(conversation._stack.top.items(), conversation._context()):
            talk = at_a_choice(position, way)
            talk(*map(PickItem, path[:-1])) if path[:-1] else None
            yield label, timed(lambda talk=talk, path=path: talk(PickItem(path[-1])))
            talk.audio.close()


def main(folder):
    homes = {"fresh": folder / "fresh", "10,000 games": with_results(folder, 10_000)}
    homes["fresh"].mkdir()
    slowest, yardstick = {}, Yardstick(time.perf_counter)
    for (size, home), kind, way in product(homes.items(), POSITIONS, ("pipe", "text", "board")):
        copy = shutil.copytree(home, folder / f"{size} {kind} {way}")
        os.environ.update(quiet_environment(copy))
        for name, seconds in in_play(POSITIONS[kind], way):
            yardstick.sample()
            slowest[name] = max(slowest.get(name, (0,)), (seconds, size, kind, way))
    print(f"{len(slowest)} commands and items, {yardstick}")
    for name, (seconds, *where) in sorted(slowest.items(), key=lambda e: e[1])[::-1][:SHOWN]:
        print(f"{name}: {yardstick.ratio(seconds)} loops, {1000 * seconds:.0f} ms,", *where)

    def bare():
        return timed(lambda: subprocess.run([sys.executable, "-c", "import prompt_toolkit"]))

    for call in SUBCOMMANDS:
        runs = [lambda home=home, call=call: ludo(home, *call.split()) for home in homes.values()]
        if "Ann" in call:
            runs[0] = runs[1]
        base, *times = medians(3, bare, *runs)
        print(f"ludo {call}:", *(f"{each / base:.1f}" for each in times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
