"""Words for each roll, over whole piped games; and the length of a quick game."""

import os
import re
import statistics
import tempfile
from contextlib import closing
from random import Random

from ludo_access.storage import games as saved_games
from ludo_access.storage.database import Database, data_file
from tests.support.program import Piped, quiet_environment


def play(seed, *flags):
    """The transcript and the stored game, for a human who chooses at random."""
    rng = Random(seed)
    with Piped("--seed", seed, *flags) as game:
        told = game.play_out(lambda prompt: rng.choice(re.findall("[1-4]", prompt) or ["roll"]))
    with closing(Database(data_file())) as database:
        return told, saved_games.load(database, saved_games.recent_numbers(database, 1)[0]).game


def words_a_roll(verbosity, games):
    played = [play(seed, "--players", 4, "--verbosity", verbosity) for seed in range(games)]
    return sum(len(told.split()) for told, _ in played) / sum(len(game.plays) for _, game in played)


def main():
    for verbosity in ("brief", "normal", "full"):
        print(f"{verbosity}: {words_a_roll(verbosity, 40):.2f} words a roll")
    quick = [play(seed, "--quick") for seed in range(200)]
    rolls = statistics.median(len(game.plays) for _, game in quick)
    choices = statistics.median(told.count("\n1 or 2:") for told, _ in quick)
    words = statistics.median(len(told.split()) for told, _ in quick)
    print(f"quick game, medians: {rolls} rolls, {choices} choices, {words} words")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(quiet_environment(home))
        main()
