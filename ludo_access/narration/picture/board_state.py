"""What the board view draws of a game, and the few words that go with it."""

from typing import NamedTuple

from ludo_access.ai.levels import RIVALS
from ludo_access.engine.board import TABLES
from ludo_access.engine.moves import Move, moves_for
from ludo_access.engine.position import Position
from ludo_access.game.game import Game, Play
from ludo_access.game.table import Seat
from ludo_access.language import as_written, opening, tr
from ludo_access.narration.cast import Cast
from ludo_access.narration.sentences import victory

PERSON, COMPUTER = "person", "computer"  # The faces that are not an animal's.


class BoardState(NamedTuple):
    position: Position
    plays: tuple[Play, ...]  # The whole game so far.
    roll: int | None  # It waits for a choice.
    names: tuple[str, ...]  # By seat. A color stands in for a missing one.
    faces: tuple[str, ...]
    local_seats: tuple[int, ...]
    winners: tuple[int, ...]
    victory: str  # Who won, in words.
    offers: tuple[tuple[int, str], ...] = ()  # Each move's piece, and its line.
    rung: int | None = None  # Of the ladder, before and after a game on it.
    advised: int | None = None  # The piece that the coach or the lesson has named.
    awaits_roll: bool = False  # Of someone here.
    answers: tuple[str, ...] = ()  # What can be said, where play waits for that.
    shortcuts: tuple[str, ...] = ()  # The labels of menu items that deserve a button just now.

    @classmethod
    def of(cls, game: Game) -> "BoardState":
        cast = Cast.of(game)
        names = tuple(
            as_written(cast.names[s]) or opening(cast.who(s)) for s in range(len(game.seats))
        )
        return cls(
            game.position,
            tuple(game.plays),
            game.pending_roll,
            names,
            tuple(map(_face_of, game.seats)),
            game.local_seats,
            game.winners,
            victory(cast, game.winners).text if game.winners else "",
        )

    @property
    def colors(self) -> tuple[int, ...]:
        """Each seat's color, by its number."""
        return TABLES[len(self.names)]

    @property
    def is_celebrated(self) -> bool:
        return any(seat in self.local_seats for seat in self.winners)

    @property
    def moves(self) -> list[Move]:
        return moves_for(self.position, self.roll) if self.roll else []


def _face_of(seat: Seat) -> str:
    if seat.level and seat.level in RIVALS:
        return seat.level
    return COMPUTER if seat.level else PERSON


def marks() -> list[str]:
    """What the board's marks mean, and how to use its mouse."""
    return [
        tr("Click the die to roll. Then click a piece that has a pointer."),
        tr("R1 is red's piece 1. An arrow with a 1 is where it would land."),
        tr("An x marks a piece that you can capture, and a ! one in danger."),
        tr("Stars and start squares are safe. A = marks a blockade."),
        tr("Beside the die are each side's pieces in the goal, and its last rolls."),
        tr("To select text, hold Shift, or press F3."),
    ]


def way_back_to_text() -> str:
    return tr("Board view, which screen readers cannot read. F3 goes back to text.")


def waiting_for_a_game() -> str:
    return tr("No game yet. It will show here when one begins.")
