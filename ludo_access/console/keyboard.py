"""Reads keys on a thread of its own, so that each is timed truly even while the game thinks."""

import asyncio
import re
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice, pairwise
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, cast

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from ludo_access.console.brackets import bracket_pastes
from ludo_access.console.burst import Burst

PASTE, CONTROL_C, ENTER = Keys.BracketedPaste.value, Keys.ControlC.value, Keys.Enter.value
GONE, NOTICE = "<gone>", "<notice>"  # No keys, but they wake the game the same way.
MOUSE, CURSOR_POSITION = Keys.Vt100MouseEvent.value, Keys.CPRResponse.value
MOUSE_REPORTS = (MOUSE, Keys.WindowsMouseEvent.value)
_REPORTS = (*MOUSE_REPORTS, CURSOR_POSITION)
_LINE_FEED = Keys.ControlJ.value
_WHITE_SPACE = {ENTER: "\r", _LINE_FEED: "\n", Keys.Tab.value: "\t"}
_ESCAPE_SECONDS = 0.01  # How long Escape waits to see if it begins another key's sequence.
_UNKNOWN_SEQUENCE = re.compile(r"\[[0-?]*[ -/]*[@-~]|O[A-Za-z]")
_APPLICATION_KEYPAD = {"M": Keys.Enter} | {key: str(n) for n, key in enumerate("pqrstuvwxy")}


class Key(NamedTuple):
    name: str  # A character, or prompt_toolkit's name for another key.
    at: float  # By `perf_counter`: on Windows, `monotonic` ticks only every 15.6 ms.
    data: str = ""  # What was pasted, or the whole sequence of a mouse or cursor report.

    @property
    def is_struck(self) -> bool:
        """Whether a finger could have made it, unlike a paste, a report or a notice."""
        return len(self.name) == 1 or not self.name.startswith("<")

    @property
    def text(self) -> str:
        """What it would be in pasted text. Empty for a key that no text holds."""
        if self.name == PASTE:
            return self.data
        return self.name if len(self.name) == 1 else _WHITE_SPACE.get(self.name, "")


class Keyboard:
    def __init__(self) -> None:
        keypad = {f"\x1bO{final}": key for final, key in _APPLICATION_KEYPAD.items()}
        cast(dict[str, Any], ANSI_SEQUENCES).update(keypad)
        self.source = create_input()
        self._queue: SimpleQueue[Key] = SimpleQueue()
        self._seen: deque[Key] = deque()  # Peeked at, and not yet taken.
        self._examined = 0  # So many of those are known to begin no paste.
        self._first_half = ""  # Of a character that Windows sends in two.
        self._flush: asyncio.TimerHandle | None = None
        self._is_thinking = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        loop = asyncio.new_event_loop()
        done = loop.create_future()
        reader = threading.Thread(target=loop.run_until_complete, args=(self._listen(done),))
        handler = signal.signal(signal.SIGINT, self._on_interrupt)
        with self.source.raw_mode():
            reader.start()
            try:
                bracket_pastes(True)
                yield
            finally:
                bracket_pastes(False)
                loop.call_soon_threadsafe(done.set_result, None)
                reader.join()
                loop.close()
                signal.signal(signal.SIGINT, handler)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Within this, the terminal is as the shell expects it."""
        bracket_pastes(False)
        try:
            with self.source.cooked_mode():
                yield
        finally:
            bracket_pastes(True)

    @contextmanager
    def thinking(self) -> Iterator[None]:
        """Within this, Control C does not wait its turn, but raises KeyboardInterrupt."""
        try:
            self._is_thinking = True
            yield
        finally:
            self._is_thinking = False

    def wake(self, name: str, data: str = "") -> None:
        """Safe from any thread."""
        self._queue.put(Key(name, time.perf_counter(), data))

    def take(self) -> Key:
        """The next key. Several lines that come in one burst are one paste."""
        if not self._seen:
            self._seen.append(self._queue.get())
        if not self._examined:
            self._examine_burst()
        self._examined -= 1
        return self._seen.popleft()

    def peek(self, ahead: int, until: float) -> Key | None:
        """The key after `ahead` others, if it comes by that time."""
        with suppress(Empty):
            while len(self._seen) <= ahead:
                self._seen.append(self._queue.get(timeout=max(until - time.perf_counter(), 0)))
            return self._seen[ahead] if self._seen[ahead].at <= until else None
        return None

    def _examine_burst(self) -> None:
        burst, length = self._next_burst()
        keys = [self._seen.popleft() for _ in range(length)]
        if burst.has_several_lines:
            keys = [Key(PASTE, keys[0].at, burst.text), *(key for key in keys if not key.text)]
        else:
            keys = _with_single_line_ends(keys)
        self._seen.extendleft(reversed(keys))
        self._examined = len(keys)

    def _next_burst(self) -> tuple[Burst, int]:
        """The text that the next key begins, and how many keys it spans: at least that one."""
        burst, length, latest = Burst(), 1, self._seen[0]
        burst.add(latest.text)
        while latest.text and (key := self.peek(length, latest.at + burst.longest_pause)):
            if key.text:
                burst.add(key.text)
                latest = key
            elif key.name != NOTICE and key.name not in _REPORTS:
                break
            length += 1
        return burst, length

    def _on_interrupt(self, *_: object) -> None:
        if self._is_thinking:
            self._is_thinking = False
            raise KeyboardInterrupt
        self.wake(CONTROL_C)

    async def _listen(self, done: "asyncio.Future[None]") -> None:
        try:
            with self.source.attach(self._read):
                await done
        finally:
            self.wake(GONE)

    def _read(self) -> None:
        self._pass_on(self.source.read_keys())
        if self._flush:
            self._flush.cancel()
        self._flush = asyncio.get_running_loop().call_later(
            _ESCAPE_SECONDS, lambda: self._pass_on(self.source.flush_keys())
        )

    def _pass_on(self, presses: list[KeyPress]) -> None:
        now, rest = time.perf_counter(), deque(presses)
        while rest:
            press = rest.popleft()
            name = press.key.value if isinstance(press.key, Keys) else press.key
            tail = "".join(each.data for each in islice(rest, 20)) if name == Keys.Escape else ""
            if unknown := _UNKNOWN_SEQUENCE.match(tail):
                for _ in range(min(unknown.end(), len(rest))):
                    rest.popleft()
                name = Keys.Ignore.value
            elif name == Keys.Escape and len(press.data) > 1:  # It stands for Alt.
                continue
            if name == CONTROL_C and self._is_thinking:
                _interrupt()
            else:
                self._put(Key(name, now, press.data if name == PASTE or name in _REPORTS else ""))
        if self.source.closed:
            self.wake(GONE)

    def _put(self, key: Key) -> None:
        """Queue a key. Windows sends a character such as 𠮷 in halves, even in separate reads."""
        first_half, self._first_half = self._first_half, ""
        if "\ud800" <= key.name <= "\udbff":
            self._first_half = key.name
        elif first_half and "\udc00" <= key.name <= "\udfff":
            self._queue.put(Key(_joined(first_half + key.name), key.at))
        else:
            self._queue.put(key._replace(data=_joined(key.data)))


def _joined(text: str) -> str:
    """The text with each pair of UTF-16 halves as one character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _with_single_line_ends(keys: list[Key]) -> list[Key]:
    """A line that ends in both a return and a line feed has one Enter, not two."""
    pairs = pairwise(keys)
    return keys[:1] + [key for last, key in pairs if (last.name, key.name) != (ENTER, _LINE_FEED)]


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:  # Only a signal to its own thread wakes the game from a blocking call.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
