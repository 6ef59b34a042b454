"""The people who play: who is the same person, and their records."""

import unicodedata
from dataclasses import dataclass, field
from itertools import permutations

from ludo_access.game.game import Game
from ludo_access.game.results import Tally

NAME_LIMIT = 100
# Letters and marks that show nothing: fillers, the blank braille cell, joiners and selectors.
_BLANK = frozenset("\u115f\u1160\u2800\u034f\u17b4\u17b5").union(map(chr, range(0xFE00, 0xFE10)))


def without_case(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def key_of(name: str) -> str:
    """Alike for names that look and sound alike. Empty for one that cannot be seen."""
    visible = (c for c in without_case(name) if c not in _BLANK and unicodedata.category(c) != "Cf")
    return without_case("".join(visible))


@dataclass
class Person:
    name: str
    record: Tally = field(default_factory=Tally)
    # By the other's name: games in which this person came out ahead, and behind.
    scores: dict[str, tuple[int, int]] = field(default_factory=dict)


def people_in(game: Game) -> dict[str, int]:
    """The seat of each, by key."""
    keys = {key_of(seat.name): index for index, seat in reversed([*enumerate(game.seats)])}
    return {key: seat for key, seat in keys.items() if key}


def victories(game: Game) -> list[tuple[str, str]]:
    """Who beat whom, by key. Only a finish beats anyone: being further on does not."""
    earned = game.places if game.start.rules.play_on else game.places[:1]
    rank = {seat: place for place, seats in enumerate(earned) for seat in seats}
    return [
        (one, other)
        for (one, seat), (other, other_seat) in permutations(people_in(game).items(), 2)
        if rank.get(seat, len(earned)) < rank.get(other_seat, len(earned))
    ]
