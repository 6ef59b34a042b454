"""A window's worth of pixels and letters, and what a click on each cell would ask for.

A cell holds two pixels, one above the other, as a half block. A letter takes a whole cell.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ludo_access.console.board.palette import RICH, Palette, lightness
from ludo_access.dialog.inputs import Input
from ludo_access.narration.announcement import cells

Drawn = tuple[str, str]  # A cell's text and style.
Art = Sequence[str]  # Rows of pixels, with a letter for each color and a period for none.
_LIT = 0.25  # Without color, a lighter pixel is drawn and a darker one is not.


class Rect(NamedTuple):
    """A rectangle, measured in cells unless its name or docstring says pixels."""

    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def row(self, index: int) -> "Rect":
        return Rect(self.x, self.y + index, self.width, 1)

    def below(self, rows: int) -> "Rect":
        """Return the rectangle without its first rows."""
        return Rect(self.x, self.y + rows, self.width, max(self.height - rows, 0))

    def above(self, rows: int) -> "Rect":
        """Return the rectangle without its last rows."""
        return self._replace(height=max(self.height - rows, 0))

    def inset(self, by: int) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    @property
    def pixels(self) -> "Rect":
        return Rect(self.x, 2 * self.y, self.width, 2 * self.height)


class Canvas:
    def __init__(
        self, width: int, height: int, palette: Palette = RICH, has_blocks: bool = True
    ) -> None:
        """`has_blocks` is false where blocks and arrows would be two cells wide."""
        self.width, self.height = width, height
        self.palette, self.has_blocks = palette, has_blocks
        self.cursor: tuple[int, int] | None = None
        self.pixels = [[palette.backdrop] * width for _ in range(2 * height)]
        self._letters: dict[tuple[int, int], Drawn] = {}
        self._targets: list[tuple[Rect, Input]] = []

    def copy(self) -> "Canvas":
        copied = Canvas(0, 0, self.palette, self.has_blocks)
        copied.width, copied.height = self.width, self.height
        copied.pixels = [row.copy() for row in self.pixels]
        copied._letters = self._letters.copy()
        return copied

    def paint(self, pixels: Rect, color: str) -> None:
        left, right = max(pixels.x, 0), min(pixels.x + pixels.width, self.width)
        if left < right:
            for row in self.pixels[max(pixels.y, 0) : max(pixels.y + pixels.height, 0)]:
                row[left:right] = [color] * (right - left)

    def fill(self, rect: Rect, color: str) -> None:
        """Paint whole cells, and wipe their letters."""
        self.paint(rect.pixels, color)
        for y in range(rect.y, rect.y + rect.height):
            for x in range(rect.x, rect.x + rect.width):
                self._letters.pop((x, y), None)

    def stamp(self, pixels: Rect, art: Art, colors: Mapping[str, str]) -> None:
        """Draw art, stretched to fill these pixels."""
        rows = zip(self.pixels[pixels.y :], stretched(tuple(art), *pixels[2:]), strict=False)
        for row, letters in rows:
            for x, letter in enumerate(letters[: self.width - pixels.x], pixels.x):
                if letter != ".":
                    row[x] = colors[letter]

    def write(self, rect: Rect, text: str, ink: str, ground: str = "", extra: str = "") -> None:
        """Write text on the first row of the rectangle, cut off at its edge."""
        if rect.height < 1 or not 0 <= rect.y < self.height:
            return
        x, y, end = rect.x, rect.y, min(rect.x + rect.width, self.width)
        for character in text:
            width = cells(character)
            if x + width > end:
                break
            if width:
                style = _style(ink, ground or self.pixels[2 * y][x], extra, self.palette.has_color)
                self._letters[x, y] = character, style
                if width == 2:
                    self._letters[x + 1, y] = "", style
                x += width
            elif x > rect.x:  # An accent, which belongs to the letter before it.
                before = x - 1 if self._letters[x - 1, y][0] else x - 2
                letter, style = self._letters[before, y]
                self._letters[before, y] = letter + character, style

    def center(self, rect: Rect, text: str, ink: str, ground: str = "") -> None:
        """Write a label in bold, in the middle of the rectangle."""
        left = max(rect.width - cells(text), 0) // 2
        middle = rect.y + (rect.height - 1) // 2
        self.write(Rect(rect.x + left, middle, rect.width - left, 1), text, ink, ground, "bold")

    def sign(self, fine: str, plain: str) -> str:
        """Choose a glyph, or its ASCII substitute where the glyph would be two cells wide."""
        return fine if self.has_blocks else plain

    def rows(self) -> list[list[Drawn]]:
        draw = _cell_drawer(self.palette.has_color, self.has_blocks)
        pairs = zip(self.pixels[::2], self.pixels[1::2], strict=True)
        rows = [list(map(draw, tops, bottoms)) for tops, bottoms in pairs]
        for (x, y), drawn in self._letters.items():
            rows[y][x] = drawn
        return rows

    def on_click(self, rect: Rect, given: Input) -> None:
        self._targets.append((rect, given))

    def clicked(self, x: int, y: int) -> Input | None:
        return next((given for rect, given in reversed(self._targets) if rect.holds(x, y)), None)


@cache
def stretched(art: tuple[str, ...], width: int, height: int) -> tuple[str, ...]:
    """Scale art to another size, keeping symmetric art symmetric."""
    size = len(art[0])
    columns = [(2 * x + 1) * size // (2 * width) for x in range(width)]
    for x in range(width // 2):
        columns[-1 - x] = size - 1 - columns[x]
    rows = (art[(2 * y + 1) * len(art) // (2 * height)] for y in range(height))
    return tuple("".join(row[x] for x in columns) for row in rows)


@cache
def _style(ink: str, ground: str, extra: str, has_color: bool) -> str:
    if has_color:
        return f"fg:{ink} bg:{ground} {extra}"
    return f"reverse {extra}" if lightness(ground) > _LIT else extra


@cache
def _cell_drawer(has_color: bool, has_blocks: bool) -> Callable[[str, str], Drawn]:
    """Return a cached function that gives the cell for two pixels, one above the other."""

    @cache
    def draw(top: str, bottom: str) -> Drawn:
        is_top_lit = lightness(top) > _LIT
        is_plain = top == bottom if has_color else is_top_lit == (lightness(bottom) > _LIT)
        if is_plain or not has_blocks:
            darker = min(top, bottom, key=lightness)  # It keeps the eyes and the outlines.
            return " ", _style(darker, darker, "", has_color)
        if has_color:
            return "▀", _style(top, bottom, "", True)
        return "▀" if is_top_lit else "▄", ""

    return draw
