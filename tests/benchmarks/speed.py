"""Speed and memory, each beside its yardstick in the same run. Linux only.

Takes the number of turns as an argument, and then the number of stored games.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ludo_access import Position, choose_move
from ludo_access.ai.simulation import simulate
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.table import Seat
from ludo_access.language import languages
from ludo_access.storage import games
from ludo_access.storage.database import FILE_NAME, Database
from tests.benchmarks.yardstick import Yardstick
from tests.support.games import finished_game
from tests.support.program import Piped, answer_to, quiet_environment, said
from tests.support.talk import Talk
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


def compare(label, subject, yardstick, runs):
    ours, theirs = medians(runs, subject, yardstick)
    print(f"{label}: {ours / theirs:.2f} times {1000 * theirs:.1f} ms")


def launch(*flags, home=None):
    began = time.perf_counter()
    with Tty(*flags, command=LUDO, env=quiet_environment(home) if home else None):
        return time.perf_counter() - began


def leave(home):
    with Piped("--new", command=LUDO, env=os.environ | quiet_environment(home)) as game:
        return timed(lambda: (game.ask("quit"), game.process.wait()))


def start_up(runs):
    def bare():
        return timed(
            lambda: subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
        )

    launches = [partial(launch, "--lang", language) for language in languages()]
    yardstick, *times = medians(runs, bare, *launches)
    print(f"importing prompt_toolkit: {1000 * yardstick:.0f} ms")
    for language, seconds in zip(languages(), times, strict=True):
        print(f"launch in {language}: {seconds / yardstick:.2f} times")


def simulation(runs):
    import ludopy

    def ours():
        began = time.perf_counter()
        *_, total = simulate(Position.opening(4), ["random"] * 4, 300, seed=1)
        return total.rolls / (time.perf_counter() - began)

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


def stored_games(folder, runs, many):
    played, talks = [finished_game(seed) for seed in range(10)], {}

    def among_50_people(number):
        names = [f"Person {(number + gap * (1 + number // 50 % 12)) % 50}" for gap in range(4)]
        seats = [*(Seat(name=name) for name in names[: 1 + number % 4]), *played[0].seats[1:]]
        return replace(played[number % 10], seats=tuple(seats[:4]))

    for count in (many, 50):
        database = Database(folder / str(count) / FILE_NAME, durable=False)
        for number in range(count):
            games.save(database, games.SavedGame(among_50_people(number)))
        games.save(database, games.SavedGame(Game(played[0].start, Dice(0), played[0].seats)))
        database.make_spare()
        os.environ.update(quiet_environment(folder / str(count)))
        talks[count] = Talk()
    large, small = (folder / str(count) for count in talks)
    compare(f"leaving, {many} games against 50", lambda: leave(large), lambda: leave(small), runs)
    compare(
        f"launch, {many} games against 50",
        lambda: launch(home=large),
        lambda: launch(home=small),
        runs,
    )
    compare(
        f"ludo stats, {many} games against 50",
        lambda: timed(lambda: said("stats", command=LUDO, env=quiet_environment(large))),
        lambda: timed(lambda: said("stats", command=LUDO, env=quiet_environment(small))),
        runs,
    )
    compare(
        f"stats in the game, {many} games against 50",
        lambda: timed(lambda: talks[many]("stats")),
        lambda: timed(lambda: talks[50]("stats")),
        runs,
    )


def main(runs=31, games_stored=10_000):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        start_up(runs)
        simulation(min(runs, 5))
        memory()
        decisions()
        stored_games(Path(home), runs, games_stored)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
