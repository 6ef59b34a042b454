"""Fair dice that depend only on the game's seed and the roll's number."""

import hashlib
import math
import os
from collections.abc import Sequence
from typing import NamedTuple

# The chi-square test needs about five of each face to mean anything.
FEWEST_ROLLS_TO_JUDGE = 30


class Dice(NamedTuple):
    seed: int
    first_rolls: tuple[int, ...] = ()

    def roll(self, number: int) -> int:
        """The face of a roll, counted from 0. Saved games rely on this formula: never change it."""
        if number < len(self.first_rolls):
            return self.first_rolls[number]
        digest = hashlib.sha256(f"{self.seed} {number}".encode()).digest()
        return int.from_bytes(digest, "big") % 6 + 1

    def diverging_after(self, rolls: Sequence[int]) -> "Dice":
        """Dice that begin with these rolls, and then tell nothing of what this seed will roll."""
        digest = hashlib.sha256(f"{self.seed} diverging".encode()).digest()
        return Dice(int.from_bytes(digest[:8], "big"), tuple(rolls))


def random_seed() -> int:
    return int.from_bytes(os.urandom(8), "big")


def chance_of_spread(counts: Sequence[int]) -> float:
    """How often a fair die gives six counts at least this uneven: Pearson's chi-square test."""
    expected = sum(counts) / 6
    chi2 = sum((count - expected) ** 2 for count in counts) / expected
    # The closed form of the tail for five degrees of freedom.
    series = math.sqrt(2 * chi2 / math.pi) * math.exp(-chi2 / 2) * (1 + chi2 / 3)
    return math.erfc(math.sqrt(chi2 / 2)) + series
