"""The board view on a pseudo-terminal, read back through a terminal emulator."""

import re
import time
from collections import defaultdict

import pyte

from ludo_access.console.board.regions import regions_for
from ludo_access.engine.board import GOAL, TABLES
from ludo_access.narration.picture.geometry import LETTERS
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

    def has_told(self, message):
        """Whether a message of `wording` is on the screen, even if it is broken across rows."""
        regions = regions_for(*self.size)
        return message.is_in(self.text) or bool(
            regions and message.is_in(self.within(regions.text))
        )

    def tells(self, message):
        assert eventually(lambda: self.has_told(message)), self.text

    def within(self, rect):
        x, y, width, height = rect
        return " ".join("".join(row[x : x + width]) for row in self.rows[y : y + height])

    def misplaced(self, position):
        """The pieces whose square shows neither their label nor the count of those on it."""
        regions, by_square = regions_for(*self.size), defaultdict(list)
        for color, own in zip(TABLES[len(position.steps)], position.steps, strict=True):
            for number, step in enumerate(own, 1):
                by_square[regions.place(color, step, number)].append((color, number, step))
        rows, wrong = self.rows, []
        for (x, y, width, height), standing in by_square.items():
            shown = " ".join("".join(row[x : x + width]) for row in rows[y : y + height])
            is_counted = re.search(rf"(?<![RGYB]){len(standing)}", shown)
            for color, number, step in standing:
                label = f"{LETTERS[color]}{number}"
                is_shown = label in shown or (width == 2 and shown == f"{label[0]}x")
                is_shown |= step == GOAL and "→" in shown  # A move's mark covers the count.
                if not is_shown and not (is_counted and (len(standing) > 1 or step == GOAL)):
                    wrong.append(label)
        return wrong

    def die(self):
        """The pips that the die shows, counted from the screen's own colors, and its rim."""
        x, y, width, _ = regions_for(*self.size).die
        unit = width // 9

        def pixel(across, down):
            cell = self.emulator.buffer[y + down // 2][x + across]
            return cell.fg if cell.data == "▀" and down % 2 == 0 else cell.bg

        spots = [(unit * across, unit * down) for across in (2, 4, 6) for down in (2, 4, 6)]
        return sum(pixel(*spot) == "000000" for spot in spots), pixel(0, 4 * unit)

    def stands_at(self, position):
        assert eventually(lambda: not self.misplaced(position), 10), (position, self.text)

    def click(self, x, y, button=0):
        if button == 0:
            self._wait_out_a_double()
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def click_on(self, text):
        self.shows(text)
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in "".join(row))
        self.click("".join(each or " " for each in row).index(text), y)

    def tap(self, key):
        self._wait_out_a_double()
        self.send(key)

    def _wait_out_a_double(self):
        """The game would count a quicker press or click as part of the one before."""
        time.sleep(max(self._last_at + 0.25 - time.monotonic(), 0))
