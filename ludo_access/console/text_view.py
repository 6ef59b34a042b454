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
    """Shows the line being edited by writing only what changed.

    Offsets are worked out afresh for the width at hand, as terminals rewrap on a resize.
    """

    def __init__(self) -> None:
        self._prompt = ""
        self._shown, self._cursor = "", 0  # The line on the screen, with its prompt.
        # The keys may be on a terminal while the output is piped. A pipe gets only plain text.
        self._is_piped = not sys.stdout.isatty()

    def tell(self, reply: Reply, typed: str, cursor: int) -> None:
        """Show a reply and its prompt, in one write."""
        in_color = reply.view_settings.in_color and not self._is_piped
        out = self._leave() + _terminal_text(reply.written, in_color)
        if reply.awaits != Awaits.NOTHING:
            self._prompt = f"{reply.prompt.text} "
            out += self._update(self._prompt + typed, len(self._prompt) + cursor)
        _write(out)

    def write(self, told: Announcement) -> None:
        """Show an announcement with no prompt after it."""
        _write(self._leave() + _terminal_text(told, False))

    def show_typed(self, typed: str, cursor: int) -> None:
        text = self._prompt + typed
        if self._is_piped and not text.startswith(self._shown):
            self.leave_line()  # A correction cannot erase, so it gets a new line.
        _write(self._update(text, len(self._prompt) + cursor))

    def leave_line(self) -> None:
        _write(self._leave())

    def _update(self, text: str, cursor: int) -> str:
        """Return the output that makes the screen show this text, prompt included, and cursor."""
        shown, out, width = self._shown, "", _width()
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
        self._shown, self._cursor = text, len(text) if self._is_piped else cursor
        return out + _cursor_movement(at, _offset_after(text[: self._cursor], width))

    def _leave(self) -> str:
        """Return the output that moves below the line, leaving it as it stands."""
        if not self._shown:
            return ""
        out = self._update(self._shown, len(self._shown)) + "\n"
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
    announcement = fitted(announcement, _width())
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
