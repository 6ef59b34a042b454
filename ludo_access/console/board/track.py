"""Paints the board without its pieces: the track, the yards with their faces, and the goal."""

import unicodedata
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ludo_access.console.board import art
from ludo_access.console.board.art import Mood
from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.faces import paint_face
from ludo_access.console.board.palette import Palette
from ludo_access.console.board.regions import Regions
from ludo_access.engine.board import GOAL, LAST_RING_STEP, RING, STARS, START, YARD
from ludo_access.narration.picture.geometry import ARROWS, CENTER, LETTERS, ring_cell

_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_FINE_ARROWS = "►▼◄▲"
_GOAL_SIZE = 3
_CONFETTI = 110


class YardOwner(NamedTuple):
    """The player who is drawn in a yard, and how many of their pieces have finished."""

    name: str
    face: str
    mood: Mood
    pieces: int
    finished: int


@lru_cache(maxsize=8)  # A frame of motion changes only the pieces.
def empty_board(
    size: tuple[int, int],
    regions: Regions,
    palette: Palette,
    has_blocks: bool,
    owners: tuple[YardOwner | None, ...],
    has_stars: bool,
) -> Canvas:
    canvas = Canvas(*size, palette, has_blocks)
    border = regions.board.pixels
    if regions.text.x:  # With the narration beside it, there may be room for a border.
        border = border._replace(y=border.y - 1, height=border.height + 2)
    canvas.paint(border, palette.paper)
    for square in range(RING):
        rect = regions.square(ring_cell(square))
        paint_square(canvas, rect, palette.squares[square % 2])
        if square in STARS and has_stars:
            _star(canvas, rect)
    for color, owner in enumerate(owners):
        _own_squares(canvas, regions, color)
        _yard(canvas, regions, color, owner)
    _goal(canvas, regions, owners)
    return canvas


def paint_square(canvas: Canvas, rect: Rect, color: str) -> None:
    canvas.fill(rect, color)
    if canvas.palette.has_outlines:
        ink = canvas.palette.marks
        canvas.write(rect.row(rect.height - 1), "_" * rect.width, ink)
        for y in range(rect.y, rect.y + rect.height):
            canvas.write(Rect(rect.x + rect.width - 1, y, 1, 1), "|", ink)


def mark_square(canvas: Canvas, rect: Rect, mark: str, ink: str = "") -> None:
    """Write in a square, within its outline if there is room."""
    if canvas.palette.has_outlines and len(mark) < rect.width:
        rect = rect._replace(width=rect.width - 1)
    canvas.center(rect, mark, ink or canvas.palette.marks)


def _star(canvas: Canvas, rect: Rect) -> None:
    palette = canvas.palette
    paint_square(canvas, rect, palette.safe)
    if rect.height == 1 or palette.has_outlines or not canvas.has_blocks:
        mark_square(canvas, rect, "*" * (1 + (rect.width > 3)))
    else:
        canvas.stamp(rect.pixels, art.STARS[min(rect.height, max(art.STARS))], {"s": palette.star})


def _own_squares(canvas: Canvas, regions: Regions, color: int) -> None:
    palette, start = canvas.palette, regions.place(color, START)
    side = palette.sides[color]
    paint_square(canvas, start, side.tints[0])
    arrow = canvas.sign(_FINE_ARROWS[color], ARROWS[color])
    mark_square(canvas, start, arrow * (1 + (start.width > 3)), side.edge)
    for step in range(LAST_RING_STEP + 1, GOAL):
        rect = regions.place(color, step)
        paint_square(canvas, rect, side.tints[step % 2])
        if rect.height == 1 or palette.has_outlines or not canvas.has_blocks:
            mark_square(canvas, rect, LETTERS[color].lower(), side.edge)
        else:
            canvas.paint(rect.pixels.inset(rect.height - 1), side.main)


def _of_sure_width(name: str) -> str:
    """Strip accents, or drop the name, so that no letter of uncertain width shifts squares."""
    bare = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).translate(_ACCENTS))
    return bare if all(unicodedata.east_asian_width(each) in ("Na", "W") for each in bare) else ""


def _yard(canvas: Canvas, regions: Regions, color: int, owner: YardOwner | None) -> None:
    """Paint a yard, with a pale border that keeps pawns clear of the yard's color."""
    palette, yard, tray = canvas.palette, regions.yard(color), regions.place(color, YARD)
    side = palette.sides[color]
    paint_square(canvas, yard, side.tints[0])
    home = yard.below(tray.height) if tray.y == yard.y else yard.above(tray.height)
    wall = home.pixels.inset(1)
    if not owner:
        return
    if not palette.has_outlines:
        canvas.paint(wall, side.main)
    for number in range(1, owner.pieces + 1):
        canvas.fill(regions.place(color, YARD, number), palette.paper)
    if tray.height > 1:
        wall = Rect(wall.x + 1, wall.y + 3, wall.width - 2, wall.height - 4)
    paint_face(canvas, wall, owner.face, owner.mood)
    if tray.height > 1:
        name = _of_sure_width(owner.name) or LETTERS[color]
        row = Rect(home.x + 1, home.y + 1, home.width - 2, 1)
        canvas.center(row, f" {name} ", side.on_main, side.main)


def _goal(canvas: Canvas, regions: Regions, owners: tuple[YardOwner | None, ...]) -> None:
    """Paint the goal: four triangles, each filling from the middle as its pieces arrive."""
    palette = canvas.palette
    box = regions.square((CENTER[0] - 1, CENTER[1] - 1), _GOAL_SIZE).pixels.inset(1)
    for y in range(box.height):
        for x in range(box.width):
            across, down = (2 * x + 1) / box.width - 1, (2 * y + 1) / box.height - 1
            if abs(abs(across) - abs(down)) < 1 / box.width:
                seam = palette.marks if palette.has_outlines else palette.paper
                canvas.pixels[box.y + y][box.x + x] = seam
                continue
            if abs(across) > abs(down):
                color, reach = 0 if across < 0 else 2, abs(across)
            else:
                color, reach = 1 if down < 0 else 3, abs(down)
            owner, side = owners[color], palette.sides[color]
            is_full = owner and reach**2 < owner.finished / owner.pieces
            canvas.pixels[box.y + y][box.x + x] = side.main if is_full else side.tints[0]
    for color, owner in enumerate(owners):
        if owner and owner.finished:
            side, rect = palette.sides[color], regions.place(color, GOAL)
            canvas.center(rect, str(owner.finished), side.on_main, side.main)


def paint_confetti(canvas: Canvas, regions: Regions, fallen: int) -> None:
    board, rng = regions.board.pixels, Random(0)
    size = max(board.width // 60, 1)
    colors = [side.main for side in canvas.palette.sides]
    for _ in range(_CONFETTI):
        x, y = rng.randrange(board.width - size), rng.randrange(board.height)
        y = (y + fallen * size * rng.randint(1, 2)) % (board.height - size)
        canvas.paint(Rect(board.x + x, board.y + y, size, size), rng.choice(colors))
