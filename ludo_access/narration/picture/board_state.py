"""What the board view draws of a game, and the few words that go with it."""

from typing import NamedTuple

from ludo_access.engine.moves import Move, moves_for
from ludo_access.engine.position import Position
from ludo_access.game.game import Game, Play
from ludo_access.language import opening, tr
from ludo_access.narration.cast import Cast


class BoardState(NamedTuple):
    position: Position
    plays: tuple[Play, ...]  # The whole game so far.
    roll: int | None  # It waits for a choice.
    names: tuple[str, ...]  # By seat. A color stands in for a missing one.
    local_seats: tuple[int, ...]
    winners: tuple[int, ...]

    @classmethod
    def of(cls, game: Game) -> "BoardState":
        cast = Cast.of(game)
        names = tuple(cast.names[s] or opening(cast.who(s)) for s in range(len(game.seats)))
        plays = tuple(game.plays)
        return cls(game.position, plays, game.pending_roll, names, game.local_seats, game.winners)

    @property
    def moves(self) -> list[Move]:
        return moves_for(self.position, self.roll) if self.roll else []


def way_back_to_text() -> str:
    return tr("Board view, which screen readers cannot read. F3 goes back to text.")


def too_small(columns: int, rows: int) -> str:
    return tr("The board needs {columns} by {rows}.", columns=columns, rows=rows)


def waiting_for_a_game() -> str:
    return tr("No game yet. It will show here when one begins.")


def how_to_stop_watching() -> str:
    return tr("Watching. Q closes.")
