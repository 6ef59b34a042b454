"""Speed and memory, each beside its yardstick in the same run. Linux only."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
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
from tests.support.games import finished_game
from tests.support.program import answer_to, quiet_environment, said
from tests.support.talk import Talk
from tests.support.terminal import Tty

LUDO = [Path(sys.executable).with_name("ludo")]


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(label, subject, yardstick, runs=31):
    """Each returns seconds. They take turns, so that both meet the same noise."""
    ours, theirs = map(
        statistics.median, zip(*((subject(), yardstick()) for _ in range(runs)), strict=True)
    )
    print(
        f"{label}: {1000 * ours:.2f} ms against {1000 * theirs:.2f} ms, {ours / theirs:.2f} times"
    )


def launch(*flags, home=None):
    began = time.perf_counter()
    with Tty(*flags, command=LUDO, env=quiet_environment(home) if home else None):
        return time.perf_counter() - began


def start_up():
    def bare():
        return timed(
            lambda: subprocess.run([sys.executable, "-c", "import prompt_toolkit"], check=True)
        )

    for language in languages():
        side_by_side(f"launch in {language}", lambda code=language: launch("--lang", code), bare)


def simulation():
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

    fast, slow = map(statistics.median, zip(*((ours(), theirs()) for _ in range(5)), strict=True))
    print(f"simulation: {fast:.0f} rolls a second against {slow:.0f}, {fast / slow:.1f} times")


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
    for players in (2, 4):
        plays = [
            p for seed in range(5) for p in finished_game(seed, Position.opening(players)).plays
        ]
        real = [play for play in plays if len(play.options) > 1]
        times = [timed(lambda p=play: choose_move(p.before, p.roll, "expert")) for play in real]
        print(
            f"expert's decision, {players} players: median {1000 * statistics.median(times):.2f} ms"
        )


def stored_games(folder):
    played, talks = [finished_game(seed) for seed in range(10)], {}

    def among_50_people(number):
        names = [f"Person {(number + gap * (1 + number // 50 % 12)) % 50}" for gap in range(4)]
        seats = [*(Seat(name=name) for name in names[: 1 + number % 4]), *played[0].seats[1:]]
        return replace(played[number % 10], seats=tuple(seats[:4]))

    for count in (10_000, 50):
        with closing(Database(folder / str(count) / FILE_NAME, durable=False)) as database:
            for number in range(count):
                games.save(database, games.SavedGame(among_50_people(number)))
            games.save(database, games.SavedGame(Game(played[0].start, Dice(0), played[0].seats)))
        os.environ.update(quiet_environment(folder / str(count)))
        talks[count] = Talk()
    large, small = (folder / str(count) for count in talks)
    side_by_side(
        "launch, 10,000 games and 50", lambda: launch(home=large), lambda: launch(home=small)
    )
    side_by_side(
        "ludo stats, 10,000 games and 50",
        lambda: timed(lambda: said("stats", command=LUDO, env=quiet_environment(large))),
        lambda: timed(lambda: said("stats", command=LUDO, env=quiet_environment(small))),
    )
    side_by_side(
        "stats in the game, 10,000 games and 50",
        lambda: timed(lambda: talks[10_000]("stats")),
        lambda: timed(lambda: talks[50]("stats")),
    )


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        start_up(), simulation(), memory(), decisions(), stored_games(Path(home))
