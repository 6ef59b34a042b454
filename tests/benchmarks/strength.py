"""How well the levels play, and how honest the win chances are. Name a part to run it alone."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from multiprocessing import Pool

import numpy as np

from ludo_access import Position
from ludo_access.ai.simulation import margin, simulate
from ludo_access.engine.rules import Rules
from tests.benchmarks import fast_expert
from tests.support.games import THE_NINE
from tools.training.fast_engine import flat
from tools.training.fast_network import workspace
from tools.training.self_play import seed_dice

SEED, JOBS = 20261225, 2
QUICK = ("easy-finish", "head-start")


def table(players, pieces=4, names=()):
    return Position.opening(players, pieces, Rules.named(names))


def _label(opening):
    names = ",".join(opening.rules.names).replace(",".join(THE_NINE), "all nine")
    return f"{len(opening.steps)} players, {len(opening.steps[0])} pieces, {names or 'standard'}"


def _tell(label, won, games):
    print(f"{label}: {won / games:.1%} +- {margin(won, games):.1%} of {games}", flush=True)


def _each(work, jobs):
    with Pool(JOBS) as pool:
        pool.starmap(work, jobs, chunksize=1)


def _match(opening, games):
    seed_dice(SEED)
    matrix = fast_expert.weights_for(opening)
    won = fast_expert.wins_against_classic(matrix, flat(opening), games, workspace())
    _tell(f"expert against classic, {_label(opening)}", won, games)


def easy():
    *_, total = simulate(table(2), ["easy", "classic"], 20_000, SEED, JOBS)
    _tell("easy against classic", total.wins[0], total.games)


def levels():
    openings = table(4), table(4, names=["teams"]), table(3), table(2)
    _each(_match, zip(openings, (40_000, 10_000, 10_000, 40_000), strict=True))


def _calibrate(opening, games, neighbors=False):
    seed_dice(SEED)
    matrix, work = fast_expert.weights_for(opening, neighbors), workspace()
    state = flat(opening, neighbors)
    sums = np.array([fast_expert.forecasts(matrix, state, work) for _ in range(games)])
    count, said, happened = sums.sum(axis=0).T
    errors = 100 * (happened - said) / count
    # Positions of one game share its result, so the margin is taken over games.
    margins = 196 * np.sqrt(((sums[..., 2] - sums[..., 1]) ** 2).sum(axis=0)) / count
    print(
        f"{_label(opening)}{', neighbors' * neighbors}, {games} games: "
        f"largest error {abs(errors).max():.1f} points, margins to {margins.max():.1f}\n"
        f"  by tenth: {errors.round(1).tolist()}",
        flush=True,
    )


def calibration():
    jobs = [(table(4), 5000), (table(4, names=["teams"]), 5000), (table(4, 4, THE_NINE), 4000)]
    jobs += [(table(3), 5000), (table(2), 10_000), (table(2, 4, THE_NINE), 10_000)]
    _each(_calibrate, [*jobs, (table(2), 10_000, True), (table(4, 2, QUICK), 10_000)])


if __name__ == "__main__":
    for part in (easy, levels, calibration):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
