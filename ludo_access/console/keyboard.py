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
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, cast

from prompt_toolkit.input import create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

PASTE, CONTROL_C, ENTER = Keys.BracketedPaste.value, Keys.ControlC.value, Keys.Enter.value
GONE, NOTICE = "<gone>", "<notice>"  # No keys, but they wake the game the same way.
_ESCAPE_SECONDS = 0.01  # How long Escape waits to see if it begins another key's sequence.
_UNKNOWN_SEQUENCE = re.compile(r"\[[0-?]*[ -/]*[@-~]|O[A-Za-z]")
_APPLICATION_KEYPAD = {"M": Keys.Enter} | {key: str(n) for n, key in enumerate("pqrstuvwxy")}


class Key(NamedTuple):
    name: str  # A character, or prompt_toolkit's name for another key.
    at: float
    pasted: str = ""


class Keyboard:
    def __init__(self) -> None:
        keypad = {f"\x1bO{final}": key for final, key in _APPLICATION_KEYPAD.items()}
        cast(dict[str, Any], ANSI_SEQUENCES).update(keypad)
        self.source = create_input()
        self._queue: SimpleQueue[Key] = SimpleQueue()
        self._seen: deque[Key] = deque()  # Peeked at, and not yet taken.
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
                yield
            finally:
                loop.call_soon_threadsafe(done.set_result, None)
                reader.join()
                loop.close()
                signal.signal(signal.SIGINT, handler)

    @contextmanager
    def thinking(self) -> Iterator[None]:
        """Within this, Control C does not wait its turn, but raises KeyboardInterrupt."""
        try:
            self._is_thinking = True
            yield
        finally:
            self._is_thinking = False

    def wake(self, name: str, pasted: str = "") -> None:
        """Safe from any thread."""
        self._queue.put(Key(name, time.monotonic(), pasted))

    def take(self) -> Key:
        return self._seen.popleft() if self._seen else self._queue.get()

    def peek(self, ahead: int, until: float) -> Key | None:
        """The key after `ahead` others, if it comes by that time."""
        with suppress(Empty):
            while len(self._seen) <= ahead:
                self._seen.append(self._queue.get(timeout=max(until - time.monotonic(), 0)))
            return self._seen[ahead] if self._seen[ahead].at <= until else None
        return None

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
        now, rest = time.monotonic(), deque(presses)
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
                self._queue.put(Key(name, now, press.data if name == PASTE else ""))
        if self.source.closed:
            self.wake(GONE)


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:  # Only a signal to its own thread wakes the game from a blocking call.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
