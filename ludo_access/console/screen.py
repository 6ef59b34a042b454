"""Writes replies to the terminal. Nothing is redrawn; output only grows."""

import os
import sys
from contextlib import suppress

from ludo_access.console.echo import LineEcho
from ludo_access.console.ink import as_terminal_text
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.narration.announcement import Announcement, fitted


def _width() -> int:
    with suppress(OSError):
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    return 80


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


class Screen:
    def __init__(self) -> None:
        self._echo = LineEcho()
        self._prompt = ""

    def tell(self, reply: Reply, typed: str, cursor: int) -> None:
        """Everything up to and with the next prompt goes out in one write."""
        out = self._echo.leave(_width())
        out += as_terminal_text(fitted(reply.announcement, _width()), reply.look.in_color)
        if reply.awaits != Awaits.NOTHING:
            self._prompt = f"{reply.prompt.text} "
            out += self._line(typed, cursor)
        _write(out)

    def write(self, told: Announcement) -> None:
        """With no prompt after it."""
        _write(self._echo.leave(_width()) + as_terminal_text(fitted(told, _width()), False))

    def show_typed(self, typed: str, cursor: int) -> None:
        _write(self._line(typed, cursor))

    def leave_line(self) -> None:
        _write(self._echo.leave(_width()))

    def _line(self, typed: str, cursor: int) -> str:
        return self._echo.update(self._prompt + typed, len(self._prompt) + cursor, _width())
