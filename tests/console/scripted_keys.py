"""Keys at exact times, on a clock that jumps ahead where the real one would wait."""

import math
from collections import deque

from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser

from ludo_access.console.keyboard import GONE, Keyboard

# Seconds before the first repeat, and between repeats.
REPEAT_RATES = {
    "Windows": (0.5, 0.033),
    "macOS": (0.5, 0.083),
    "X11": (0.66, 0.04),
    "fastest": (0.25, 0.03),
    "slowest": (1.0, 0.1),
}


def held(system):
    """The gaps between the repeats of a key that is held for two seconds."""
    delay, interval = REPEAT_RATES[system]
    return [delay] + [interval] * int((2 - delay) / interval)


def struck(key, gaps):
    """A script of a key, and of the same key again after each gap."""
    script = [key]
    for gap in gaps:
        script += [gap, key]
    return script


class ScriptedClock:
    """Feeds its `keyboard` from a script: texts as a terminal sends them, and seconds between.

    After the script, the terminal is gone.
    """

    def __init__(self, *script):
        self.keyboard = Keyboard(DummyInput(), self)
        self._now, self._to_come, due = 0.0, deque(), 0.0
        for step in script:
            if isinstance(step, str):
                self._to_come.append((due, step))
            else:
                due += step

    def now(self):
        return self._now

    def wait_for(self, queue, until=math.inf):
        while queue.empty() and self._to_come and self._to_come[0][0] <= until:
            self._now, text = self._to_come.popleft()
            presses = []
            Vt100Parser(presses.append).feed_and_flush(text)
            self.keyboard.receive(presses)
        if queue.empty() and until == math.inf:
            self.keyboard.wake(GONE)
        if queue.empty():
            self._now = max(self._now, until)
            return None
        return queue.get()
