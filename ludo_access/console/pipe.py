"""Play through a pipe: one command a line in, plain text out."""

import sys
from collections.abc import Iterator
from typing import TextIO

from ludo_access.dialog.respond import respond
from ludo_access.dialog.session import Session
from ludo_access.dialog.vocabulary import LINE_LIMIT, folded
from ludo_access.narration.announcement import Announcement, as_text

_DISCARD_CHUNK = 1 << 16


def _commands(stream: TextIO) -> Iterator[str]:
    """The lines that are not blank. Of an overlong one, just enough to refuse it."""
    while text := stream.readline(LINE_LIMIT + 1):
        line = text.removesuffix("\n")
        if len(line) > LINE_LIMIT or folded(line).strip():
            yield line
        while text and not text.endswith("\n"):
            text = stream.readline(_DISCARD_CHUNK)


def play(session: Session, opening: Announcement) -> None:
    commands, told = _commands(sys.stdin) if sys.stdin else iter(()), opening
    while True:
        is_last = session.is_ending or session.game.is_over
        told = told if is_last else [*told, [session.prompt()]]
        session.sound.announce(told)
        print(as_text(told), end="", flush=True)
        if is_last:
            return
        told = respond(session, next(commands, "quit"))
