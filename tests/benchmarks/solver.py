"""The expert against perfect play, with two players and two pieces.

`named` takes each rule alone, the quick game and all nine. `mixes` takes all 256 mixes of the
rules that bear on play, or as many as a second argument says, drawn at random.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from itertools import compress, product
from multiprocessing import Pool
from random import Random
from typing import NamedTuple

import numpy as np

from ludo_access import Position
from ludo_access.ai import expert
from ludo_access.ai.features import RULES_OF_PLAY
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.errors import NotationError
from ludo_access.engine.moves import after_move, distinct, moves_for
from ludo_access.engine.rules import Rules
from tests.benchmarks.perfect import Solution
from tests.support.games import THE_NINE

SEED, JOBS = 20261225, 2
_SAMPLED = 0.2  # The share of a game's positions whose odds are checked.


class Measured(NamedTuple):
    """All in points."""

    thrown_away: float  # By one player in one game.
    margin: float
    mean_error: float
    worst_error: float
    mean_error_anywhere: float  # With the pieces placed at random.
    worst_error_anywhere: float


def _game(solution, position, rng, met):
    """The expert on both sides. Returns what each threw away, on average."""
    lost = 0.0
    while not position.is_over:
        if rng.random() < _SAMPLED:
            met.append(position)
        roll, seat = rng.randint(1, 6), position.seat
        moves = distinct(moves_for(position, roll)) or [None]
        if moves[1:]:
            moves = [move for move, _ in expert.ranked(position, roll, moves)]
            values = [solution.chance(after_move(position, roll, move), seat) for move in moves]
            lost += max(values) - values[0]
        position = after_move(position, roll, moves[0])
    return lost / 2


def anywhere(rules, rng):
    """Legal positions with the pieces placed at random, without end."""
    while True:
        steps = tuple((rng.randint(YARD, GOAL), rng.randint(YARD, GOAL)) for _ in range(2))
        try:
            position = Position.parse(str(Position(steps, rng.randrange(2), rules=rules)))
        except NotationError:
            continue
        if not position.is_over:
            yield position


def _errors(solution, positions):
    batches = (positions[first : first + 50] for first in range(0, len(positions), 50))
    said = [chances[0] for batch in batches for chances in expert.chances(batch)]
    errors = 100 * abs(np.array(said) - [solution.chance(each, 0) for each in positions])
    return errors.mean(), errors.max()


def measure(rules, games, solution=None):
    solution, rng, met = solution or Solution(rules), Random(f"{SEED} {rules.names}"), []
    opening = Position.opening(2, 2, rules)
    lost = 100 * np.array([_game(solution, opening, rng, met) for _ in range(games)])
    scattered = [each for each, _ in zip(anywhere(rules, rng), range(10 * games), strict=False)]
    margin = 1.96 * lost.std() / games**0.5
    return Measured(lost.mean(), margin, *_errors(solution, met), *_errors(solution, scattered))


def _row(job):
    names, games = job
    measured = measure(Rules.named(names), games)
    print(*(f"{figure:6.2f}" for figure in measured), ",".join(names) or "standard", flush=True)
    return measured


def _report(mixes, games):
    print(f"{games} games each:", *Measured._fields, flush=True)
    with Pool(JOBS) as pool:
        rows = np.array(pool.map(_row, [(names, games) for names in mixes], chunksize=1))
    print(*(f"{figure:6.2f}" for figure in rows.mean(axis=0)), f"mean of {len(rows)}")
    print(*(f"{figure:6.2f}" for figure in rows.max(axis=0)), "largest")


def named():
    _report([(), *((name,) for name in THE_NINE), ("easy-finish", "head-start"), THE_NINE], 300)


def mixes(count=256):
    rng = Random(SEED)
    switches = product((0, 1), repeat=len(RULES_OF_PLAY))
    every = [tuple(compress(RULES_OF_PLAY, on)) for on in switches]
    drawn = rng.sample(every, int(count))
    _report([names + ("head-start",) * rng.randrange(2) for names in drawn], 40)


if __name__ == "__main__":
    for part in (named, mixes):
        if sys.argv[1:2] in ([], [part.__name__]):
            part(*sys.argv[2:])
