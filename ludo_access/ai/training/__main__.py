"""Train both value networks, one on each core: python -m ludo_access.ai.training."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from ludo_access.ai.features import HALF, HEAD, MIX, ROWS, UNRELATED, WIDTH
from ludo_access.ai.training.compiled import Floats
from ludo_access.ai.training.rows import aligned
from ludo_access.ai.training.self_play import learn_round, seed_dice, share_against_classic

# For each network: the table sizes it draws games from, and its rounds of 32,768 positions.
PLANS = {"duel": ((2,), 2000), "crowd": ((4, 4, 4, 3), 1000)}
FIRST_RATE, LAST_RATE = 1e-3, 1e-5
LAST_TRACE = 0.8
REPORTS = 8


def initial_weights(seed: int) -> Floats:
    weights = np.random.default_rng(seed).normal(0, 0.04, (ROWS, WIDTH)).astype(np.float32)
    weights[UNRELATED] = weights[HEAD, :HALF] = 0
    weights[MIX:HEAD] *= 2
    return weights


def train(name: str, seed: int, scale: float) -> Floats:
    tables, full_rounds = PLANS[name]
    rounds, began = max(1, round(full_rounds * scale)), time.monotonic()
    weights = aligned(initial_weights(seed))
    moments = aligned(np.zeros((3, ROWS, WIDTH), np.float32))
    moments[1] = 1  # Small first steps, while the real spread is not yet known.
    seed_dice(seed)
    for done, rate in enumerate(np.linspace(FIRST_RATE, LAST_RATE, rounds), 1):
        trace = max(LAST_TRACE, 1 - done / 1000)  # Long at first, to spread the results quickly.
        error = learn_round(weights, moments, np.array(tables), rate, trace)
        if done % max(1, rounds // REPORTS) == 0:
            share = share_against_classic(weights, tables[0], min(20 * rounds, 10_000))
            print(
                f"{name}: round {done} of {rounds}, {time.monotonic() - began:.0f} seconds, "
                f"error {error:.4f}, wins {share:.1%} against classic",
                flush=True,
            )
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full training")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "weights.npz")
    options = parser.parse_args()
    with ProcessPoolExecutor(len(PLANS)) as pool:
        jobs = {name: pool.submit(train, name, options.seed, options.scale) for name in PLANS}
        duel, crowd = (job.result().astype(np.float16) for job in jobs.values())
    np.savez_compressed(options.output, duel=duel, crowd=crowd)


if __name__ == "__main__":
    main()
