"""Train both value networks, one on each core: python -m tools.training."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from ludo_access.ai import weights
from tools.training import stages
from tools.training.compiled import Floats
from tools.training.saving import save_weights

NETWORKS = ("duel", "crowd")
REPORTS = 10


def train(name: str, options: argparse.Namespace) -> Floats:
    terms = stages.initial_terms(options.seed)
    plan = [
        ("standard", stages.learn_standard, stages.STANDARD_ROUNDS[name]),
        ("variants", stages.learn_variants, stages.VARIANT_ROUNDS[name]),
    ]
    if options.keep_standard:
        terms[0] = weights.term(name, 0)
        plan = plan[1:]
    for stage, learn, full_rounds in plan:
        rounds = max(1, round(full_rounds * options.scale))
        errors = []
        for done, error in enumerate(learn(name, terms, options.seed, rounds), 1):
            errors.append(error)
            if done % max(1, rounds // REPORTS) == 0:
                print(
                    f"{name}, {stage}: round {done} of {rounds}, error {np.mean(errors):.4f}, "
                    f"{time.process_time():.0f} seconds of CPU",
                    flush=True,
                )
                errors.clear()
                if options.checkpoints:
                    np.save(options.checkpoints / name, terms)
    return terms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full training")
    parser.add_argument("--output", type=Path, default=weights.PATH)
    parser.add_argument("--checkpoints", type=Path, help="a folder for the unfinished networks")
    parser.add_argument(
        "--keep-standard",
        action="store_true",
        help="skip the first stage, and take the standard game from the present weights",
    )
    options = parser.parse_args()
    with ProcessPoolExecutor(len(NETWORKS)) as pool:
        jobs = {name: pool.submit(train, name, options) for name in NETWORKS}
        save_weights(options.output, {name: job.result() for name, job in jobs.items()})


if __name__ == "__main__":
    main()
