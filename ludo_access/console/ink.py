"""Optional color, from the terminal's own 16. It never carries meaning alone."""

import os
import re

from ludo_access.engine.board import COLORS
from ludo_access.narration.announcement import Announcement, DrawnRow, Sentence, as_text, written
from ludo_access.narration.geometry import LETTERS

_CODES = dict(zip(COLORS, (31, 32, 33, 94), strict=True))
_DRAWN_PIECE = re.compile(rf"[{LETTERS}]\d+|[{LETTERS.lower()}]")
_WRITTEN_PIECE = re.compile(rf"[{LETTERS}]\d+")
_WORD = re.compile(r"[^\W\d_]{2}")  # Only the notes under the board have two letters in a row.


def _inked(text: str, color: str) -> str:
    return f"\x1b[{_CODES[color]}m{text}\x1b[0m"


def _sentence(sentence: Sentence) -> str:
    if isinstance(sentence, DrawnRow):
        pieces = _WRITTEN_PIECE if _WORD.search(sentence.text) else _DRAWN_PIECE
        return pieces.sub(
            lambda piece: _inked(piece[0], COLORS[LETTERS.index(piece[0][0].upper())]),
            sentence.text,
        )
    return _inked(sentence.text, sentence.color) if sentence.color else sentence.text


def as_terminal_text(announcement: Announcement, color: bool) -> str:
    if not color or os.environ.get("NO_COLOR"):
        return as_text(announcement)
    return "".join(f"{written(line, _sentence)}\n" for line in announcement)
