"""The people who play: who is the same person, and their records."""

import unicodedata
from dataclasses import dataclass, field
from itertools import permutations

from ludo_access.ai.levels import RIVALS
from ludo_access.game.game import Game
from ludo_access.game.results import Tally

NAME_LIMIT = 100
_SHORT_ABSENCE = 4  # Choices made by a stand-in. A long game allows a third of its choices.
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


def rival_key(rival: str) -> str:
    """An animal's key among the scores. No person's key has capitals."""
    return rival.upper()


def is_own_result(game: Game, seat: int) -> bool:
    """Whether a result is its person's: they were there at the end, and away only briefly."""
    sitter = game.seats[seat]
    if not sitter.had_stand_in:
        return True
    choices = [play for play in game.plays if play.before.seat == seat and len(play.options) > 1]
    stood_in = len([play for play in choices if play.level])
    return not sitter.is_away and stood_in <= max(_SHORT_ABSENCE, len(choices) // 3)


def people_in(game: Game) -> dict[str, int]:
    """The seat of each named person whose record the game counts for, by key."""
    seats: dict[str, int] = {}
    for index, seat in enumerate(game.seats):
        key = key_of(seat.name)
        if key and key not in seats and is_own_result(game, index):
            seats[key] = index
    return seats


def victories(game: Game) -> list[tuple[str, str]]:
    """Who beat whom, by key. Only a finish beats anyone: being further on does not."""
    earned = game.ranking if game.start.rules.play_on else [game.winners]
    place_of_seat = {seat: place for place, side in enumerate(earned) for seat in side}
    unplaced = len(earned)
    seats, you = people_in(game), game.local_seats[0]
    has_friends = any(seat.is_remote for seat in game.seats)
    if has_friends and not game.seats[you].name and is_own_result(game, you):
        seats[""] = you  # The unnamed player has a score against friends too.
    place = {key: place_of_seat.get(seat, unplaced) for key, seat in seats.items()}
    among_people = [
        (one, other) for one, other in permutations(place, 2) if place[one] < place[other]
    ]
    return among_people + against_rivals(game)


def against_rivals(game: Game) -> list[tuple[str, str]]:
    """A lone player's victories over the animals, or the winning animal's over them."""
    if game.is_shared:
        return []
    you = game.local_seats[0]
    key = key_of(game.seats[you].name)
    rivals = {
        seat: level
        for seat in game.start.rivals(you)
        if (level := game.seats[seat].level) in RIVALS
    }
    if you in game.winners:
        return sorted({(key, rival_key(level)) for level in rivals.values()})
    return sorted({(rival_key(rivals[seat]), key) for seat in game.winners if seat in rivals})
