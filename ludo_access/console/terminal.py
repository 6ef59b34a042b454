"""Play on a terminal. prompt_toolkit edits the line and draws nothing; output only grows."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, FilterOrBool
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput

from ludo_access.console.echo import LineEcho
from ludo_access.console.ink import as_terminal_text
from ludo_access.console.interrupts import interruptible
from ludo_access.console.typing_echo import spoken_edit
from ludo_access.dialog.commands.questions import going_back
from ludo_access.dialog.completion import completions
from ludo_access.dialog.respond import respond
from ludo_access.dialog.session import Session
from ludo_access.dialog.vocabulary import LINE_LIMIT
from ludo_access.engine.moves import Move, distinct
from ludo_access.narration.announcement import Announcement, Sentence, fitted, harmless, lines
from ludo_access.narration.choices import selection_prompt
from ludo_access.narration.language import one_of, tr

KEY_REPEAT_SECONDS = 0.06
# How long Escape waits to see if it begins another key's sequence. The default is 0.5.
_ESCAPE_SECONDS = 0.01


def _width() -> int:
    with suppress(OSError):
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    return 80


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session, self._echo = session, LineEcho()
        self._buffer = Buffer(multiline=False)
        self._prompt, self._typed = "", ("", 0)
        self._selected: Move | None = None
        self._pages_back = 0
        self._last_space = 0.0
        self._app: Application[None] = Application(
            Layout(Window(BufferControl(self._buffer))),
            key_bindings=self._bindings(),
            output=DummyOutput(),
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS
        self._app.key_processor.after_key_press += lambda _: self._show_edit()

    def play(self, opening: Announcement) -> None:
        def begin() -> None:
            loop = asyncio.get_running_loop()
            loop.set_exception_handler(self._fail)
            # Soon, so that the terminal is raw before the prompt invites a key.
            loop.call_soon(self._tell, opening)
            loop.call_soon(self._tell_notices)
            self._session.sound.on_notice = lambda: self._from_thread(loop, self._tell_notices)

        with suppress(EOFError):  # The terminal has gone.
            self._app.run(pre_run=begin, set_exception_handler=False)

    @staticmethod
    def _from_thread(loop: asyncio.AbstractEventLoop, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed; the farewell tells what is left.
            loop.call_soon_threadsafe(work)

    def _fail(self, _loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not self._app.is_done:
            self._app.exit(exception=error)

    def _bindings(self) -> KeyBindings:
        keys, session = KeyBindings(), self._session
        empty = Condition(lambda: not self._buffer.text)
        playing = empty & Condition(lambda: session.question is None)
        choosing = playing & Condition(lambda: session.game.pending_roll is not None)

        def bind(names: str, action: Callable[[KeyPressEvent], object], when: FilterOrBool) -> None:
            def handle(event: KeyPressEvent) -> None:
                if not session.is_ending:
                    action(event)

            for name in names.split("|"):
                keys.add(name, filter=when, eager=name == "escape")(handle)

        bind("<any>|<bracketed-paste>", self._type, True)
        bind("enter|c-j", lambda _: self._enter(), True)
        bind(" |\u3000", lambda _: self._space(), playing)
        bind("|".join("0123456789０１２３４５６７８９"), self._type_and_enter, choosing)
        bind("?|？", self._type_and_enter, empty)
        bind("f1", lambda _: self._submit("help"), True)
        bind("f2|c-t", lambda _: self._switch_speech(), True)
        bind("tab", lambda _: self._complete(), ~empty)
        bind("tab", lambda _: self._select(1), empty)
        bind("s-tab", lambda _: self._select(-1), empty)
        bind("pageup", lambda _: self._page(1), True)
        bind("pagedown", lambda _: self._page(-1), True)
        bind("escape", lambda _: session.sound.hush(), True)
        bind("c-c|<sigint>", lambda _: self._submit("quit"), True)
        bind("c-d", lambda _: self._submit("quit"), empty)
        if sys.platform != "win32":
            bind("c-z", lambda _: self._suspend(), True)
        return keys

    def _suspend(self) -> None:
        if sys.platform != "win32":
            self._session.sound.hush()
            self._write(self._echo.leave(_width()))
            with self._app.input.cooked_mode():
                os.kill(0, signal.SIGTSTP)
            self._tell([])

    def _type(self, event: KeyPressEvent) -> None:
        # One character past the limit is kept, so that Enter can refuse the line.
        if room := max(LINE_LIMIT + 1 - len(self._buffer.text), 0):
            self._buffer.insert_text(harmless(event.data.strip("\r\n")[:room]))

    def _type_and_enter(self, event: KeyPressEvent) -> None:
        self._write(self._echo.update(self._prompt + event.data, len(self._prompt) + 1, _width()))
        self._submit(event.data)

    def _show_edit(self) -> None:
        text, cursor = typed = self._buffer.text, self._buffer.cursor_position
        if typed != self._typed and not self._session.is_ending:
            self._session.sound.echo(spoken_edit(self._typed[0], text, cursor))
            self._typed = typed
            self._write(self._line())

    def _line(self) -> str:
        text, cursor = self._typed
        return self._echo.update(
            self._prompt + harmless(text), len(self._prompt) + cursor, _width()
        )

    def _enter(self) -> None:
        text = self._buffer.text
        self._buffer.reset(append_to_history=bool(text.strip()))
        self._typed = "", 0
        self._submit(str(self._selected.piece) if self._selected and not text.strip() else text)

    def _space(self) -> None:
        pressed = time.monotonic()
        is_repeat, self._last_space = pressed - self._last_space < KEY_REPEAT_SECONDS, pressed
        if not is_repeat:
            self._submit("roll")
            # After a slow turn, the repeats that queued up meanwhile are still repeats.
            if time.monotonic() - pressed > KEY_REPEAT_SECONDS:
                self._last_space = time.monotonic()

    def _switch_speech(self) -> None:
        self._submit("set speech off" if self._session.settings.speech else "set speech on")

    def _submit(self, text: str) -> None:
        self._selected, self._pages_back = None, 0
        try:
            with interruptible():
                told = respond(self._session, text)
        except KeyboardInterrupt:
            told = respond(self._session, "quit")
        self._tell(told)
        if self._session.is_ending:
            self._app.exit()

    def _select(self, direction: int) -> None:
        game = self._session.game
        if game.pending_roll is None or self._session.question:
            self._tell(lines(tr("There is no move to select now.")))
            return
        moves = distinct(game.pending_moves)
        if self._selected in moves:
            self._selected = moves[(moves.index(self._selected) + direction) % len(moves)]
        else:
            self._selected = moves[min(direction, 0)]
        self._tell([])

    def _complete(self) -> None:
        addition, matches = completions(self._buffer.document.text_before_cursor)
        if addition:
            self._buffer.insert_text(addition)
        elif len(matches) == 1:
            self._buffer.insert_text(" ")
        elif matches:
            self._tell(lines(tr("It can be {choices}.", choices=one_of(matches))))
        else:
            self._tell(lines(tr("No word begins like that.")))

    def _page(self, direction: int) -> None:
        wanted = self._pages_back + direction
        if 1 <= wanted <= len(self._session.history):
            self._pages_back = wanted
            self._tell(going_back(self._session, wanted))
        else:
            self._tell(lines(tr("Nothing earlier.") if direction > 0 else tr("Nothing later.")))

    def _tell_notices(self) -> None:
        if not self._session.is_ending and (notices := self._session.sound.take_notices()):
            self._tell(notices)

    def _current_prompt(self) -> Sentence:
        session, roll = self._session, self._session.game.pending_roll
        if self._selected and roll:
            return selection_prompt(session.cast, session.game.position, roll, self._selected)
        return session.prompt()

    def _tell(self, told: Announcement) -> None:
        """Everything up to and with the next prompt goes out in one write."""
        session = self._session
        out = self._echo.leave(_width()) + as_terminal_text(
            fitted(told, _width()), session.settings.color
        )
        if session.is_ending:
            session.sound.announce(told)
        else:
            prompt = self._current_prompt()
            session.sound.announce([*told, [prompt]])
            self._prompt = f"{prompt.text} "
            out += self._line()
        self._write(out)

    @staticmethod
    def _write(text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
