"""Seats each rival as the human, and sees what its skill is told as. Fails on a missed aim."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import sys
import time
from collections import Counter

from ludo_access.ai.levels import RIVALS
from ludo_access.coach import skill
from ludo_access.game.results import Skill
from ludo_access.storage.stats import RECENT_GAMES
from tests.support.skill import TABLES, skill_by_game

SEED = 30261226  # The first. The bands were set on other games.
CHOICES, OWLS_CHOICES = 10_000, 1_000  # At each table. The owl never errs, by its own judgment.


def _places_off(rival, found):
    return abs(RIVALS.index(skill.rival_like(found)) - RIVALS.index(rival))


def _first_ratings(by_game):
    """What would be told as soon as there are choices enough, again and again."""
    found = Skill()
    for each in by_game:
        found = Skill.total([found, each])
        if found.choices >= skill.FEWEST_CHOICES:
            yield found
            found = Skill()


def _windows(by_game):
    starts = range(0, len(by_game) - RECENT_GAMES + 1, RECENT_GAMES)
    return [by_game[start : start + RECENT_GAMES] for start in starts]


def _accuracy(off):
    total = off.total()
    return f"right {off[0] / total:.0%}, within one {(off[0] + off[1]) / total:.0%}, of {total}"


def main():
    first, settled, trends, overall = Counter(), Counter(), Counter(), Counter()
    risen = Counter()
    for table, opening in TABLES.items():
        played = {}
        for rival in RIVALS:
            choices = OWLS_CHOICES if rival == "owl" else CHOICES
            by_game = played[rival] = skill_by_game(rival, opening, choices, SEED)
            total = Skill.total(by_game)
            print(
                f"{table}, {rival}: waste {skill.waste(total):.2f},"
                f" {total.points_per_100:.0f} points per 100, told as {skill.rival_like(total)}",
                flush=True,
            )
            overall[_places_off(rival, total)] += 1
            if rival != "owl":
                first.update(_places_off(rival, each) for each in _first_ratings(by_game))
                settled.update(_places_off(rival, Skill.total(each)) for each in _windows(by_game))
                trends.update(skill.trend(each) is not None for each in _windows(by_game))
        half = RECENT_GAMES // 2
        for before, lately in zip(_windows(played["puppy"]), _windows(played["fox"]), strict=False):
            risen[skill.trend(before[:half] + lately[half:]) == skill.Trend.IMPROVING] += 1

    print(f"In the long run: {_accuracy(overall)}")
    print(f"Without the owl, on the first {skill.FEWEST_CHOICES} choices: {_accuracy(first)}")
    print(f"Without the owl, on {RECENT_GAMES} games: {_accuracy(settled)}")
    print(f"A trend is told of an unchanging player: {trends[True]} of {trends.total()}")
    print(f"A puppy turned fox is told as improving: {risen[True]} of {risen.total()}")
    aims = {
        "in the long run, at most 2 of 20 are misnamed": overall.total() - overall[0] <= 2,
        "on ten games, 95% are within one": settled[0] + settled[1] >= 0.95 * settled.total(),
        "under 10% hear a false trend": trends[True] < 0.1 * trends.total(),
    }
    for aim, is_met in aims.items():
        print(f"{aim}: {'met' if is_met else 'MISSED'}")
    print(f"{time.process_time():.0f} seconds of CPU")
    return 0 if all(aims.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
