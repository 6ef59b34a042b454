"""Paints the narration, the menu and the prompt, and scrolls what does not fit."""

import re
from collections import deque
from collections.abc import Container, Iterable
from typing import NamedTuple

from ludo_access.console.board.canvas import Canvas, Rect
from ludo_access.console.board.motion import Frame
from ludo_access.dialog.inputs import PickItem
from ludo_access.dialog.reply import OpenList
from ludo_access.engine.board import COLORS
from ludo_access.narration.announcement import Line, cells, filled_rows, is_drawn, written

_KEPT_REPLIES = 30
_MOST_PROMPT_ROWS = 2
# A word with its spaces, or one wide character with the punctuation that may not open a row.
_UNBROKEN = re.compile(r"[!-\u2e7f]+ *|.[、。，：？！」）ー]* *")


class _Row(NamedTuple):
    text: str
    color: str | None
    is_latest: bool
    is_bright: bool


class _Entry(NamedTuple):
    text: str
    color: str | None
    due: int  # The count of the roll that it waits for.


def wrapped(text: str, width: int) -> list[str]:
    """Break text into rows between words, and within a word only if it is too wide."""
    parts: list[str] = []
    for word in _UNBROKEN.findall(text):
        parts += list(word) if cells(word.rstrip()) > width else [word]
    return filled_rows(parts, width)


class Transcript:
    """The recent replies, and how far they are scrolled."""

    def __init__(self) -> None:
        self._replies: deque[list[_Entry]] = deque(maxlen=_KEPT_REPLIES)
        self._rows_back: int | None = 0  # From the end. None is wherever the last reply begins.
        self._page = 1
        self._hidden_above = self._hidden_below = 0  # Rows of the last reply.

    def add(self, told: Iterable[tuple[int, Line]], from_its_start: bool) -> None:
        """Add a reply, scrolled to its start if it is an answer, or to its end if it is play."""
        lines = []
        for due, line in told:
            text = line[0].spoken if is_drawn(line) else written(line)
            if text:
                lines.append(_Entry(text, line[0].color, due))
        if lines:
            self._replies.append(lines)
            self._rows_back = None if from_its_start else 0

    def scroll(self, rows: int) -> None:
        """Scroll up by this many rows, or down if the number is negative."""
        self._rows_back = max((self._rows_back or 0) + rows, 0)

    def turn_page(self, is_up: bool) -> bool:
        """Scroll the last reply by a page, and return whether it had more in that direction."""
        hidden = self._hidden_above if is_up else self._hidden_below
        if hidden > 0:
            self.scroll(min(hidden, self._page) * (1 if is_up else -1))
        return hidden > 0

    def paint(
        self, canvas: Canvas, rect: Rect, frame: Frame | None, elsewhere: Container[str]
    ) -> None:
        """Paint the narration, without lines whose move is still to come or that buttons show."""
        palette = canvas.palette
        if rect.height < 1:
            return
        rows = self._rows(rect.width - 1, rect.height + (self._rows_back or 0), frame, elsewhere)
        latest = sum(row.is_latest for row in rows)
        back = latest - rect.height if self._rows_back is None else self._rows_back
        self._rows_back = back = max(min(back, len(rows) - rect.height), 0)
        self._page = max(rect.height - 1, 1)
        self._hidden_above, self._hidden_below = latest - back - rect.height, back
        shown = rows[: len(rows) - back][-rect.height :]
        top = rect.height - len(shown)
        for index, row in enumerate(shown, top):
            ink = palette.sides[COLORS.index(row.color)].ink if row.color else palette.text
            extra = "bold" if frame and row.is_bright else ""
            canvas.write(
                rect.row(index), row.text, ink if row.is_bright else palette.faint, "", extra
            )
        edge = rect._replace(x=rect.x + rect.width - 1, width=1)
        if self._hidden_above > 0:
            canvas.write(edge, "^", palette.backdrop, palette.text)
        if self._hidden_below > 0:
            canvas.write(edge.row(rect.height - 1), "v", palette.backdrop, palette.text)

    def _rows(
        self, width: int, enough: int, frame: Frame | None, elsewhere: Container[str]
    ) -> list[_Row]:
        rows: list[_Row] = []
        for age, lines in enumerate(reversed(self._replies)):
            own = []
            for text, color, due in lines:
                is_bright = age == 0
                if frame and age == 0:
                    if due > frame.landed:
                        continue
                    is_bright = due == frame.plays  # Only that line is of the die in sight.
                if text not in elsewhere:
                    own += [_Row(row, color, age == 0, is_bright) for row in wrapped(text, width)]
            rows = own + ([_Row("", None, False, False)] if rows else []) + rows
            if len(rows) > enough:
                break
        return rows


def paint_menu(canvas: Canvas, rect: Rect, menu: OpenList) -> Rect:
    """Paint as many items as fit at the bottom of the rectangle. Return the room above them."""
    palette, count = canvas.palette, min(len(menu.labels), rect.height)
    first = min(max((menu.selected or 0) - count // 2, 0), len(menu.labels) - count)
    for index in range(first, first + count):
        row = rect.row(rect.height - count + index - first)
        is_selected = index == menu.selected
        canvas.fill(row, palette.text if is_selected else palette.button)
        ink = palette.backdrop if is_selected else palette.text
        canvas.write(row, ("> " if is_selected else "  ") + menu.labels[index], ink)
        canvas.on_click(row, PickItem(index + 1))
    return rect._replace(height=rect.height - count)


def paint_prompt(canvas: Canvas, rect: Rect, text: str, cursor: int | None) -> Rect:
    """Paint the prompt at the bottom, with the cursor in sight. Return the room above it."""
    rows, at = [""], (0, 0)
    for index, character in enumerate(text + " "):
        if cells(rows[-1] + character) > rect.width:
            rows.append("")
        if index == cursor:
            at = cells(rows[-1]), len(rows) - 1
        rows[-1] += character
    count = min(len(rows), _MOST_PROMPT_ROWS, rect.height)
    first, top = max(at[1] - count + 1, 0), rect.height - count
    for index, row in enumerate(rows[first : first + count], top):
        canvas.write(rect.row(index), row, canvas.palette.text, extra="bold")
    if cursor is not None:
        canvas.cursor = rect.x + at[0], rect.y + top + at[1] - first
    return rect._replace(height=top)
