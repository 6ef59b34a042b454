"""What to call each player and piece. With several humans, nobody is "you"."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_access.engine.board import YARD
from ludo_access.engine.moves import Piece
from ludo_access.engine.threats import Threat
from ludo_access.game.game import Game
from ludo_access.narration.announcement import cut, harmless
from ludo_access.narration.language import all_of, mark, noun, one_of

COLOR_NAMES = (mark("red"), mark("green"), mark("yellow"), mark("blue"))
_BRAILLE_NAME_CELLS = 8


class Cast(NamedTuple):
    colors: tuple[str, ...]
    humans: Sequence[int]
    names: tuple[str, ...] = ()  # By seat.

    @classmethod
    def of(cls, game: Game) -> "Cast":
        return cls(
            game.start.colors, game.humans, tuple(harmless(seat.name) for seat in game.seats)
        )

    def for_braille(self) -> "Cast":
        """With names cut short; a color stands in where that would make two alike."""
        short = [cut(name, _BRAILLE_NAME_CELLS) for name in self.names]
        return self._replace(names=tuple(name if short.count(name) == 1 else "" for name in short))

    def is_you(self, seat: int) -> bool:
        return len(self.humans) == 1 and seat in self.humans

    def color(self, seat: int) -> str:
        return noun(self.colors[seat])

    def who(self, seat: int) -> str:
        if self.is_you(seat):
            return noun("you")
        return self.names[seat] if self.names[seat:] and self.names[seat] else self.color(seat)

    def mover(self, seat: int, *numbers: int) -> str:
        """A piece as its owner speaks of it; several are alternatives."""
        if self.is_you(seat):
            return noun("piece {number}", number=one_of(numbers))
        return noun("{who}'s piece {number}", who=self.who(seat), number=one_of(numbers))

    def owned(self, seat: int, numbers: Sequence[int]) -> str:
        """Pieces with their owner, as anyone speaks of them."""
        who, listed = self.who(seat), all_of(numbers)
        if self.is_you(seat):
            if len(numbers) == 1:
                return noun("your piece {number}", number=listed)
            return noun("your pieces {numbers}", numbers=listed)
        if len(numbers) == 1:
            return noun("{who}'s piece {number}", who=who, number=listed)
        return noun("{who}'s pieces {numbers}", who=who, numbers=listed)

    def pieces(self, *pieces: Piece) -> str:
        """Pieces of one color. A computer's piece numbers mean nothing to a listener."""
        seat = pieces[0].seat
        if seat in self.humans:
            return self.owned(seat, [piece.number for piece in pieces])
        if len(pieces) == 1:
            return self.who(seat)
        return noun("{count} {color} pieces", count=len(pieces), color=self.color(seat))

    def hunters(self, threats: Sequence[Threat]) -> str:
        """Who threatens one piece, and from how far."""
        phrases = []
        for seat in dict.fromkeys(threat.attacker.seat for threat in threats):
            own = [threat for threat in threats if threat.attacker.seat == seat]
            if own[0].attacker.step == YARD:
                phrases.append(noun("{who} entering", who=self.who(seat)))
            else:
                gaps = all_of(threat.roll for threat in own)
                phrases.append(noun("{who} {gaps} behind", who=self.who(seat), gaps=gaps))
        return all_of(phrases)
