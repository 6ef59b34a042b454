"""What to call each player and piece. With several humans, nobody is "you"."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS
from ludo_access.engine.board import COLORS, PIECES, YARD
from ludo_access.engine.moves import Piece
from ludo_access.engine.threats import Threat
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.language import (
    SOURCE,
    addressed,
    all_of,
    as_read,
    current_language,
    mark,
    noun,
    nouns,
    one_of,
    tr,
    translation,
)
from ludo_access.narration.announcement import sanitized
from ludo_access.narration.characters import CHARACTERS

# Translators: a color as a player. Give it the forms that your sentences need.
COLOR_NAMES = (mark("red"), mark("green"), mark("yellow"), mark("blue"))


def called(name: str) -> str:
    """What a sentence calls a person. The unnamed player stays unnamed."""
    return addressed(sanitized(name)) if name else ""


class Cast(NamedTuple):
    """An immutable view of a game's seats, which names players and pieces for this listener."""

    colors: tuple[str, ...]
    local_seats: Sequence[int]  # Those at this keyboard.
    names: tuple[str, ...] = ()  # By seat.
    partners: Sequence[int] = ()  # The other seats on the teams of those.
    characters: Mapping[int, str] = {}  # The rivals that go by their own name, by seat.
    named: int | None = None  # Whose turn is being told, once their name has been said.
    friends: Sequence[int] = ()  # The seats that people play from far away.

    @classmethod
    def of(cls, game: Game) -> "Cast":
        sides = (seat for human in game.local_seats for seat in game.start.side(human))
        partners = [seat for seat in sides if not game.is_local(seat)]
        names = tuple(sanitized(seat.name) if key_of(seat.name) else "" for seat in game.seats)
        levels = [seat.level for seat in game.seats]
        characters = {
            seat: CHARACTERS[level].name
            for seat, level in enumerate(levels)
            if level in CHARACTERS and levels.count(level) == 1  # Twins go by their colors.
        }
        friends = [i for i, seat in enumerate(game.seats) if seat.is_remote and not seat.level]
        return cls(game.start.colors, game.local_seats, names, partners, characters, None, friends)

    def having_named(self, seat: int) -> "Cast":
        """The cast for the rest of a seat's turn, in which its name is not said again."""
        return self._replace(named=seat)

    def misleads(self, seat: int) -> bool:
        """Whether a seat's name sounds like another's, or like one of the game's own words.

        Such a name is refused when typed, but `--names` and saved games may have one.
        """
        name = as_read(self.names[seat])
        if not name:
            return False
        has_twin = [key_of(as_read(each)) for each in self.names].count(key_of(name)) > 1
        return has_twin or why_misleading(name, (SOURCE, current_language())) is not None

    def has_name(self, seat: int) -> bool:
        return seat < len(self.names) and bool(self.names[seat])

    def is_ours(self, seat: int) -> bool:
        """Whether the listeners want to hear what threatens this seat."""
        return seat in self.local_seats or seat in self.partners

    def is_played_by_hand(self, seat: int) -> bool:
        """Whether a person plays it, here or far away. Such a turn is told in full."""
        return seat in self.local_seats or seat in self.friends

    def is_you(self, seat: int) -> bool:
        return len(self.local_seats) == 1 and seat in self.local_seats

    def color(self, seat: int) -> str:
        return noun(self.colors[seat])

    def who(self, seat: int) -> str:
        if self.is_you(seat):
            # Translators: never the subject of a verb. Give it a form for use as an object.
            return noun("you")
        if seat in self.partners and len(self.local_seats) == 1 and not self.has_name(seat):
            return noun("your partner")
        if seat in self.characters:
            return noun(self.characters[seat])
        if not self.has_name(seat):
            return self.color(seat)
        name = called(self.names[seat])
        if self.misleads(seat):
            return noun("{color} player {name}", color=self.color(seat), name=name)
        return name

    def _goes_without_saying(self, seat: int) -> bool:
        """Whether a bare "piece 2" is this seat's. It is never a computer's or a friend's."""
        return self.is_you(seat) or (seat == self.named and seat in self.local_seats)

    def team(self, seats: Sequence[int]) -> str:
        """One side, be it of one seat or two."""
        if len(seats) > 1 and any(map(self.is_you, seats)):
            return noun("your team")
        return all_of(map(self.who, sorted(seats)))

    def mover(self, seat: int, *numbers: int) -> str:
        """A piece as its owner speaks of it; several are alternatives."""
        if len(numbers) == PIECES:  # Four numbers in a row are hard to hear.
            return noun("a piece from {first} to {last}", first=min(numbers), last=max(numbers))
        if self._goes_without_saying(seat):
            return noun("piece {number}", number=one_of(numbers))
        return noun("{who}'s piece {number}", who=self.who(seat), number=one_of(numbers))

    def owned(self, seat: int, numbers: Sequence[int]) -> str:
        """Pieces with their owner, as anyone speaks of them."""
        who, which, count = self.who(seat), all_of(numbers), len(numbers)
        if count == PIECES and self.is_you(seat):
            return noun("all your pieces")
        if count == PIECES:
            return noun("all of {who}'s pieces", who=who)
        if self.is_you(seat):
            return nouns("your piece {numbers}", "your pieces {numbers}", count, numbers=which)
        if count == 1 and self._goes_without_saying(seat):
            return self.mover(seat, *numbers)
        return nouns(
            "{who}'s piece {numbers}", "{who}'s pieces {numbers}", count, who=who, numbers=which
        )

    def pieces(self, *pieces: Piece) -> str:
        """Any pieces, by owner. A computer's have no numbers: those mean nothing to a listener."""
        seat = pieces[0].seat
        if others := [piece for piece in pieces if piece.seat != seat]:
            own = (piece for piece in pieces if piece.seat == seat)
            return all_of([self.pieces(*own), self.pieces(*others)])
        if seat in self.local_seats:
            return self.owned(seat, [piece.number for piece in pieces])
        if len(pieces) == 1:
            return self.who(seat)
        if seat in self.characters or self.has_name(seat):
            return nouns(
                "{count} of {who}'s pieces",
                "{count} of {who}'s pieces",
                len(pieces),
                who=self.who(seat),
            )
        color = self.color(seat)
        return nouns("{count} {color} piece", "{count} {color} pieces", len(pieces), color=color)

    def hunters(self, threats: Sequence[Threat]) -> list[str]:
        """Who threatens one piece, and from how far. Those equally far share a sentence."""
        further, entering = [], []
        nearest: dict[int, list[str]] = {}
        for seat in dict.fromkeys(threat.attacker.seat for threat in threats):
            first, *others = sorted(
                (each for each in threats if each.attacker.seat == seat),
                key=lambda each: (each.attacker.step == YARD, each.roll),
            )
            if first.attacker.step == YARD:
                entering.append(tr("{who} can enter and capture it.", who=self.who(seat)))
            else:
                nearest.setdefault(first.roll, []).append(self.who(seat))
                further += [each.roll for each in others if each.attacker.step != YARD]
        told = [_behind(who, gap) for gap, who in nearest.items()]
        gaps = sorted({*further} - {*nearest})
        return told + [tr("Another is {gap} behind.", gap=gap) for gap in gaps] + entering


def _behind(who: Sequence[str], gap: int) -> str:
    text = mark("{who} is {gaps} behind.") if len(who) == 1 else mark("{who} are {gaps} behind.")
    return tr(text, who=all_of(who), gaps=gap)


ME = mark("typed: me")
_TAKEN = {
    mark("{name} is a color."): [f"typed: {color}" for color in COLORS],
    mark("{name} is how the game speaks of the player."): ["you", ME],
    mark("{name} is a level of the computer."): [LEVELS[level].words for level in PLAYING_LEVELS],
}


def why_misleading(name: str, languages: Iterable[str]) -> str | None:
    """The message that tells why, if the name is one of the game's own words."""
    for code in languages:
        for reason, messages in _TAKEN.items():
            if any(key_of(name) in _plain_words(message, code) for message in messages):
                return reason
    return None


def _plain_words(message: str, language: str) -> list[str]:
    plain_form = translation(message, language).partition("|")[0]
    return key_of(plain_form.removeprefix("typed:")).split()
