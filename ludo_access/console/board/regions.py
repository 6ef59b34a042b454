"""Shares out the window among the board, the die with the standings, and the narration."""

from typing import NamedTuple

from ludo_access.console.board.canvas import Rect
from ludo_access.engine.board import YARD
from ludo_access.narration.picture.geometry import SIZE, YARD_SIZE, Cell, cell_at

MIN_WIDTH, MIN_HEIGHT = 40, 20
DIE_UNITS = 9  # Pixels across the smallest die. A larger one is a multiple.
_PANEL_WIDTH = 32  # The least beside the board.
_TEXT_HEIGHT = 5  # The least under the board.
_ROWS_FOR_A_DIE_SIZE = 15
_ROOM_FOR_A_SIGN = 3  # Columns, beside a label's two.
_FAR = SIZE - YARD_SIZE
_CORNERS = ((0, 0), (0, _FAR), (_FAR, _FAR), (_FAR, 0))  # Of the yards, by color.


class Regions(NamedTuple):
    board: Rect
    die: Rect  # With a row for its caption.
    seats: Rect
    text: Rect

    def square(self, cell: Cell, size: int = 1) -> Rect:
        width, height = self.board.width // SIZE, self.board.height // SIZE
        row, column = cell
        x, y = self.board.x + column * width, self.board.y + row * height
        return Rect(x, y, size * width, size * height)

    def yard(self, color: int) -> Rect:
        return self.square(_CORNERS[color], YARD_SIZE)

    def place(self, color: int, step: int, number: int = 1) -> Rect:
        """Return where a piece stands. In the yard that is the board's edge, clear of the face."""
        if step != YARD:
            return self.square(cell_at(color, step))
        row, column = _CORNERS[color]
        first = self.square((SIZE - 1 if row else 0, column + 1))
        return first._replace(x=first.x - 2 + (number - 1) * (first.width + 1))  # A cell apart.


def regions_for(width: int, height: int) -> Regions | None:
    """Return the layout with the largest squares, or None if the window is too small."""
    if width < MIN_WIDTH or height < MIN_HEIGHT:
        return None
    width -= 1  # Windows never draws the last column.
    beside, under = _text_beside(width, height), _text_under(width, height)
    if beside and _area(beside.board) >= _area(under.board):
        return beside
    return under


def _area(rect: Rect) -> int:
    return rect.width * rect.height


def _board(width: int, height: int) -> Rect:
    """Fit the board into these cells, each of which is about twice as tall as it is wide."""
    columns, rows = width // SIZE, height // SIZE
    rows = max(min(rows, columns // 2), 1)
    columns = min(columns, max(2 * rows, _ROOM_FOR_A_SIGN))
    return Rect(0, 0, SIZE * columns, SIZE * rows)


def _die(x: int, y: int, scale: int) -> Rect:
    size = DIE_UNITS * scale
    return Rect(x, y, size, (size + 1) // 2 + 1)


def _with_seats_beside(board: Rect, die: Rect, right: int, text: Rect) -> Regions:
    left = die.x + die.width + 1
    return Regions(board, die, Rect(left, die.y, right - left, die.height - 1), text)


def _text_beside(width: int, height: int) -> Regions | None:
    if width - _PANEL_WIDTH < 2 * SIZE:
        return None
    board = _board(width - _PANEL_WIDTH, height)
    panel = Rect(board.width + 2, 0, width - board.width - 2, height)
    spare, small = height - board.height, _die(1, board.height + 1, 1)
    if board.height == SIZE and spare > small.height:
        return _with_seats_beside(board, small, board.width, panel)
    scale = max(min(height // _ROWS_FOR_A_DIE_SIZE, (panel.width - 20) // DIE_UNITS), 1)
    die = _die(panel.x, 0, scale)
    return _with_seats_beside(
        board._replace(y=spare // 2), die, width, panel.below(die.height + (scale > 1))
    )


def _text_under(width: int, height: int) -> Regions:
    board = _board(width - DIE_UNITS, height - _TEXT_HEIGHT)
    strip = Rect(board.width, 0, width - board.width, board.height)
    if strip.width > DIE_UNITS:
        strip = Rect(strip.x + 1, 0, strip.width - 1, strip.height)
    die = _die(strip.x, 0, min(strip.width // DIE_UNITS, board.height // SIZE))
    text = Rect(0, 0, width, height).below(board.height)
    return Regions(board, die, strip.below(die.height), text)
