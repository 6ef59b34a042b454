"""Paints the empty board. It has only ASCII, which is one cell wide in every terminal."""

import unicodedata

from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.palette import Palette
from ludo_access.console.board.regions import Regions
from ludo_access.engine.board import ARM, GOAL, LAST_RING_STEP, RING, STARS, START, TABLES, YARD
from ludo_access.narration.picture.board_state import BoardState
from ludo_access.narration.picture.geometry import (
    ARROWS,
    CENTER,
    LETTERS,
    YARD_SIZE,
    Cell,
    cell_at,
    ring_cell,
    turned,
)

_ACCENTS = dict.fromkeys(range(0x300, 0x370))


def _of_sure_width(name: str) -> str:
    """A letter whose width terminals disagree about would shift the squares beside it."""
    bare = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).translate(_ACCENTS))
    return bare if all(unicodedata.east_asian_width(each) in ("Na", "W") for each in bare) else ""


class Track:
    def __init__(self, canvas: Canvas, regions: Regions, palette: Palette) -> None:
        self._canvas, self._regions, self._palette = canvas, regions, palette
        self._grounds: dict[Cell, str] = {}
        self._marked: set[Cell] = set()

    def paint(self, state: BoardState) -> None:
        palette, position = self._palette, state.position
        in_play = TABLES[len(position.steps)]
        for square in range(RING):
            cell = ring_cell(square)
            self.square(cell, palette.squares[square % 2], palette.square_mark)
            if square in STARS and position.is_safe(square):
                self._landmark(cell, f"{self._grounds[cell]} {palette.star}", "*")
        for color in range(len(LETTERS)):
            self._quarter(color)
            if color in in_play:
                seat = in_play.index(color)
                self._yard(color, state.names[seat], len(position.steps[seat]))
        self.square(CENTER, palette.backdrop, "")

    def square(self, cell: Cell, style: str, mark: str) -> None:
        rect = self._regions.square(cell)
        self._grounds[cell] = style
        self._canvas.fill(rect, style)
        self._canvas.center(rect, mark, style)

    def clear_for_a_piece(self, cell: Cell, square: int | None) -> None:
        """On the ring, a start square's own color would hide some pieces."""
        style = self._grounds[cell] if square is None else self._palette.squares[square % 2]
        self._canvas.fill(self._regions.square(cell), style)

    def trace(self, cell: Cell, ink: str, mark: str) -> None:
        """A mark on a plain square of the ring. It never hides a star or a start."""
        if cell not in self._marked:
            self._canvas.center(self._regions.square(cell), mark, f"{self._grounds[cell]} {ink}")

    def lap(self, color: int, squares: int) -> None:
        """The winner's color runs round the ring."""
        for step in range(squares):
            self.square(ring_cell((color * ARM + step) % RING), self._palette.floors[color], "*")

    def _landmark(self, cell: Cell, style: str, mark: str) -> None:
        self._marked.add(cell)
        rect = self._regions.square(cell)
        self.square(cell, style, mark * 2 if rect.width >= 4 else mark)

    def _quarter(self, color: int) -> None:
        floor = self._palette.floors[color]
        self._landmark(cell_at(color, START), f"{floor} bold", ARROWS[color])
        for step in range(LAST_RING_STEP + 1, GOAL):
            self._marked.add(cell_at(color, step))
            self.square(cell_at(color, step), floor, LETTERS[color].lower())
        self._landmark(cell_at(color, GOAL), f"{floor} bold", "#")
        self._canvas.fill(self._block(color, 0, YARD_SIZE), floor)

    def _yard(self, color: int, name: str, pieces: int) -> None:
        canvas, palette = self._canvas, self._palette
        walls = self._block(color, 0, YARD_SIZE)
        canvas.fill(walls, palette.walls[color])
        canvas.fill(self._block(color, 1, YARD_SIZE - 2), palette.floors[color])
        for number in range(1, pieces + 1):
            self.square(cell_at(color, YARD, number), palette.floors[color], "()")
        top_wall = walls._replace(height=walls.height // YARD_SIZE)
        canvas.center(top_wall, _of_sure_width(name) or LETTERS[color], palette.walls[color])

    def _block(self, color: int, inset: int, size: int) -> Rect:
        """A square of cells in a color's corner."""
        corners = turned((inset, inset), color), turned((inset + size - 1,) * 2, color)
        top_left = min(row for row, _ in corners), min(column for _, column in corners)
        return self._regions.square(top_left, size)
