"""A window's worth of characters, and what a click on each would ask for."""

from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from ludo_access.dialog.inputs import Input


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def row(self, index: int) -> "Rect":
        return Rect(self.x, self.y + index, self.width, 1)

    def below(self, rows: int) -> "Rect":
        """What is left under its first rows."""
        return Rect(self.x, self.y + rows, self.width, max(self.height - rows, 0))


class Canvas:
    def __init__(self, width: int, height: int, backdrop: str) -> None:
        self.width, self.height = width, height
        self.rows = [[(" ", backdrop)] * width for _ in range(height)]  # Text and style.
        self.cursor: tuple[int, int] | None = None
        self._targets: list[tuple[Rect, Input]] = []

    def fill(self, rect: Rect, style: str) -> None:
        width = min(rect.width, self.width - rect.x)
        for row in self.rows[rect.y : rect.y + rect.height]:
            row[rect.x : rect.x + width] = [(" ", style)] * width

    def write(self, rect: Rect, text: str, style: str) -> None:
        """On the first row of the rectangle, and cut off at its edge."""
        if rect.height < 1 or rect.y >= self.height:
            return
        row, x, end = self.rows[rect.y], rect.x, min(rect.x + rect.width, self.width)
        for character in text:
            cells = get_cwidth(character)
            if x + cells > end:
                break
            if cells:
                row[x : x + cells] = [(character, style), ("", style)][:cells]
                x += cells
            elif x > rect.x:  # An accent, which belongs to the letter before it.
                before = x - 1 if row[x - 1][0] else x - 2
                row[before] = (row[before][0] + character, style)

    def center(self, rect: Rect, text: str, style: str) -> None:
        left = max(rect.width - get_cwidth(text), 0) // 2
        middle = (rect.height - 1) // 2
        self.write(Rect(rect.x + left, rect.y + middle, rect.width - left, 1), text, style)

    def on_click(self, rect: Rect, given: Input) -> None:
        self._targets.append((rect, given))

    def clicked(self, x: int, y: int) -> Input | None:
        return next((given for rect, given in reversed(self._targets) if rect.holds(x, y)), None)
