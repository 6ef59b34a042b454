"""Play through a pipe: one command a line in, plain text out."""

import sys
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
_ENDINGS = (Awaits.NEW_GAME, Awaits.NOTHING)


def play(conversation: Conversation, reply: Reply, audio: Audio) -> Reply:
    """Play to the end of the input or of the game. Returns the last reply."""
    typed = _typed_lines(sys.stdin) if sys.stdin else iter(())
    while reply.awaits not in _ENDINGS:
        with using_language(reply.language):
            _write(reply, _prompt_or_menu(reply), audio)
        reply = conversation.reply_to(_input(next(typed, None), reply))
    tell(reply, audio)
    return reply


def tell(reply: Reply, audio: Audio) -> None:
    """Write a reply that nothing follows."""
    with using_language(reply.language):
        _write(reply, [], audio)


def _write(reply: Reply, prompt: Announcement, audio: Audio) -> None:
    audio.announce(reply.heard + prompt, reply.audio_settings)
    print(as_text(reply.written + prompt), end="", flush=True)


def _typed_lines(stream: TextIO) -> Iterator[str]:
    """The lines that are not blank. Of an overlong one, just enough to refuse it."""
    while text := stream.readline(LINE_LIMIT + 1):
        line = text.removesuffix("\n")
        if len(line) > LINE_LIMIT or folded(line).strip():
            yield line
        while text and not text.endswith("\n"):
            text = stream.readline(_DISCARD_CHUNK)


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
