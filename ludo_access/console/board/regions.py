"""Shares out the window among the board, the seats and the narration."""

from typing import NamedTuple

from ludo_access.console.board.canvas import Rect
from ludo_access.narration.picture.geometry import SIZE, Cell

SMALLEST = (40, 20)
_PANEL_WIDTH = 32  # The least beside the board.
_STRIP_WIDTH = 10  # The least for the seats alone.
_TEXT_HEIGHT = 5  # The least under the board.
_SEATS_HEIGHT = 7
_ROOM_FOR_A_SIGN = 3  # Columns, beside a label's two.


class Regions(NamedTuple):
    board: Rect
    seats: Rect
    text: Rect

    def square(self, cell: Cell, size: int = 1) -> Rect:
        width, height = self.board.width // SIZE, self.board.height // SIZE
        row, column = cell
        x, y = self.board.x + column * width, self.board.y + row * height
        return Rect(x, y, size * width, size * height)


def regions_for(width: int, height: int) -> Regions | None:
    """The way that gives the largest squares. None if the window is too small for any."""
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return None
    beside, under = _text_beside(width, height), _text_under(width, height)
    if beside and _area(beside.board) >= _area(under.board):
        return beside
    return under


def _area(rect: Rect) -> int:
    return rect.width * rect.height


def _board(width: int, height: int) -> Rect:
    """A character is about twice as tall as it is wide."""
    columns, rows = width // SIZE, height // SIZE
    rows = max(min(rows, columns // 2), 1)
    columns = min(columns, max(2 * rows, _ROOM_FOR_A_SIGN))
    return Rect(0, 0, SIZE * columns, SIZE * rows)


def _text_beside(width: int, height: int) -> Regions | None:
    if width - _PANEL_WIDTH < 2 * SIZE:
        return None
    board = _board(width - _PANEL_WIDTH, height)
    panel = Rect(board.width + 2, 0, width - board.width - 3, height)
    spare = height - board.height
    if spare >= _SEATS_HEIGHT:
        top = (spare - _SEATS_HEIGHT) // 2
        seats = Rect(1, top + board.height + 1, board.width - 1, _SEATS_HEIGHT - 1)
        return Regions(board._replace(y=top), seats, panel)
    seats = panel._replace(y=1, height=_SEATS_HEIGHT + 1)
    return Regions(board._replace(y=spare // 2), seats, panel.below(_SEATS_HEIGHT + 3))


def _text_under(width: int, height: int) -> Regions:
    board = _board(width - _STRIP_WIDTH, height - _TEXT_HEIGHT)
    seats = Rect(board.width + 1, 0, width - board.width - 1, board.height)
    return Regions(board, seats, Rect(0, 0, width, height).below(board.height))
