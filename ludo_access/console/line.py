"""The line being typed: prompt_toolkit's buffer, the keys that edit it, and earlier commands."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from ludo_access.narration.announcement import harmless
from ludo_access.reading.vocabulary import LINE_LIMIT


def _to_word(line: Document, forward: bool) -> int:
    return (line.find_next_word_ending() if forward else line.find_previous_word_beginning()) or 0


# How far each key moves the cursor, or erases from it.
_MOVES: dict[str, Callable[[Document], int]] = {
    "left c-b": lambda _: -1,
    "right c-f": lambda _: 1,
    "home c-a": lambda line: -len(line.text),
    "end c-e": lambda line: len(line.text),
    "c-left": lambda line: _to_word(line, False),
    "c-right": lambda line: _to_word(line, True),
}
_ERASURES: dict[str, Callable[[Document], int]] = {
    "c-h": lambda _: -1,
    "delete c-d": lambda _: 1,
    "c-u": lambda line: -len(line.text),
    "c-k": lambda line: len(line.text),
    "c-w": lambda line: _to_word(line, False),
}


class TypedLine:
    def __init__(self) -> None:
        self.buffer = Buffer(multiline=False)
        self._earlier: list[str] = []
        self._back = 0  # How many commands back the line was recalled from.

    @property
    def text(self) -> str:
        return self.buffer.text

    def type(self, text: str) -> None:
        # One character past the limit is kept, so that Enter can refuse the line.
        if room := max(LINE_LIMIT + 1 - len(self.text), 0):
            self.buffer.insert_text(harmless(text[:room]), fire_event=False)

    def edit(self, key: str) -> None:
        for keys, reach in (_MOVES | _ERASURES).items():
            if key in keys.split():
                distance = reach(self.buffer.document)
                if keys in _MOVES:
                    self.buffer.cursor_position += distance
                elif distance < 0:
                    self.buffer.delete_before_cursor(min(-distance, self.buffer.cursor_position))
                else:
                    self.buffer.delete(distance)

    def recall(self, steps: int) -> None:
        back = min(max(self._back + steps, 0), len(self._earlier))
        if back != self._back:
            self._back = back
            self.buffer.document = Document(self._earlier[-back] if back else "")

    def clear(self) -> None:
        self.buffer.document, self._back = Document(), 0

    def take(self) -> str:
        text = self.text
        if text.strip() and [text] != self._earlier[-1:]:
            self._earlier.append(text)
        self.clear()
        return text
