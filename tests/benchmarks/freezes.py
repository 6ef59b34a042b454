"""The slowest `danger` and `hint` on crowded boards, in CPU time, and the error of rough risks.

Takes the number of positions as an argument.
"""

import sys
import time
from itertools import islice
from random import Random

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.engine.risk import risks_by_step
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

    rng, times, errors = Random(1), {"danger": [], "hint": [], "rough risks": []}, []
    for position in islice(crowded_positions(seed=1), count):
        times["danger"].append((seconds(dangers.danger, position, position.seat), str(position)))
        accurate, began = risks_by_step(position, False), time.process_time()
        rough = risks_by_step(position, True)
        times["rough risks"].append((time.process_time() - began, str(position)))
        errors += [accurate[step] - rough[step] for step in rough]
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
    print(f"rough risks are low by {sum(errors) / len(errors):.3f}, at most {max(errors):.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
