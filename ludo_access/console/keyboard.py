"""Reads keys on its own thread, so that their times are accurate while the game is busy."""

import asyncio
import errno
import math
import os
import re
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, pairwise
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, cast

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

PASTE, CONTROL_C, ENTER = Keys.BracketedPaste.value, Keys.ControlC.value, Keys.Enter.value
# These are not keys, but they wake the game in the same way.
GONE, NOTICE, REDRAW = "<gone>", "<notice>", "<redraw>"
MOUSE, CURSOR_POSITION = Keys.Vt100MouseEvent.value, Keys.CPRResponse.value
MOUSE_REPORTS = (MOUSE, Keys.WindowsMouseEvent.value)
REPORTS = (*MOUSE_REPORTS, CURSOR_POSITION)
_NEVER_WITH_ALT = (Keys.Escape.value, PASTE, *REPORTS)
_LINE_FEED = Keys.ControlJ.value
_WHITE_SPACE = {ENTER: "\r", _LINE_FEED: "\n", Keys.Tab.value: "\t"}
_ESCAPE_SECONDS = 0.01  # How long Escape waits to see if it begins another key's sequence.
_UNKNOWN_SEQUENCE = re.compile(r"\[[0-?]*[ -/]*[@-~]|O[A-Za-z]")
_APPLICATION_KEYPAD = {"M": Keys.Enter} | {key: str(n) for n, key in enumerate("pqrstuvwxy")}
_CHORDS_WITH_ENTER = [f"\x1b[27;{held};13~" for held in (2, 5, 6)]  # Else read as plain Enter.
_BRACKETS_ON, _BRACKETS_OFF = b"\x1b[?2004h", b"\x1b[?2004l"
_PLAIN_TERMINALS = ("", "dumb", "unknown")

BURST_SECONDS = 0.005  # Dictation types its characters closer together than this.
# A long paste comes in parts. The surer it is a paste, the longer its next part is awaited.
_TEXT_SECONDS, _PASTE_SECONDS = 0.02, 0.1


class Key(NamedTuple):
    """A key press, or anything else that wakes the game."""

    name: str  # A character, or prompt_toolkit's name for another key.
    at: float  # Seconds, by the keyboard's clock.
    data: str = ""  # What was pasted, or the whole sequence of a mouse or cursor report.

    @property
    def is_keystroke(self) -> bool:
        """Whether a finger could have made it, unlike a paste, a report or a notice."""
        return len(self.name) == 1 or not self.name.startswith("<")

    @property
    def text(self) -> str:
        """The text that it stands for in a paste. Empty for a key that no text holds."""
        if self.name == PASTE:
            return self.data
        return self.name if len(self.name) == 1 else _WHITE_SPACE.get(self.name, "")


class Clock:
    """Times the keys, and waits for them. Tests give one that takes no real time."""

    def now(self) -> float:
        return time.perf_counter()  # On Windows, `monotonic` ticks only every 15.6 ms.

    def wait_for(self, queue: SimpleQueue[Key], until: float = math.inf) -> Key | None:
        """The next key of the queue, or None if there is still none at that time."""
        try:
            return queue.get(timeout=None if until == math.inf else max(until - self.now(), 0))
        except Empty:
            return None


