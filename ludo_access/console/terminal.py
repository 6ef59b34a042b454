"""Play on a terminal: what each key does, and when play goes on without one."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ludo_access.audio.client import Audio
from ludo_access.console.display import Display
from ludo_access.console.key_filter import KeyEffect, KeyFilter
from ludo_access.console.keyboard import (
    CONTROL_C,
    CURSOR_POSITION,
    ENTER,
    GONE,
    MOUSE_REPORTS,
    NOTICE,
    PASTE,
    REPAINT,
    Key,
    Keyboard,
)
from ludo_access.console.line_editor import LineEditor, spoken_edit
from ludo_access.console.text_view import TextView
from ludo_access.dialog.conversation import Conversation
from ludo_access.dialog.inputs import Complete, Input, Jump, MovePiece, Press, Typed
from ludo_access.dialog.reply import Awaits, Reply
from ludo_access.language import using_language

_PAUSE_OVER, _REDRAW = "<pause-over>", "<redraw>"
_REACTION_SECONDS = 0.15  # Nobody answers news sooner.
_TAB = "c-i"
_SPACES = (" ", "\u3000")
_AZERTY_DIGITS = {"&": "1", "é": "2", '"': "3", "'": "4"}
KeyHandler = Callable[[], object]


class Terminal:
    def __init__(
        self, conversation: Conversation, opening: Reply, audio: Audio, text_view: TextView
    ) -> None:
        self._conversation = conversation
        self._reply = opening
        self._audio = audio
        self._keyboard = Keyboard()
        self._display = Display(text_view, partial(self._keyboard.wake, _REDRAW))
        self._line = LineEditor()
        self._pause_timer = _PauseTimer(audio, partial(self._keyboard.wake, _PAUSE_OVER))
        self._echoed = ("", 0)  # The line and its cursor, as the voice last knew them.
        self._stale_until = 0.0
        self._jumped = ""  # The letter just pressed in the menu. It may turn out to begin a word.

    def play(self) -> Reply:
        """Play until the player quits or the terminal goes. Returns the last reply."""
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
        """Act on a key that is known to be meant."""
        with using_language(self._reply.language):
            if not self._handled_by_board(key):
                self._press(key, effect)

    def _handled_by_board(self, key: Key) -> bool:
        """Deal with what only the board view has. Any other key just finishes the motion."""
        board = self._display.board
        if not board:
            return key.name in (_REDRAW, CURSOR_POSITION, *MOUSE_REPORTS)
        if key.name in MOUSE_REPORTS:
            if given := board.on_mouse(key.data):
                self._line.clear()
                self._click(given)
            return True
        if key.name == CURSOR_POSITION:
            board.on_cursor_report(key.data)
            return True
        if key.name == REPAINT:
            board.repaint()
            return True
        if key.is_keystroke or key.name == PASTE:
            board.finish_motion()
        is_paging = key.name in ("pageup", "pagedown")
        if key.name == _REDRAW or (is_paging and board.talk.turn_page(key.name == "pageup")):
            board.redraw()
            return True
        return False

    def _click(self, given: Input) -> None:
        """Act on a click. Where there is nothing to roll for, the die opens the menu."""
        can_roll = self._reply.awaits in (Awaits.ROLL, Awaits.CHOICE)
        self._send(Press.NEXT_ITEM if given == Press.ROLL and not can_roll else given)

    def _press(self, key: Key, effect: KeyEffect) -> None:
        if key.name == NOTICE:
            self._tell_news()
            return
        if key.name == _PAUSE_OVER:
            if self._pause_timer.is_due and not self._line.has_words:
                self._send(Press.PAUSE_OVER)
            return
        binding = self._binding(key.name)
        is_stale = key.at < self._stale_until and len(key.name) == 1 and not self._reply.menu
        if binding and effect == KeyEffect.ACTS and is_stale:
            self._send(Typed(""))  # It was meant for the old prompt, so the news is told again.
        elif binding and effect != KeyEffect.TYPES:
            if self._line.text and not self._line.has_words:
                self._clear_line()
            binding[1]()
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
        binding = self._binding(name)
        return binding[0] if binding else KeyEffect.TYPES

    def _binding(self, name: str) -> tuple[KeyEffect, KeyHandler] | None:
        """What a key does just now, unless it only edits the line."""
        is_empty = not self._line.has_words
        if name in _SPACES and self._line.is_a_stray_letter:
            return KeyEffect.ACTS, self._space_after_a_stray_letter
        acts = self._acts()
        steps = self._steps()
        if is_empty:
            acts |= self._acts_on_an_empty_line(name)
            steps |= self._steps_on_an_empty_line(name)
        if name in acts:
            # The Enter that ends a typed line is always meant.
            return KeyEffect.ACTS if is_empty else KeyEffect.STEPS, acts[name]
        if name in steps:
            return KeyEffect.STEPS, steps[name]
        return None

    def _acts(self) -> dict[str, KeyHandler]:
        return {
            ENTER: self._enter,
            "c-j": self._enter,
            "f1": self._sending(Press.HELP),
            "f2": self._sending(Press.SWITCH_SPEECH),
            "f3": self._sending(Press.SWITCH_VIEW),
            "c-t": self._sending(Press.SWITCH_SPEECH),
            "c-z": self._suspend,
        }

    def _steps(self) -> dict[str, KeyHandler]:
        return {
            CONTROL_C: self._sending(Press.QUIT),
            "escape": self._escape,
            "pageup": self._sending(Press.EARLIER),
            "pagedown": self._sending(Press.LATER),
            "up": partial(self._recall, 1),
            "down": self._down_from_typing,
            _TAB: self._complete,
        }

    def _acts_on_an_empty_line(self, name: str) -> dict[str, KeyHandler]:
        menu, awaits = self._reply.menu, self._reply.awaits
        acts = {"c-d": self._sending(Press.QUIT)}
        digit = _AZERTY_DIGITS.get(name, name) if awaits == Awaits.CHOICE else name
        if name in ("?", "？"):
            acts[name] = partial(self._send_without_enter, name, Press.HELP)
        elif name in _SPACES:
            acts[name] = self._sending(self._what_space_does())
        elif digit.isdecimal() and awaits != Awaits.ANSWER and (not menu or menu.is_top):
            acts[name] = partial(self._send_without_enter, digit, MovePiece(int(digit)))
        return acts

    def _space_after_a_stray_letter(self) -> None:
        self._clear_line()
        self._send(self._what_space_does())

    def _what_space_does(self) -> Press:
        """The input for Space. As a single switch, it has to open whatever list there is."""
        reply = self._reply
        if reply.menu:
            return Press.CHOOSE
        is_resting = reply.scans and reply.pause is None
        if (
            reply.awaits == Awaits.ANSWER
            or is_resting
            or (reply.scans and reply.awaits != Awaits.ROLL)
        ):
            return Press.NEXT_ITEM
        return Press.ROLL

    def _steps_on_an_empty_line(self, name: str) -> dict[str, KeyHandler]:
        steps = {
            "down": self._sending(Press.NEXT_ITEM),
            _TAB: self._sending(Press.NEXT_MOVE),
            "s-tab": self._sending(Press.PREVIOUS_MOVE),
            "right": self._sending(Press.ALONG_THE_TRACK),
            "left": self._sending(Press.BACK_ALONG_THE_TRACK),
        }
        if self._reply.menu:
            steps["up"] = self._sending(Press.PREVIOUS_ITEM)
            steps["left"] = self._escape
            steps["right"] = steps["down"]
            steps["home"] = self._sending(Press.FIRST_ITEM)
            steps["end"] = self._sending(Press.LAST_ITEM)
            if len(name) == 1 and name.isalnum():
                steps[name] = partial(self._jump, name)
        return steps

    def _sending(self, given: Input) -> KeyHandler:
        return partial(self._send, given)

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
        """Tell what came without a key, after what is being said, and keep the typed line."""
        reply = self._get_reply(Press.WAKE)
        before = self._reply
        is_new_prompt = reply.prompt != before.prompt
        if not (reply.lines or is_new_prompt or reply.state != before.state):
            self._reply = reply
            return
        if reply.awaits != before.awaits:
            self._stale_until = time.perf_counter() + _REACTION_SECONDS
        self._reply = reply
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

    def _recall(self, steps: int) -> None:
        self._line.recall(steps)
        self._show_line()

    def _down_from_typing(self) -> None:
        """Recall a later command, or else open the menu: a stray letter must not block it."""
        if self._line.is_recalled_from_afar:
            self._recall(-1)
        else:
            self._clear_line()
            self._send(Press.NEXT_ITEM)

    def _clear_line(self) -> None:
        self._line.clear()
        self._echoed = ("", 0)
        self._display.show_typed("", 0)

    def _send_without_enter(self, character: str, given: Input) -> None:
        """Act on a key that needs no Enter, and leave it on its line for whoever reads back."""
        self._display.show_typed(character, 1)
        self._send(given)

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

    def _escape(self) -> None:
        if self._reply.menu:
            self._send(Press.BACK)
            return
        self._clear_line()
        self._audio.hush(self._reply.audio_settings)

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
