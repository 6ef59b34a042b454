"""The board view on a pseudo-terminal, read back through a terminal emulator."""

import time

import pyte

from ludo_access.console.board.regions import regions_for
from ludo_access.engine.board import TABLES
from ludo_access.narration.picture.geometry import LETTERS, cell_at
from tests.support.program import eventually
from tests.support.terminal import Tty

F3 = "\x1bOR"
ENTERS, LEAVES = "\x1b[?1049h", "\x1b[?1049l"


class Board(Tty):
    def __init__(self, *arguments, size=(110, 30), **options):
        self.size, self._fed = size, 0
        self.emulator = pyte.Screen(*size)
        self._stream = pyte.Stream(self.emulator)
        super().__init__(*arguments, wait=False, **options)

    def resize(self, _columns=None, size=None):
        import termios

        self.size = size or self.size
        self.emulator.resize(*reversed(self.size))
        termios.tcsetwinsize(self.master, tuple(reversed(self.size)))

    @property
    def rows(self):
        output = self.output
        self._stream.feed(output[self._fed :])
        self._fed = len(output)
        width, height = self.size
        return [[self.emulator.buffer[y][x].data for x in range(width)] for y in range(height)]

    @property
    def text(self):
        return "\n".join("".join(row) for row in self.rows)

    def shows(self, text):
        assert eventually(lambda: text in self.text), self.text

    def misplaced(self, position):
        """The pieces whose label is neither on their square nor listed for it."""
        rows, regions, wrong = self.rows, regions_for(*self.size), []
        for color, own in zip(TABLES[len(position.steps)], position.steps, strict=True):
            for number, step in enumerate(own, 1):
                x, y, width, height = regions.square(cell_at(color, step, number))
                square = " ".join("".join(row[x : x + width]) for row in rows[y : y + height])
                label = f"{LETTERS[color]}{number}"
                if label not in square and not ("+" in square and self._is_listed(label)):
                    wrong.append(label)
        return wrong

    def _is_listed(self, label):
        x, y, width, height = regions_for(*self.size).seats
        return label in "".join(
            "".join(row[x : x + width]) for row in self.rows[y : y + height + 2]
        )

    def stands_at(self, position):
        assert eventually(lambda: not self.misplaced(position), 10), (position, self.text)

    def click(self, x, y, button=0):
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def click_on(self, text):
        self.shows(text)
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in "".join(row))
        self.click("".join(each or " " for each in row).index(text), y)

    def tap(self, key):
        time.sleep(max(self._last_at + 0.2 - time.monotonic(), 0))  # Not a doubled press.
        self.send(key)
