"""The slowest `danger`, `hint` and `analyze` on crowded boards, and how true their risks are.

Times are CPU time. Takes the number of positions as an argument.
"""

import resource
import sys
import time
from collections import Counter
from itertools import islice
from random import Random

from ludo_access.coach import analysis
from ludo_access.coach.options import fraction
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import distinct, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.risk import BUDGET, QUICK_BUDGET, bounds_by_step
from ludo_access.engine.rules import Rules
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching import hints
from ludo_access.narration.questions import dangers
from tests.benchmarks.yardstick import Yardstick
from tests.support.games import crowded_positions

HARDEST_KNOWN = Position.parse(
    "red=3,11,14,18 green=3,9,7,48 yellow=36,38,49,41 blue=12,32,26,14 turn=red "
    "rules=capture-bonus,goal-bonus,no-safe-squares,unlimited-sixes"
)
LIMITS = {"danger": 0.5, "hint": 0.5, "hint more": 0.5, "analyze": 5, "analyze --json": 5}
ANALYZE_EVERY = 5
PROOF_BUDGET = 400_000


def sample(count):
    rng, positions = Random(1), [HARDEST_KNOWN]
    for position in islice(crowded_positions(seed=1), count - 1):
        if rng.random() < 0.25:
            position = position._replace(rules=Rules.named([*position.rules.names, "teams"]))
        positions.append(position)
    return positions


def timed(answer, *arguments):
    bounds_by_step.cache_clear()
    began = time.process_time()
    result = answer(*arguments)
    return time.process_time() - began, result


def report_times(positions):
    rng, times, moves = Random(1), {name: [] for name in LIMITS}, []
    yardstick = Yardstick(time.process_time)

    def measure(name, position, answer, *arguments):
        yardstick.sample()
        seconds, result = timed(answer, *arguments)
        times[name].append((seconds, str(position)))
        return result

    for index, position in enumerate(positions):
        cast = Cast(position.colors, [position.seat])
        measure("danger", position, dangers.danger, cast, position, position.seat)
        rolls = [roll for roll in FACES if len(distinct(moves_for(position, roll))) > 1]
        if rolls:
            roll = rng.choice(rolls)
            measure("hint", position, hints.hint, cast, position, roll, False)
            measure("hint more", position, hints.hint, cast, position, roll, True)
        if index % ANALYZE_EVERY == 0:
            measure("analyze", position, hints.analysis_table, position, "classic")
            found = measure("analyze --json", position, analysis.as_json, position, "classic")
            moves += [move for face in found["rolls"] for move in face["moves"]]

    print(yardstick)
    for name, each in times.items():
        seconds = [taken for taken, _ in each]
        print(
            f"{name}, {len(each)} times: {yardstick.summary(seconds)}, "
            f"limit {yardstick.ratio(LIMITS[name])}; slowest at {max(each)[1]}"
        )
    bounds = [move["capture_risk_bounds"] for move in moves if "capture_risk_bounds" in move]
    widest = max((high - low for low, high in bounds), default=0)
    print(f"analyze --json: {len(bounds)} of {len(moves)} moves have bounds, widest {widest:.3f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def spoken(risk):
    return fraction(risk) if risk else None


def report_fractions(positions):
    """A fraction is proven when both bounds of a far deeper search are spoken as it."""
    budgets = {"danger": BUDGET, "hint": QUICK_BUDGET}
    tallies = {name: Counter() for name in budgets}
    errors = {name: [] for name in budgets}
    for position in positions:
        for step, (low, high) in bounds_by_step(position, PROOF_BUDGET).items():
            if not high:
                continue
            for name, budget in budgets.items():
                told = bounds_by_step(position, budget)[step].low
                errors[name].append(abs(low - told))
                if spoken(low) != spoken(high):
                    tallies[name]["unproven"] += 1
                else:
                    tallies[name]["same" if spoken(told) == spoken(low) else "different"] += 1
    for name, tally in tallies.items():
        print(f"{name} fractions: {dict(tally)}; worst error {max(errors[name]):.4f}")


def main(count):
    from ludo_access.ai import expert  # noqa: F401 - loading numpy is no part of the answer.

    positions = sample(count)
    report_times(positions)  # First, as the deeper search would raise the peak of memory.
    report_fractions(positions)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 120)
