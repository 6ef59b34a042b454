"""Play on a terminal: what each key does."""

import os
import signal
import sys
from collections.abc import Callable
from functools import partial

from ludo_access.console.intent import Intent, Role
from ludo_access.console.keyboard import CONTROL_C, ENTER, GONE, NOTICE, PASTE, Key, Keyboard
from ludo_access.console.line import TypedLine
from ludo_access.console.screen import Screen
from ludo_access.dialog.commands.menus import open_menu
from ludo_access.dialog.commands.questions import going_back
from ludo_access.dialog.completion import completions
from ludo_access.dialog.respond import choose_selected, respond
from ludo_access.dialog.session import Session
from ludo_access.language import SOURCE, one_of, speaking, tr
from ludo_access.narration.announcement import Announcement, harmless, lines
from ludo_access.reading.vocabulary import as_heard

_TAB, _SPACES = "c-i", (" ", "\u3000")
_AZERTY_DIGITS = {"&": "1", "é": "2", '"': "3", "'": "4"}
Binding = tuple[Role, Callable[[], object]]


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session, self._screen = session, Screen(session)
        self._keyboard, self._line = Keyboard(), TypedLine()
        self._pages_back = 0
        self._jumped = (
            ""  # The letter just pressed in the menu, which may turn out to begin a word.
        )

    def play(self, opening: Announcement) -> None:
        session, intent = self._session, Intent(self._keyboard, self._role_of)
        session.sound.on_notice = partial(self._keyboard.wake, NOTICE)
        with self._keyboard.listening():
            self._tell(opening)
            self._keyboard.wake(NOTICE)
            while not session.is_ending and (meant := intent.next_key())[0].name != GONE:
                self._press(*meant)

    def _role_of(self, name: str) -> Role:
        return binding[0] if (binding := self._binding(name)) else Role.TYPES

    def _press(self, key: Key, role: Role) -> None:
        if key.name == NOTICE:
            if notices := self._session.sound.take_notices():
                self._tell(notices)
            return
        binding, jumped = self._binding(key.name), self._jumped
        if binding and role != Role.TYPES:
            binding[1]()
        elif key.name == PASTE:
            self._paste(key.pasted)
        elif len(key.name) == 1:
            self._type(key.name)
        else:
            self._line.edit(key.name)
            self._show()
        if not key.name.isalpha() or len(key.name) > 1 or (jumped and self._line.text):
            self._jumped = ""

    def _binding(self, name: str) -> Binding | None:
        """What a key does just now, unless it only edits the line."""
        acts: dict[str, Callable[[], object]] = {
            ENTER: self._enter,
            "c-j": self._enter,
            "f1": partial(self._submit, "help"),
            "f2": self._switch_speech,
            "c-t": self._switch_speech,
            "c-z": self._suspend,
        }
        steps: dict[str, Callable[[], object]] = {
            CONTROL_C: partial(self._submit, "quit"),
            "escape": self._escape,
            "pageup": partial(self._page, 1),
            "pagedown": partial(self._page, -1),
            "up": partial(self._recall, 1),
            "down": partial(self._recall, -1),
            _TAB: self._complete,
        }
        if not self._line.text:
            acts |= self._acts_on_an_empty_line(name)
            steps |= self._steps_on_an_empty_line(name)
        if name in acts:
            # The Enter that ends a typed line is always meant.
            return Role.STEPS if self._line.text else Role.ACTS, acts[name]
        return (Role.STEPS, steps[name]) if name in steps else None

    def _acts_on_an_empty_line(self, name: str) -> dict[str, Callable[[], object]]:
        session, menu = self._session, self._session.menu
        if name in ("?", "？"):
            return {name: partial(self._at_once, name)}
        if name in _SPACES and (menu or not session.question):
            return {name: self._enter if menu else partial(self._submit, "roll")}
        digit = _AZERTY_DIGITS.get(name, name) if session.game.pending_roll else name
        if digit.isdecimal() and not session.question and not (menu and menu.depth > 1):
            return {name: partial(self._at_once, str(int(digit)) if digit != name else name)}
        return {"c-d": partial(self._submit, "quit")}

    def _steps_on_an_empty_line(self, name: str) -> dict[str, Callable[[], object]]:
        steps: dict[str, Callable[[], object]] = {
            "down": partial(self._step, 1, by_tab=False),
            _TAB: partial(self._step, 1, by_tab=True),
            "s-tab": partial(self._step, -1, by_tab=True),
        }
        if self._session.menu:
            steps |= {"up": partial(self._step, -1, by_tab=False), "left": self._escape}
            if len(name) == 1 and name.isalnum():
                steps[name] = partial(self._jump, name)
        return steps

    def _type(self, text: str) -> None:
        if self._session.menu:
            self._session.menu = None
            self._tell([])
        self._line.type(text)
        self._show()

    def _paste(self, text: str) -> None:
        pasted = [each for each in text.splitlines() if each.strip()]
        if len(pasted) > 1:
            self._tell(lines(tr("That is several lines. Paste one command at a time.")))
            return
        self._type("".join(pasted).replace("\t", " "))
        # On Windows, a dictated or fast-typed line and its Enter arrive as a paste.
        if text.endswith(("\r", "\n")):
            self._enter()

    def _show(self) -> None:
        self._screen.show(self._line.text, self._line.buffer.cursor_position)

    def _tell(self, told: Announcement) -> None:
        self._screen.tell(told, (self._line.text, self._line.buffer.cursor_position))

    def _recall(self, steps: int) -> None:
        self._line.recall(steps)
        self._show()

    def _at_once(self, character: str) -> None:
        self._screen.show(character, 1, aloud=False)
        self._submit(character)

    def _enter(self) -> None:
        if self._session.menu:
            self._answer(partial(choose_selected, self._session))
        else:
            self._submit(self._line.take())

    def _switch_speech(self) -> None:
        self._submit("set speech off" if self._session.settings.speech else "set speech on")

    def _submit(self, text: str) -> None:
        self._session.menu = None
        self._answer(partial(respond, self._session, text))

    def _answer(self, work: Callable[[], Announcement]) -> None:
        self._pages_back = 0
        try:
            with self._keyboard.thinking():
                told = work()
        except KeyboardInterrupt:
            told = respond(self._session, "quit")
        self._tell(told)

    def _step(self, steps: int, by_tab: bool) -> None:
        """At a choice, Tab keeps to the moves."""
        session = self._session
        if menu := session.menu:
            menu.moves_only &= by_tab
            menu.step(steps)
        else:
            is_choice = bool(session.game.pending_roll) and not session.question
            open_menu(session, moves_only=by_tab and is_choice).step(min(steps, 0))
        self._tell([])

    def _jump(self, letter: str) -> None:
        menu, word, self._jumped = self._session.menu, self._jumped + letter, letter
        assert menu
        if word not in (letter, 2 * letter) and completions(word)[1]:
            self._type(word)  # The player is typing a command after all.
            return

        def begins(label: str) -> bool:
            return as_heard(label).startswith(as_heard(letter))

        menu.moves_only = False
        if not (has_jumped := menu.jump(begins)):
            with speaking(SOURCE):  # For scripts in which a first letter needs an input method.
                has_jumped = menu.jump(begins)
        missing = tr("No item begins with {letter}.", letter=harmless(letter))
        self._tell([] if has_jumped else lines(missing))

    def _escape(self) -> None:
        if self._session.menu:
            self._session.go_back()
            self._tell([])
        else:
            self._line.clear()
            self._screen.show("", 0, aloud=False)
            self._session.sound.hush()

    def _suspend(self) -> None:
        self._session.sound.hush()
        if sys.platform != "win32":
            self._screen.leave_line()
            with self._keyboard.source.cooked_mode():
                os.kill(0, signal.SIGTSTP)
            self._tell([])

    def _complete(self) -> None:
        addition, matches = completions(self._line.buffer.document.text_before_cursor)
        if addition or len(matches) == 1:
            self._type(addition or " ")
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
