"""Play through a pipe: one command a line in, plain text out."""

import sys
from collections.abc import Iterator
from typing import TextIO

from ludo_access.dialog.respond import choose_selected, follow_up, respond
from ludo_access.dialog.session import Session
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, as_text, lines
from ludo_access.reading.vocabulary import LINE_LIMIT, Refusal, folded, is_number, number_in

_DISCARD_CHUNK = 1 << 16


def _commands(stream: TextIO) -> Iterator[str]:
    """The lines that are not blank. Of an overlong one, just enough to refuse it."""
    while text := stream.readline(LINE_LIMIT + 1):
        line = text.removesuffix("\n")
        if len(line) > LINE_LIMIT or folded(line).strip():
            yield line
        while text and not text.endswith("\n"):
            text = stream.readline(_DISCARD_CHUNK)


def _invitation(session: Session) -> Announcement:
    """With no keys to step through the menu, its items are numbered."""
    if not session.menu:
        return [[session.prompt()]]
    items = enumerate(session.menu.items, 1)
    numbered = (tr("{number}: {item}.", number=number, item=item.label) for number, item in items)
    return lines(*numbered, tr("Item number:"))


def _answer(session: Session, text: str) -> Announcement:
    number = folded(text).strip()
    if not (session.menu and is_number(number)):
        session.menu = None
        return respond(session, text)
    try:
        session.menu.select(number_in(number, range(1, len(session.menu.items) + 1)) - 1)
    except Refusal as refusal:
        return lines(*refusal.args)
    return choose_selected(session)


def play(session: Session, opening: Announcement) -> None:
    commands, told = _commands(sys.stdin) if sys.stdin else iter(()), opening
    while True:
        is_last = session.is_ending or session.game.is_over
        told = told if is_last else [*told, *_invitation(session)]
        session.sound.announce(told)
        print(as_text(told), end="", flush=True)
        if is_last:
            session.sound.announce(rest := follow_up(session), follows=True)
            print(as_text(rest), end="", flush=True)
            return
        told = _answer(session, next(commands, "quit"))
