"""Edits the line being typed, recalls earlier commands, and words each edit for the voice."""

from os.path import commonprefix

from prompt_toolkit.document import Document

from ludo_access.language import mark, tr
from ludo_access.narration.announcement import sanitized
from ludo_access.reading.vocabulary import LINE_LIMIT

# Each of these keys erases as far as the other would move the cursor.
_ERASURES = {
    "c-h": "left",
    "delete": "right",
    "c-d": "right",
    "c-u": "home",
    "c-k": "end",
    "c-w": "c-left",
}
# Voices pass over punctuation in silence.
_KEY_NAMES = {
    " ": mark("space"),
    "\u3000": mark("space"),
    ",": mark("comma"),
    ".": mark("period"),
    "/": mark("slash"),
    "-": mark("hyphen"),
    "?": mark("question mark"),
}


class LineEditor:
    """The line being typed, with its cursor and the history of earlier commands."""

    def __init__(self) -> None:
        self.text, self.cursor = "", 0
        self._earlier: list[str] = []
        self._back = 0  # How many commands back the line was recalled from.

    @property
    def is_a_stray_letter(self) -> bool:
        """Whether it is one character and a space. A second space then begins no command."""
        return len(self.text.strip()) == 1 and self.has_words and self.text[-1].isspace()

    @property
    def has_words(self) -> bool:
        """Whether there is more than punctuation, such as dictation leaves behind."""
        return any(character.isalnum() for character in self.text)

    @property
    def is_recalled_from_afar(self) -> bool:
        """Whether there is a later command to go forward to."""
        return self._back > 1

    def type(self, text: str) -> None:
        # One character past the limit is kept, so that Enter can refuse the line.
        room = LINE_LIMIT + 1 - len(self.text)
        self._replace(self.cursor, self.cursor, sanitized(text[:room]))

    def edit(self, key: str) -> None:
        if key in _ERASURES:
            start, end = sorted((self.cursor, self._cursor_after(_ERASURES[key])))
            self._replace(start, end, "")
        else:
            self.cursor = self._cursor_after(key)

    def recall(self, steps: int) -> None:
        back = min(max(self._back + steps, 0), len(self._earlier))
        if back != self._back:
            self._back = back
            self._replace(0, len(self.text), self._earlier[-back] if back else "")

    def clear(self) -> None:
        self.text, self.cursor, self._back = "", 0, 0

    def take(self) -> str:
        text = self.text
        if text.strip() and [text] != self._earlier[-1:]:
            self._earlier.append(text)
        self.clear()
        return text

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def _cursor_after(self, key: str) -> int:
        line = Document(self.text, self.cursor)
        match key:
            case "left" | "c-b":
                return self.cursor + line.get_cursor_left_position()
            case "right" | "c-f":
                return self.cursor + line.get_cursor_right_position()
            case "home" | "c-a":
                return 0
            case "end" | "c-e":
                return len(self.text)
            case "c-left":
                return self.cursor + (line.find_previous_word_beginning() or 0)
            case "c-right":
                return self.cursor + (line.find_next_word_ending() or 0)
        return self.cursor


def _named(text: str) -> str:
    if text in _KEY_NAMES:
        return tr(_KEY_NAMES[text])
    return text if any(character.isalnum() for character in text) else tr("symbol")


def spoken_edit(old: str, new: str, cursor: int) -> str:
    """What the voice says for an edit of the line, or for a move of its cursor."""
    if new == old:
        return _named(new[cursor]) if cursor < len(new) else tr("end of line")
    start = len(commonprefix([old, new]))
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    removed, added = old[start : len(old) - end], new[start : len(new) - end]
    if not added:
        return tr("{text} deleted", text=_named(removed))
    return _named(added) if len(added) == 1 and not removed else _named(new)
