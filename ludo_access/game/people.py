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
    """The key that tells people apart. Names that look and sound alike share one."""
    visible = (c for c in without_case(name) if c not in _BLANK and unicodedata.category(c) != "Cf")
    return without_case("".join(visible))


@dataclass
class Person:
    name: str
    record: Tally = field(default_factory=Tally)
    # By the other's name: games in which this person came out ahead, and behind.
    scores: dict[str, tuple[int, int]] = field(default_factory=dict)


def people_in(game: Game) -> dict[str, int]:
    """The seat of each named person whose record the game counts for, by key."""
    seats: dict[str, int] = {}
    for index, seat in enumerate(game.seats):
        key = key_of(seat.name)
        if key and key not in seats and not seat.had_stand_in:
            seats[key] = index
    return seats


def victories(game: Game) -> list[tuple[str, str]]:
    """Who beat whom, by key. Only a finish beats anyone: being further on does not."""
    earned = game.ranking if game.start.rules.play_on else [game.winners]
    place_of_seat = {seat: place for place, side in enumerate(earned) for seat in side}
    unplaced = len(earned)
    seats = people_in(game)
    you = game.seats[game.local_seats[0]]
    if any(seat.is_remote for seat in game.seats) and not you.name and not you.had_stand_in:
        seats[""] = game.local_seats[0]  # The unnamed player has a score against friends too.
    place = {key: place_of_seat.get(seat, unplaced) for key, seat in seats.items()}
    return [(one, other) for one, other in permutations(place, 2) if place[one] < place[other]]
