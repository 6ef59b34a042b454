"""How strong the five rivals are, and how often each keeps its habits. Fails on a missed aim."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
import time
from functools import partial
from itertools import pairwise
from random import Random

from ludo_access import Position, choose_move
from ludo_access.ai.levels import RIVALS
from ludo_access.ai.simulation import margin, simulate
from tests.support.habits import HABITS, choices, puts_to_the_test

SEED = 20261226
# By the number of players. The owl is slow, and the expert's own benchmark has many more games.
GAMES, OWLS_GAMES = {2: 2000, 4: 1000}, {2: 500, 4: 250}
HABIT_GAMES = 100


def _share(count, total):
    return f"{count / total:.1%} +- {margin(count, total):.1%} of {total}"


def strengths(players):
    """Each rival's percent of wins, with classic in every other seat."""
    percents = []
    for rival in RIVALS:
        games = (OWLS_GAMES if rival == "owl" else GAMES)[players]
        levels = [rival, *["classic"] * (players - 1)]
        *_, total = simulate(Position.opening(players), levels, games, SEED)
        print(f"{rival}, {players} players: {_share(total.wins[0], games)}", flush=True)
        percents.append(100 * total.wins[0] / games)
    return percents


def habits():
    rng = Random(SEED)
    for rival, habit, without_captures in HABITS:
        met = choices(Position.opening(2), partial(choose_move, level=rival), HABIT_GAMES, SEED)
        tests = [each for each in met if puts_to_the_test(habit, without_captures, *each)]
        for level in rival, "classic":
            kept = sum(habit(*each, choose_move(*each, level, rng)) for each in tests)
            print(f"{rival}'s {habit.__name__}, kept by {level}: {_share(kept, len(tests))}")


def main():
    alone, at_four = strengths(2), strengths(4)
    habits()
    aims = {
        "the puppy is under 15": alone[0] < 15,
        "each is 5 to 25 above the last": all(5 <= b - a <= 25 for a, b in pairwise(alone)),
        "the order holds at four": all(a < b for a, b in pairwise(at_four)),
    }
    for aim, is_met in aims.items():
        print(f"{aim}: {'met' if is_met else 'MISSED'}")
    print(f"{time.process_time():.0f} seconds of CPU")
    return 0 if all(aims.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
