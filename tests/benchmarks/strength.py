"""How well the levels play, and how honest the win chances are. Takes about two hours."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
from multiprocessing import Pool
from random import Random

import numpy as np

from ludo_access import Position, choose_move, play, win_chances
from ludo_access.ai.simulation import margin, simulate
from ludo_access.engine.rules import Rules
from tests.support.games import THE_NINE

SEED, JOBS = 20261225, 2


def match(label, levels, games, opening=None):
    *_, total = simulate(opening or Position.opening(len(levels)), levels, games, SEED, JOBS)
    won = total.wins[0]
    print(f"{label}: {won / games:.1%} +- {margin(won, games):.1%} of {games}", flush=True)


def levels():
    match("easy against classic", ["easy", "classic"], 20_000)
    match("expert against classic", ["expert", "classic"], 20_000)
    match("expert against three classics", ["expert"] + ["classic"] * 3, 20_000)
    match("expert against two classics", ["expert"] + ["classic"] * 2, 2000)


def rules():
    pair = ["expert", "classic"]
    for names in [*([name] for name in THE_NINE), THE_NINE]:
        match(",".join(names), pair, 2000, Position.opening(2, 4, Rules.named(names)))
    for pieces in (3, 2):
        match(f"{pieces} pieces", pair, 2000, Position.opening(2, pieces))


def _forecasts(table_and_game):
    """One game of expert self-play: sampled chances, each with whether it came true."""
    players, game = table_and_game
    rng, position, made = Random(f"{SEED} {players} {game}"), Position.opening(players), []
    while not position.is_over:
        if rng.random() < 0.1:
            made += enumerate(win_chances(position).values())
        roll = rng.randint(1, 6)
        position = play(position, roll, choose_move(position, roll, "expert"))
    sums = np.zeros((10, 3))
    for seat, chance in made:
        sums[min(int(chance * 10), 9)] += 1, chance, seat == position.seat
    return sums


def calibration():
    for players, games in ((2, 8000), (3, 5000), (4, 5000)):
        with Pool(JOBS) as pool:
            sums = np.array(pool.map(_forecasts, [(players, game) for game in range(games)]))
        count, said, happened = sums.sum(axis=0).T
        errors = 100 * (happened - said) / count
        # Positions of one game share its result, so the margin is taken over games.
        margins = 196 * np.sqrt(((sums[..., 2] - sums[..., 1]) ** 2).sum(axis=0)) / count
        print(f"{players} players, {games} games, error by tenth: {errors.round(1).tolist()}")
        print(
            f"  largest {abs(errors).max():.1f} points, margins to {margins.max():.1f}", flush=True
        )


if __name__ == "__main__":
    for part in (levels, rules, calibration):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
