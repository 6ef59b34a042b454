"""Play through a pipe: one command a line in, plain text out."""

import sys
import threading
from collections.abc import Iterator
from typing import TextIO

from ludo_access.audio.client import Audio
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import Input, PickItem, Press, Typed
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import Announcement, as_text, lines
from ludo_access.reading.vocabulary import LINE_LIMIT, folded, is_number

_DISCARD_CHUNK = 1 << 16
_WAKE_SECONDS = 1  # Windows notices Control C only between waits.
_ENDINGS = (Awaits.NEW_GAME, Awaits.NOTHING)


def play(conversation: Conversation, reply: Reply, audio: Audio) -> Reply:
    """Play to the end of the input or of the game. Returns the last reply."""
    source = _InputSource()
    conversation.call_on_news(source.wake)
    is_prompted = False
    while reply.awaits not in _ENDINGS:
        wants_line = reply.awaits != Awaits.FRIEND or reply.menu is not None
        with_prompt = wants_line and not is_prompted
        if with_prompt or reply.lines:
            tell(reply, audio, with_prompt)
        given = source.next_input(reply, wants_line)
        is_prompted = given == Press.WAKE and (wants_line or is_prompted)
        reply = conversation.reply_to(given)
    tell(reply, audio)
    return reply


class _InputSource:
    """The lines of standard input, and in a meeting, news from friends too.

    A line waits for the player's turn, unless it is a command that can end the wait.
    """

    def __init__(self) -> None:
        self._lines = _typed_lines(sys.stdin) if sys.stdin else iter(())
        self._read: list[str | None] = []  # The next line, once it has been read.
        self._is_reading = False
        self._woken = threading.Event()
        self.wake = self._woken.set

    def next_input(self, reply: Reply, wants_line: bool) -> Input:
        if not reply.is_meeting and not self._is_reading:
            return _input(next(self._lines, None), reply)
        if (wants_line or reply.words_while_waiting) and not self._is_reading:
            if sys.platform == "win32":  # Its libraries cannot load while a thread reads a pipe.
                import numpy  # noqa: F401
            self._is_reading = True
            threading.Thread(target=self._read_line, daemon=True).start()
        if self._read and (wants_line or _first_word(self._read[0]) in reply.words_while_waiting):
            self._is_reading = False
            return _input(self._read.pop(), reply)
        while not self._woken.wait(_WAKE_SECONDS):
            pass
        self._woken.clear()
        return Press.WAKE

    def _read_line(self) -> None:
        self._read.append(next(self._lines, None))
        self.wake()


def tell(reply: Reply, audio: Audio, with_prompt: bool = False) -> None:
    """Write and speak a reply, with its prompt only if a line is to follow."""
    with using_language(reply.language):
        prompt = _prompt_or_menu(reply) if with_prompt else []
        audio.announce(reply.heard + prompt, reply.audio_settings)
        print(as_text(reply.written + prompt), end="", flush=True)


def _typed_lines(stream: TextIO) -> Iterator[str]:
    """Yield the lines that are not blank. An overlong one is cut to just over the limit."""
    while text := stream.readline(LINE_LIMIT + 1):
        line = text.removesuffix("\n")
        if len(line) > LINE_LIMIT or folded(line).strip():
            yield line
        while text and not text.endswith("\n"):
            text = stream.readline(_DISCARD_CHUNK)


def _first_word(line: str | None) -> str:
    return "".join(folded(line or "").split()[:1])


def _prompt_or_menu(reply: Reply) -> Announcement:
    """The prompt, or the menu with its items numbered, as no keys can step through it."""
    if not reply.menu:
        return [[reply.prompt]]
    labels = enumerate(reply.menu.labels, 1)
    numbered = (tr("{number}: {item}.", number=number, item=label) for number, label in labels)
    return lines(*numbered, tr("Item number:"))


def _input(line: str | None, reply: Reply) -> Input:
    if line is None:
        return Press.QUIT
    number = folded(line).strip()
    if reply.menu and is_number(number):
        return PickItem(int(number))
    return Typed(line)
