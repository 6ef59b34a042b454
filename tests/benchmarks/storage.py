"""Migration, launch and stats with many games, each beside the same with few. Linux only.

Takes the number of turns as an argument, then the number of games, then the old formats to try.
The old files are made by each release's own code, so this needs the project's git history.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from ludo_access.game.table import Seat
from ludo_access.storage import games, schema
from ludo_access.storage.database import Database
from ludo_access.storage.paths import FILE_NAME
from tests.benchmarks.speed import LUDO, launch, medians, timed
from tests.storage.examples import JUDGMENT
from tests.storage.releases import COMMITS, extract, scripted
from tests.storage.scripted import PLAY_OUT
from tests.support.games import finished_game
from tests.support.program import Piped, quiet_environment, run
from tests.support.talk import Talk

FEW = 50
ABOUT_TO_WIN = "red=55,56,56,56 yellow=1,1,1,1 turn=red"
ANIMALS = (Seat("hare"), Seat("fox"), Seat("owl"))


def old_file(old_format, folder):
    """Four whole games, as that release stored them."""
    tables = [["--names", "Ann"], ["--humans", "2", "--names", "Ann,Ben"], ["--new"]]
    tables += [["--seats", "Ann,hare,puppy,hare"] if old_format >= 3 else ["--players", "2"]]
    home = folder / f"format-{old_format}"
    scripted(extract(old_format, folder), home, [(each, [PLAY_OUT]) for each in tables])
    return home / FILE_NAME


def multiplied(original, count):
    """A folder whose file has the original's games, repeated up to this count."""
    home = original.parent / str(count)
    home.mkdir()
    with closing(sqlite3.connect(shutil.copy(original, home))) as db, db:
        (known,) = db.execute("SELECT count(*) FROM games").fetchone()
        tables = {"games", "game_details", "game_modes", "game_states"}
        for table in tables.intersection(schema.table_names(db)):
            for number, *rest in db.execute(f"SELECT * FROM {table}").fetchall():
                rows = [(copy, *rest) for copy in range(number + known, count + 1, known)]
                db.executemany(f"INSERT INTO {table} VALUES (?{', ?' * len(rest)})", rows)
        db.execute("UPDATE games SET recency = number")
        db.execute("UPDATE results SET played = played * ?", (count // known,))
    return home


def with_results(folder, count):
    """A folder of games stored by this version: half are Ann's alone, and half shared."""
    tables = [(*[Seat()] * humans, *ANIMALS)[:4] for humans in (1, 2, 1, 3, 1, 4) * 2]
    played = [finished_game(seed, seats=seats) for seed, seats in enumerate(tables)]
    database = Database(folder / f"results-{count}" / FILE_NAME, durable=False)
    for number in range(count):
        game = played[number % len(played)]
        names = ["Ann", *(f"Person {(number + gap) % 49}" for gap in range(3))]
        named = zip(game.seats, names, strict=True)
        seats = tuple(seat if seat.level else Seat(name=name) for seat, name in named)
        games.save(database, games.SavedGame(replace(game, seats=seats), judged={0: JUDGMENT}))
    database.make_spare()
    return database.path.parent


def ludo(home, *arguments):
    return timed(lambda: run(*arguments, command=LUDO, env=quiet_environment(home)))


def leave(home):
    with Piped("--new", command=LUDO, env=os.environ | quiet_environment(home)) as game:
        return timed(lambda: (game.ask("quit"), game.process.wait()))


def reply(home, typed, **game):
    """The time of one reply, within a conversation."""
    os.environ.update(quiet_environment(home))
    talk = Talk(ABOUT_TO_WIN, dice=(1,), **game)
    seconds = timed(lambda: talk(typed))
    if talk.game.is_over:
        talk.saver.finish()  # So that its spare is not made during the next measurement.
    return seconds


def compare(runs, large, small):
    ann, person = Seat(name="Ann"), Seat(name="Person 1")
    measurements = {
        "launch": lambda home: launch("--new", home=home),
        "ludo stats": lambda home: ludo(home, "stats"),
        "leaving": leave,
        "stats in the game": partial(reply, typed="stats"),
        "stats Ann": partial(reply, typed="stats Ann"),
        "new game against animals": partial(reply, typed="new Ann hare fox owl"),
        "end of a game alone": partial(reply, typed="roll", seats=(ann, Seat("fox"))),
        "end of a shared game": partial(reply, typed="roll", seats=(ann, person)),
    }
    for label, measure in measurements.items():
        many, few = medians(runs, partial(measure, large), partial(measure, small))
        print(f"  {label}: {many / few:.2f} times {1000 * few:.1f} ms, or {1000 * many:.1f} ms")


def main(runs=15, many=10_000, *old_formats):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(quiet_environment(folder))
        print(f"{many} games stored as results, against {FEW}")
        compare(runs, with_results(folder, many), with_results(folder, FEW))
        for old_format in old_formats or COMMITS:
            original = old_file(old_format, folder)
            homes = [multiplied(original, count) for count in (FEW, many // 10, many)]
            _, tenth, whole = (ludo(home, "stats") for home in homes)
            print(f"format {old_format}, {many} games against {many // 10}")
            print(f"  migration: {whole / tenth:.1f} times {tenth:.2f} s")
            print(f"format {old_format} once migrated, {many} games against {FEW}")
            compare(runs, homes[-1], homes[0])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
