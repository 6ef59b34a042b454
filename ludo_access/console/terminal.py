"""Play on a terminal: the loop that turns keys into inputs, and shows and speaks each reply."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ludo_access.audio.client import Audio
from ludo_access.console.bindings import Action, Binding, binding_for
from ludo_access.console.display import Display
from ludo_access.console.key_filter import KeyEffect, KeyFilter
from ludo_access.console.keyboard import (
    GONE,
    MOUSE_REPORTS,
    NOTICE,
    PASTE,
    REDRAW,
    REPORTS,
    Key,
    Keyboard,
)
from ludo_access.console.line_editor import LineEditor, spoken_edit
from ludo_access.console.text_view import TextView
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import Complete, Input, Jump, Press, Typed
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.language import tr, using_language
from ludo_access.narration.announcement import lines

_PAUSE_OVER, _SILENCE_OVER = "<pause-over>", "<silence-over>"
_SILENCE_SECONDS = 20
_REACTION_SECONDS = 0.15  # Nobody answers news sooner.


class Terminal:
    """The front end for a keyboard. `bindings` says what each key does, and this carries it out."""

    def __init__(
        self, conversation: Conversation, opening: Reply, audio: Audio, text_view: TextView
    ) -> None:
        self._conversation = conversation
        self._reply = opening
        self._audio = audio
        self._keyboard = Keyboard()
        self._display = Display(text_view, partial(self._keyboard.wake, REDRAW))
        self._line = LineEditor()
        self._pause_timer = _PauseTimer(audio, partial(self._keyboard.wake, _PAUSE_OVER))
        self._silence_timer = _PauseTimer(audio, partial(self._keyboard.wake, _SILENCE_OVER))
        self._echoed = ("", 0)  # The line and its cursor, as the voice last knew them.
        self._stale_until = 0.0
        self._jumped = ""  # The letter just pressed in the menu. It may turn out to begin a word.

    def play(self, offers_speech: bool = False) -> Reply:
        """Play until the player quits or the terminal goes. Returns the last reply.

        `offers_speech` is for a console that the player's screen reader may turn out not to read.
        """
        if offers_speech and self._conversation.may_be_unheard:
            self._silence_timer.set(_SILENCE_SECONDS)
        key_filter = KeyFilter(
            self._keyboard, self.effect_of, lambda: self._reply.key_guard, self._display.click_name
        )
        self._conversation.call_on_news(partial(self._keyboard.wake, NOTICE))
        with self._keyboard.listening(), ExitStack() as on_leaving:
            on_leaving.callback(self._display.close_board)
            self._tell(self._reply)
            self._keyboard.wake(NOTICE)
            while self._reply.awaits != Awaits.NOTHING:
                key, effect = key_filter.next_key()
                if key.name == GONE:
                    break
                self.press(key, effect)
        self._pause_timer.set(None)
        return self._reply

    def press(self, key: Key, effect: KeyEffect) -> None:
        """Handle a key, click or wake-up that has passed the key filter."""
        board = self._display.board
        if key.is_keystroke or key.name == PASTE:
            self._silence_timer.set(None)
            self._conversation.note_key()
        with using_language(self._reply.language):
            if board and key.name in MOUSE_REPORTS:
                if given := board.on_mouse(key.data):
                    self._click(given)
            elif board and board.on_key(key):
                return
            elif key.name == NOTICE:
                self._tell_news()
            elif key.name == _PAUSE_OVER:
                if self._pause_timer.is_due and not self._line.has_words:
                    self._send(Press.PAUSE_OVER)
            elif key.name == _SILENCE_OVER:
                if self._silence_timer.is_due:
                    self._offer_speech()
            elif key.name not in (REDRAW, *REPORTS):
                self._press(key, effect)

    def _offer_speech(self) -> None:
        """Say how to switch the voice on. It is not written, lest a screen reader say it too."""
        offer = lines(tr("If your screen reader is silent, press F2, and the game will speak."))
        self._audio.start()
        self._audio.announce(offer, self._reply.audio_settings._replace(speech=True))

    def _click(self, given: Input) -> None:
        """Act on a click. Where there is nothing to roll for, the die opens the menu."""
        self._line.clear()
        can_roll = self._reply.awaits in (Awaits.ROLL, Awaits.CHOICE)
        self._send(Press.NEXT_ITEM if given == Press.ROLL and not can_roll else given)

    def _press(self, key: Key, effect: KeyEffect) -> None:
        binding = binding_for(key.name, self._reply, self._line)
        is_stale = key.at < self._stale_until and len(key.name) == 1 and not self._reply.menu
        if binding and effect == KeyEffect.ACTS and is_stale:
            self._send(Typed(""))  # It was meant for the old prompt, so the news is told again.
        elif binding and effect != KeyEffect.TYPES:
            self._carry_out(binding, key)
        elif key.name == PASTE:
            self._paste(key.data)
        elif len(key.name) == 1:
            self._type(key.name)
        else:
            self._line.edit(key.name)
            self._show_line()
        is_letter = len(key.name) == 1 and key.name.isalpha()
        self._jumped = key.name if is_letter and self._reply.menu else ""

    def effect_of(self, name: str) -> KeyEffect:
        binding = binding_for(name, self._reply, self._line)
        return binding.effect if binding else KeyEffect.TYPES

    def _carry_out(self, binding: Binding, key: Key) -> None:
        if binding.clears_line or (self._line.text and not self._line.has_words):
            self._line.clear()
            self._echoed = ("", 0)
            self._display.show_typed("", 0)
        if binding.echo:
            self._display.show_typed(binding.echo, 1)
        match binding.action:
            case Action.ENTER:
                self._enter()
            case Action.HUSH:
                self._audio.hush(self._reply.audio_settings)
            case Action.COMPLETE:
                self._complete()
            case Action.JUMP:
                self._jump(key.name)
            case Action.RECALL_EARLIER | Action.RECALL_LATER:
                self._line.recall(1 if binding.action == Action.RECALL_EARLIER else -1)
                self._show_line()
            case Action.SUSPEND:
                self._suspend()
            case given:
                self._send(given)

    def _send(self, given: Input) -> None:
        self._tell(self._get_reply(given))

    def _get_reply(self, given: Input) -> Reply:
        try:
            with self._keyboard.interruptible():
                return self._conversation.reply_to(given)
        except KeyboardInterrupt:
            return self._conversation.reply_to(Press.QUIT)

    def _tell(self, reply: Reply) -> None:
        self._reply = reply
        self._echoed = self._line.text, self._line.cursor
        heard = reply.heard
        if reply.awaits != Awaits.NOTHING:
            heard.append([reply.prompt])
        with using_language(reply.language):
            self._audio.announce(heard, reply.audio_settings)
            self._display.tell(reply, *self._echoed)
        self._pause_timer.set(reply.pause)

    def _tell_news(self) -> None:
        """Announce news from audio or friends after the current speech, and keep the typed line."""
        reply = self._get_reply(Press.WAKE)
        before, self._reply = self._reply, reply
        is_new_prompt = reply.prompt != before.prompt
        if not (reply.lines or is_new_prompt or reply.state != before.state):
            return
        if reply.awaits != before.awaits:
            self._stale_until = time.perf_counter() + _REACTION_SECONDS
        says_prompt = is_new_prompt or not reply.is_meeting
        with using_language(reply.language):
            self._audio.add(
                reply.heard, [reply.prompt] if says_prompt else [], reply.audio_settings
            )
            self._display.tell(reply, self._line.text, self._line.cursor)
        self._pause_timer.set(reply.pause)

    def _show_line(self) -> None:
        """Bring the typed line up to date. Even a key that changed nothing stops speech."""
        before, now = self._echoed, (self._line.text, self._line.cursor)
        self._echoed = now
        edit = spoken_edit(before[0], *now) if now != before else ""
        self._audio.echo(edit, self._reply.audio_settings)
        self._display.show_typed(*now)
        self._pause_timer.set(self._reply.pause)

    def _type(self, text: str) -> None:
        if self._reply.menu:
            self._send(Press.CLOSE_MENU)
        self._line.type(text)
        self._show_line()

    def _paste(self, text: str) -> None:
        pasted = [each for each in text.splitlines() if each.strip()]
        if len(pasted) > 1:
            self._send(Press.PASTE_OF_LINES)
            return
        self._type("".join(pasted).replace("\t", " "))
        # On Windows, a dictated or fast-typed line and its Enter arrive as a paste.
        if text.endswith(("\r", "\n")):
            self._enter()

    def _enter(self) -> None:
        self._send(Press.CHOOSE if self._reply.menu else Typed(self._line.take()))

    def _jump(self, letter: str) -> None:
        reply = self._get_reply(Jump(letter, after=self._jumped))
        self._tell(reply)
        if reply.to_type:
            self._type(reply.to_type)

    def _complete(self) -> None:
        reply = self._get_reply(Complete(self._line.text[: self._line.cursor]))
        if reply.to_type:
            self._type(reply.to_type)
        else:
            self._tell(reply)

    def _suspend(self) -> None:
        self._audio.hush(self._reply.audio_settings)
        if sys.platform != "win32":
            self._display.leave()
            with self._keyboard.suspended():
                os.kill(0, signal.SIGTSTP)
            self._send(Press.WAKE)


class _PauseTimer:
    """Wakes the game some time after the voice has fallen silent, unless a key comes first."""

    def __init__(self, audio: Audio, wake: Callable[[], object]) -> None:
        self._audio = audio
        self._wake = wake
        self._cancelled = threading.Event()
        self._expired: threading.Event | None = None

    @property
    def is_due(self) -> bool:
        """Whether the time is up, and no key has cancelled it since."""
        return self._expired is self._cancelled and not self._cancelled.is_set()

    def set(self, seconds: float | None) -> None:
        """Start again from now, or with None just stop."""
        self._cancelled.set()
        self._cancelled = threading.Event()
        if seconds is not None:
            threading.Thread(
                target=self._wait, args=(seconds, self._cancelled), daemon=True
            ).start()

    def _wait(self, seconds: float, cancelled: threading.Event) -> None:
        self._audio.wait_until_heard()
        if not cancelled.wait(seconds):
            self._expired = cancelled
            self._wake()