class Keyboard:
    """The queue of keys. While it listens, it owns the terminal's raw mode and bracketed paste."""

    def __init__(self, source: Input | None = None, clock: Clock | None = None) -> None:
        keypad = {f"\x1bO{final}": key for final, key in _APPLICATION_KEYPAD.items()}
        chords = dict.fromkeys(_CHORDS_WITH_ENTER, Keys.Ignore)
        cast(dict[str, Any], ANSI_SEQUENCES).update(keypad | chords)
        self._source = source or create_input()
        self._clock = clock or Clock()
        self._queue: SimpleQueue[Key] = SimpleQueue()
        self._seen: deque[Key] = deque()  # Peeked at, and not yet taken.
        self._examined = 0  # So many of those are known to begin no paste.
        self._first_half = ""  # Of a character that Windows sends in two.
        self._flush: asyncio.TimerHandle | None = None
        self._is_interruptible = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Read the terminal's keys, within this block."""
        loop = asyncio.new_event_loop()
        done = loop.create_future()
        reader = threading.Thread(target=loop.run_until_complete, args=(self._listen(done),))
        handler = signal.signal(signal.SIGINT, self._on_interrupt)
        with self._source.raw_mode():
            reader.start()
            try:
                _set_bracketed_paste(True)
                yield
            finally:
                _set_bracketed_paste(False)
                loop.call_soon_threadsafe(done.set_result, None)
                reader.join()
                loop.close()
                signal.signal(signal.SIGINT, handler)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Give the terminal back as a shell expects it, within this block."""
        _set_bracketed_paste(False)
        try:
            with self._source.cooked_mode():
                yield
        finally:
            _set_bracketed_paste(True)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Let Control C raise KeyboardInterrupt within this block, and not wait its turn."""
        try:
            self._is_interruptible = True
            yield
        finally:
            self._is_interruptible = False

    def wake(self, name: str) -> None:
        """Wake the game as a key of this name would, from any thread."""
        self._queue.put(Key(name, self._clock.now()))

    def receive(self, presses: list[KeyPress]) -> None:
        """Queue what the terminal has just sent."""
        now, rest = self._clock.now(), deque(presses)
        while rest:
            press = rest.popleft()
            name = press.key.value if isinstance(press.key, Keys) else press.key
            tail = "".join(each.data for each in islice(rest, 20)) if name == Keys.Escape else ""
            if unknown := _UNKNOWN_SEQUENCE.match(tail):
                for _ in range(min(unknown.end(), len(rest))):
                    rest.popleft()
                name = Keys.Ignore.value
            elif name == Keys.Escape and rest and rest[0].key not in _NEVER_WITH_ALT:
                rest.popleft()  # A chord with Alt, meant for the window or the screen reader.
                continue
            if name == CONTROL_C and self._is_interruptible:
                _interrupt()
            else:
                self._put(Key(name, now, press.data if name == PASTE or name in REPORTS else ""))

    def take(self) -> Key:
        """Wait for the next key and return it. Several lines in one burst are one paste."""
        self.peek(0, math.inf)
        if not self._examined:
            self._examine_burst()
        self._examined -= 1
        return self._seen.popleft()

    def peek(self, ahead: int, until: float) -> Key | None:
        """Return the key after `ahead` others without taking it, if it comes by that time."""
        while len(self._seen) <= ahead:
            key = self._clock.wait_for(self._queue, until)
            if key is None:
                return None
            self._seen.append(key)
        return self._seen[ahead] if self._seen[ahead].at <= until else None

    def _examine_burst(self) -> None:
        text, length = self._next_burst()
        keys = [self._seen.popleft() for _ in range(length)]
        if _has_several_lines(text):
            keys = [Key(PASTE, keys[0].at, text), *(key for key in keys if not key.text)]
        else:
            keys = _with_single_line_ends(keys)
        self._seen.extendleft(reversed(keys))
        self._examined = len(keys)

    def _next_burst(self) -> tuple[str, int]:
        """The text that the next key begins, and how many keys it spans: at least that one.

        A burst comes faster than fingers type: it is dictated, or pasted with no brackets.
        """
        latest = self._seen[0]
        text, length = latest.text, 1
        while text:
            # The keys of one read have one time, so a long paste is measured only between reads.
            key = self.peek(length, latest.at) or self.peek(length, latest.at + _pause_after(text))
            if key is None:
                break
            if key.text:
                text += key.text
                latest = key
            elif key.name != NOTICE and key.name not in REPORTS:
                break
            length += 1
        return text, length

    def _on_interrupt(self, *_: object) -> None:
        if self._is_interruptible:
            self._is_interruptible = False
            raise KeyboardInterrupt
        self.wake(CONTROL_C)

    async def _listen(self, done: "asyncio.Future[None]") -> None:
        try:
            with self._source.attach(self._read):
                await done
        finally:
            self.wake(GONE)

    def _read(self) -> None:
        self.receive(self._source.read_keys())
        if self._source.closed:
            self.wake(GONE)
        if self._flush:
            self._flush.cancel()
        self._flush = asyncio.get_running_loop().call_later(
            _ESCAPE_SECONDS, lambda: self.receive(self._source.flush_keys())
        )

    def _put(self, key: Key) -> None:
        """Queue a key. Windows sends a character such as 𠮷 in halves, even in separate reads."""
        first_half, self._first_half = self._first_half, ""
        if "\ud800" <= key.name <= "\udbff":
            self._first_half = key.name
        elif first_half and "\udc00" <= key.name <= "\udfff":
            self._queue.put(Key(_joined(first_half + key.name), key.at))
        else:
            self._queue.put(key._replace(data=_joined(key.data)))


def _has_several_lines(text: str) -> bool:
    """Whether the text has more than one line that is not blank."""
    inner = text.strip()
    return "\r" in inner or "\n" in inner


def _pause_after(burst: str) -> float:
    """The seconds within which more text belongs to this burst."""
    if _has_several_lines(burst):
        return _PASTE_SECONDS
    if burst.count(burst[0]) < len(burst):  # One character over and over may be a held key.
        return _TEXT_SECONDS
    return 0 if burst == "\t" else BURST_SECONDS  # Tab steps, so it never waits.


def _joined(text: str) -> str:
    """The text with each pair of UTF-16 halves as one character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _with_single_line_ends(keys: list[Key]) -> list[Key]:
    """The keys with one Enter, not two, for a return and the line feed after it."""
    pairs = pairwise(keys)
    return keys[:1] + [key for last, key in pairs if (last.name, key.name) != (ENTER, _LINE_FEED)]


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:  # Only a signal to its own thread wakes the game from a blocking call.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _set_bracketed_paste(is_wanted: bool) -> None:
    """Ask the terminal to put brackets around what is pasted, or to stop."""
    # Some Windows consoles would print the request. There, a paste is known by its timing.
    if os.name == "nt" or os.environ.get("TERM", "") in _PLAIN_TERMINALS or not sys.stdout.isatty():
        return
    try:
        sys.stdout.flush()
        os.write(sys.stdout.fileno(), _BRACKETS_ON if is_wanted else _BRACKETS_OFF)
    except OSError as error:
        if error.errno not in (errno.EIO, errno.ENXIO):  # These mean that the terminal is gone.
            raise
