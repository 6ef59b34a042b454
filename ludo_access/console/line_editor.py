"""Edits the line being typed, recalls earlier commands, and words each edit for the voice."""

from collections.abc import Callable
from os.path import commonprefix

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ludo_access.language import mark, tr
from ludo_access.narration.announcement import sanitized
from ludo_access.reading.vocabulary import LINE_LIMIT


def _word_back(line: Document) -> int:
    return line.find_previous_word_beginning() or 0


def _word_on(line: Document) -> int:
    return line.find_next_word_ending() or 0


# How far each key moves the cursor, or erases from it.
_MOVES: dict[str, Callable[[Document], int]] = {
    "left": lambda _: -1,
    "c-b": lambda _: -1,
    "right": lambda _: 1,
    "c-f": lambda _: 1,
    "home": Document.get_start_of_document_position,
    "c-a": Document.get_start_of_document_position,
    "end": Document.get_end_of_document_position,
    "c-e": Document.get_end_of_document_position,
    "c-left": _word_back,
    "c-right": _word_on,
}
_ERASURES: dict[str, Callable[[Document], int]] = {
    "c-h": lambda _: -1,
    "delete": lambda _: 1,
    "c-d": lambda _: 1,
    "c-u": Document.get_start_of_document_position,
    "c-k": Document.get_end_of_document_position,
    "c-w": _word_back,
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
        self._buffer = Buffer(multiline=False)
        self._earlier: list[str] = []
        self._back = 0  # How many commands back the line was recalled from.

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def cursor(self) -> int:
        return self._buffer.cursor_position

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
        if room := max(LINE_LIMIT + 1 - len(self.text), 0):
            self._buffer.insert_text(sanitized(text[:room]), fire_event=False)

    def edit(self, key: str) -> None:
        if key in _MOVES:
            self._buffer.cursor_position += _MOVES[key](self._buffer.document)
        elif key in _ERASURES:
            distance = _ERASURES[key](self._buffer.document)
            if distance < 0:
                self._buffer.delete_before_cursor(min(-distance, self.cursor))
            else:
                self._buffer.delete(distance)

    def recall(self, steps: int) -> None:
        back = min(max(self._back + steps, 0), len(self._earlier))
        if back != self._back:
            self._back = back
            self._buffer.document = Document(self._earlier[-back] if back else "")

    def clear(self) -> None:
        self._buffer.document, self._back = Document(), 0

    def take(self) -> str:
        text = self.text
        if text.strip() and [text] != self._earlier[-1:]:
            self._earlier.append(text)
        self.clear()
        return text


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
