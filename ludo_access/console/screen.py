"""Writes to the terminal and the voice. Nothing is redrawn; output only grows."""

import os
import sys
from contextlib import suppress

from ludo_access.console.echo import LineEcho
from ludo_access.console.ink import as_terminal_text
from ludo_access.console.typing_echo import spoken_edit
from ludo_access.dialog.respond import follow_up
from ludo_access.dialog.session import Session
from ludo_access.narration.announcement import Announcement, fitted


def _width() -> int:
    with suppress(OSError):
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    return 80


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


class Screen:
    def __init__(self, session: Session) -> None:
        self._session, self._echo = session, LineEcho()
        self._prompt, self._typed = "", ("", 0)

    def tell(self, told: Announcement, typed: tuple[str, int] = ("", 0)) -> None:
        """Everything up to and with the next prompt goes out in one write."""
        session, self._typed = self._session, typed
        out, follows = self._echo.leave(_width()), session.afterwards is not None
        if follows:  # A game's result does not wait for the judging.
            session.sound.announce(told)
            _write(out + as_terminal_text(fitted(told, _width()), session.settings.color))
            out, told = "", follow_up(session)
        out += as_terminal_text(fitted(told, _width()), session.settings.color)
        if session.is_ending:
            session.sound.announce(told)
        else:
            prompt = session.prompt()
            session.sound.announce([*told, [prompt]], follows)
            self._prompt = f"{prompt.text} "
            out += self._line()
        _write(out)

    def show(self, text: str, cursor: int, aloud: bool = True) -> None:
        """Bring the typed line up to date. Even a key that changed nothing stops speech."""
        before, self._typed = self._typed, (text, cursor)
        if aloud:
            has_changed = before != self._typed
            self._session.sound.echo(spoken_edit(before[0], text, cursor) if has_changed else "")
        _write(self._line())

    def leave_line(self) -> None:
        _write(self._echo.leave(_width()))

    def _line(self) -> str:
        text, cursor = self._typed
        return self._echo.update(self._prompt + text, len(self._prompt) + cursor, _width())
