"""The slowest `danger` and `hint` on crowded boards, in CPU time, and what the speed costs.

Takes the number of positions as an argument.
"""

import sys
import time
from itertools import islice
from random import Random

from ludo_access.engine.board import FACES
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.engine.risk import EFFORT, TOLERANCE, capture_risk, risk_range
from ludo_access.engine.threats import pieces_of
from ludo_access.narration import coach, dangers
from ludo_access.narration.cast import Cast
from tests.support.games import crowded_positions, random_rolls


def seconds(answer, position, *arguments):
    risk_range.cache_clear()
    began = time.process_time()
    answer(Cast(position.colors, [position.seat]), position, *arguments)
    return time.process_time() - began


def slowest(count):
    from ludo_access.ai import expert  # noqa: F401 - loading numpy is no part of the answer.

    rng, times = Random(1), {"danger": [], "hint": []}
    for position in islice(crowded_positions(seed=1), count):
        times["danger"].append((seconds(dangers.danger, position, position.seat), str(position)))
        if rolls := [roll for roll in FACES if distinct(moves_for(position, roll))[1:]]:
            taken = seconds(coach.hint, position, rng.choice(rolls), False)
            times["hint"].append((taken, str(position)))
    for command, each in times.items():
        taken, where = max(each)
        print(f"slowest {command} of {len(each)}: {1000 * taken:.0f} ms, at {where}")


def errors(label, positions):
    """Against the same search with eight times the effort."""
    found, unsettled = [], 0
    for position in positions:
        for piece in pieces_of(position, position.seat):
            if not position.is_safe(piece.step):
                low, high = risk_range(position, piece.step)
                unsettled += high - low > TOLERANCE
                closer = capture_risk(position, piece, 8 * EFFORT)
                found.append(abs(capture_risk(position, piece) - closer))
    print(
        f"{label}: {len(found)} risks, {unsettled} out of effort, "
        f"{sum(error > 0.001 for error in found)} off by over 0.001, at most {max(found):.4f}"
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    slowest(count)
    errors("crowded", islice(crowded_positions(seed=2), count // 10))
    played = (position for position, _, _ in random_rolls(seed=2, games=count))
    errors("from random games", islice(played, 0, 41 * 2 * count, 41))
