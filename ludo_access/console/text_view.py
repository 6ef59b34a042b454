"""The text view: writes replies and the typed line, so that the output only grows."""

import os
import re
import sys
from os.path import commonprefix

from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.engine.board import COLORS
from ludo_access.narration.announcement import (
    Announcement,
    DrawnRow,
    Sentence,
    as_text,
    cells,
    fitted,
    written,
)
from ludo_access.narration.picture.geometry import LETTERS

_USUAL_WIDTH = 80
_COLOR_CODES = dict(zip(COLORS, (31, 32, 33, 94), strict=True))
_DRAWN_PIECE = re.compile(rf"[{LETTERS}]\d+|[{LETTERS.lower()}]")
_WRITTEN_PIECE = re.compile(rf"[{LETTERS}]\d+")
_WORD = re.compile(r"[^\W\d_]{2}")  # Only the notes under the board have two letters in a row.

_Offset = tuple[int, int]  # Rows and columns from the start of the prompt.


class TextView:
    def __init__(self) -> None:
        self._renderer = _LineRenderer()
        self._prompt = ""

    def tell(self, reply: Reply, typed: str, cursor: int) -> None:
        """Show a reply and its prompt, in one write."""
        out = self._renderer.leave(_width())
        out += _terminal_text(fitted(reply.written, _width()), reply.view_settings.in_color)
        if reply.awaits != Awaits.NOTHING:
            self._prompt = f"{reply.prompt.text} "
            out += self._line(typed, cursor)
        _write(out)

    def write(self, told: Announcement) -> None:
        """Show an announcement with no prompt after it."""
        _write(self._renderer.leave(_width()) + _terminal_text(fitted(told, _width()), False))

    def show_typed(self, typed: str, cursor: int) -> None:
        _write(self._line(typed, cursor))

    def leave_line(self) -> None:
        _write(self._renderer.leave(_width()))

    def _line(self, typed: str, cursor: int) -> str:
        return self._renderer.update(self._prompt + typed, len(self._prompt) + cursor, _width())


class _LineRenderer:
    """Shows the line being edited by writing only what changed.

    Offsets are worked out afresh for the width at hand, as terminals rewrap on a resize.
    """

    def __init__(self) -> None:
        self._shown, self._cursor = "", 0

    def update(self, text: str, cursor: int, width: int) -> str:
        """Return the output that makes the screen show this text, prompt included, and cursor."""
        shown, out = self._shown, ""
        at = _offset_after(shown[: self._cursor], width)
        if text != shown:
            kept = len(commonprefix([text, shown]))
            while 0 < kept < len(shown) and not cells(shown[kept]):
                kept -= 1  # An accent goes only when its letter is written again.
            start = _offset_after(text[:kept], width)
            out, at = _cursor_movement(at, start), _offset_after(text, width)
            if kept < len(shown):
                out += "\x1b[J" if _offset_after(shown, width)[0] > start[0] else "\x1b[K"
            out += text[kept:]
            if text[kept:] and at[1] == 0:
                out += " \b"  # At the margin the cursor hangs back until something follows.
        self._shown, self._cursor = text, cursor
        return out + _cursor_movement(at, _offset_after(text[:cursor], width))

    def leave(self, width: int) -> str:
        """Return the output that moves below the line, leaving it as it stands."""
        if not self._shown:
            return ""
        out = self.update(self._shown, len(self._shown), width) + "\n"
        self._shown, self._cursor = "", 0
        return out


def _offset_after(text: str, width: int) -> _Offset:
    row = column = 0
    for character in text:
        if column + cells(character) > width:
            row, column = row + 1, 0
        column += cells(character)
    return (row + 1, 0) if column >= width else (row, column)


def _cursor_movement(origin: _Offset, target: _Offset) -> str:
    down, right = target[0] - origin[0], target[1] - origin[1]
    vertical = f"\x1b[{abs(down)}{'B' if down > 0 else 'A'}" if down else ""
    return vertical + (f"\x1b[{right}C" if right > 0 else "\b" * -right)


def _colored(text: str, color: str) -> str:
    return f"\x1b[{_COLOR_CODES[color]}m{text}\x1b[0m"


def _colored_sentence(sentence: Sentence) -> str:
    if isinstance(sentence, DrawnRow):
        pieces = _WRITTEN_PIECE if _WORD.search(sentence.text) else _DRAWN_PIECE
        return pieces.sub(
            lambda piece: _colored(piece[0], COLORS[LETTERS.index(piece[0][0].upper())]),
            sentence.text,
        )
    return _colored(sentence.text, sentence.color) if sentence.color else sentence.text


def _terminal_text(announcement: Announcement, color: bool) -> str:
    """The text, perhaps in the terminal's own 16 colors. They never carry meaning alone."""
    if not color or os.environ.get("NO_COLOR"):
        return as_text(announcement)
    return "".join(f"{written(line, _colored_sentence)}\n" for line in announcement)


def _width() -> int:
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or _USUAL_WIDTH
    except OSError:  # The output is no terminal.
        return _USUAL_WIDTH


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
