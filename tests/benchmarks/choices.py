"""How often the options of a choice that matters differ in a spoken fact, not only in numbers."""

import re
from collections import Counter

from ludo_access.coach import advice
from ludo_access.narration.announcement import VERBOSITIES, written
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import choices
from tests.support.games import random_opening
from tests.support.reasons import self_play, standard


def told_apart(games, opening):
    """By verbosity: the share in which any options differ, and the best from the next."""
    count, any_two, best_two = 0, Counter(), Counter()
    for position, roll in self_play(1, games, opening):
        (best, chance), (second, next_chance), *rest = advice.ranked(position, roll)
        if chance - next_chance < 0.03:
            continue
        count += 1
        order = sorted([best, second, *(move for move, _ in rest)])
        for verbosity in VERBOSITIES:
            told = choices.options(
                Cast(position.colors, [position.seat]), verbosity, position, roll
            )
            facts = {m: re.sub(r"\d+", "", written(s)) for m, s in zip(order, told, strict=False)}
            any_two[verbosity] += len({*facts.values()}) > 1
            best_two[verbosity] += facts[best] != facts[second]
    return count, {each: (any_two[each] / count, best_two[each] / count) for each in VERBOSITIES}


if __name__ == "__main__":
    tables = {"2 players": standard(2), "4 players": standard(4), "any table": random_opening}
    for name, opening in tables.items():
        count, shares = told_apart(100, opening)
        print(
            f"{name}, {count} choices:", {v: [round(100 * s, 1) for s in shares[v]] for v in shares}
        )
