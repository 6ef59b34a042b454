"""The slowest `danger` and `hint` on crowded boards, in CPU time, and the error of their risks.

Takes the number of positions as an argument.
"""

import sys
import time
from itertools import islice
from random import Random

from ludo_access.engine import risk
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.engine.risk import Depth, risks_by_step
from ludo_access.engine.rules import Rules
from ludo_access.narration import coach, dangers
from ludo_access.narration.cast import Cast
from tests.support.games import crowded_positions


def seconds(answer, position, *arguments):
    risks_by_step.cache_clear()
    began = time.process_time()
    answer(Cast(position.colors, [position.seat]), position, *arguments)
    return time.process_time() - began


def main(count):
    from ludo_access.ai import expert  # noqa: F401 - loading numpy is no part of the answer.

    rng, times, errors = Random(1), {"danger": [], "hint": []}, {Depth.FINE: [], Depth.ROUGH: []}
    for position in islice(crowded_positions(seed=1), count):
        if rng.random() < 0.25:
            position = position._replace(rules=Rules.named([*position.rules.names, "teams"]))
        times["danger"].append((seconds(dangers.danger, position, position.seat), str(position)))
        true = risks_by_step(position, Depth.PROVEN)
        for depth, each in errors.items():
            told = risks_by_step(position, depth)
            each += [(abs(told[step] - true[step]), str(position)) for step in true]
        if rolls := [roll for roll in FACES if distinct(moves_for(position, roll))[1:]]:
            taken = seconds(coach.hint, position, rng.choice(rolls), False)
            times["hint"].append((taken, str(position)))
    for name, each in times.items():
        each.sort()
        print(
            f"{name}, {len(each)} times: median {1000 * each[len(each) // 2][0]:.0f} ms, "
            f"{sum(taken > 0.5 for taken, _ in each)} over 500 ms, "
            f"slowest {1000 * each[-1][0]:.0f} ms, at {each[-1][1]}"
        )
    for depth, each in errors.items():
        print(
            f"{depth.name} risks: mean error {sum(error for error, _ in each) / len(each):.5f}, "
            f"{sum(error > 0.001 for error, _ in each)} of {len(each)} over 0.001, "
            "worst {:.5f}, at {}".format(*max(each))
        )


if __name__ == "__main__":
    risk.TOLERANCE = 0.0001  # Of the figures that stand for the truth.
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
