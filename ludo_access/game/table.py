"""Who plays, and by which rules."""

from typing import NamedTuple

from ludo_access.engine.board import PIECES
from ludo_access.engine.position import Position
from ludo_access.engine.rules import STANDARD, Rules


class Table(NamedTuple):
    players: int = 4
    humans: int = 1
    pieces: int = PIECES
    rules: Rules = STANDARD

    def opening(self) -> Position:
        return Position.opening(self.players, self.pieces, self.rules)


QUICK_TABLE = Table(2, 1, 2, Rules(easy_finish=True, head_start=True))


def is_standard(position: Position) -> bool:
    return position.rules == STANDARD and len(position.steps[0]) == PIECES
