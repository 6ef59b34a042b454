"""The key bindings: what a key does, given the last reply and the line being typed."""

from enum import Enum, auto
from typing import NamedTuple

from ludo_access.console.key_filter import KeyEffect
from ludo_access.console.keyboard import CONTROL_C, ENTER
from ludo_access.console.line_editor import LineEditor
from ludo_access.dialog.inputs import Input, MovePiece, Press
from ludo_access.dialog.reply import Awaits, Reply


class Action(Enum):
    """What the terminal itself does for a key, where that is more than sending one input."""

    ENTER = auto()
    HUSH = auto()
    COMPLETE = auto()
    JUMP = auto()
    RECALL_EARLIER = auto()
    RECALL_LATER = auto()
    SUSPEND = auto()


class Binding(NamedTuple):
    effect: KeyEffect
    action: Input | Action
    clears_line: bool = False  # Even of words. Any binding clears it of mere punctuation.
    echo: str = ""  # Left on the line of a key that needs no Enter, for whoever reads back.


_TAB = "c-i"
_SPACES = (" ", "\u3000")
_AZERTY_DIGITS = {"&": "1", "é": "2", '"': "3", "'": "4"}
_ACTS: dict[str, Input | Action] = {
    ENTER: Action.ENTER,
    "c-j": Action.ENTER,
    "f1": Press.HELP,
    "f2": Press.SWITCH_SPEECH,
    "f3": Press.SWITCH_VIEW,
    "c-t": Press.SWITCH_SPEECH,
    "c-z": Action.SUSPEND,
}
_STEPS: dict[str, Input | Action] = {
    CONTROL_C: Press.QUIT,
    "pageup": Press.EARLIER,
    "pagedown": Press.LATER,
    "up": Action.RECALL_EARLIER,
    _TAB: Action.COMPLETE,
}
_STEPS_ON_AN_EMPTY_LINE = _STEPS | {
    "down": Press.NEXT_ITEM,
    _TAB: Press.NEXT_MOVE,
    "s-tab": Press.PREVIOUS_MOVE,
    "right": Press.ALONG_THE_TRACK,
    "left": Press.BACK_ALONG_THE_TRACK,
}
_STEPS_IN_THE_MENU = _STEPS_ON_AN_EMPTY_LINE | {
    "up": Press.PREVIOUS_ITEM,
    "left": Press.DISMISS,
    "right": Press.NEXT_ITEM,
    "home": Press.FIRST_ITEM,
    "end": Press.LAST_ITEM,
}


def binding_for(name: str, reply: Reply, line: LineEditor) -> Binding | None:
    """Return what a key does just now, or None if it only edits the line."""
    if name == "escape":
        is_answering = line.has_words and reply.awaits == Awaits.ANSWER  # Only the line is cleared.
        action = Press.DISMISS if reply.can_dismiss and not is_answering else Action.HUSH
        return Binding(KeyEffect.STEPS, action, clears_line=True)
    if line.has_words:
        return _while_typing(name, reply, line)
    return _on_an_empty_line(name, reply)


def _while_typing(name: str, reply: Reply, line: LineEditor) -> Binding | None:
    if name in _SPACES and line.is_a_stray_letter:
        return Binding(KeyEffect.ACTS, _input_for_space(reply), clears_line=True)
    if name == "down" and line.is_recalled_from_afar:
        return Binding(KeyEffect.STEPS, Action.RECALL_LATER)
    if name == "down":  # A stray letter must not block the menu.
        return Binding(KeyEffect.STEPS, Press.NEXT_ITEM, clears_line=True)
    # These are filtered only as steps, since the Enter that ends a typed line is always meant.
    action = _ACTS.get(name) or _STEPS.get(name)
    return Binding(KeyEffect.STEPS, action) if action else None


def _on_an_empty_line(name: str, reply: Reply) -> Binding | None:
    menu, awaits = reply.menu, reply.awaits
    digit = _AZERTY_DIGITS.get(name, name) if awaits == Awaits.CHOICE else name
    if name in _ACTS:
        return Binding(KeyEffect.ACTS, _ACTS[name])
    if name == "c-d":
        return Binding(KeyEffect.ACTS, Press.QUIT)
    if name in ("?", "？"):
        return Binding(KeyEffect.ACTS, Press.HELP, echo=name)
    if name in _SPACES:
        return Binding(KeyEffect.ACTS, _input_for_space(reply))
    if digit.isdecimal() and awaits != Awaits.ANSWER and (not menu or menu.is_top):
        return Binding(KeyEffect.ACTS, MovePiece(int(digit)), echo=digit)
    if menu and len(name) == 1 and name.isalnum():
        return Binding(KeyEffect.STEPS, Action.JUMP)
    steps = _STEPS_IN_THE_MENU if menu else _STEPS_ON_AN_EMPTY_LINE
    return Binding(KeyEffect.STEPS, steps[name]) if name in steps else None


def _input_for_space(reply: Reply) -> Press:
    """Space rolls. As the single switch of a scanning player, it also opens the menu."""
    if reply.menu:
        return Press.CHOOSE
    only_rolls = reply.pause is not None and reply.awaits == Awaits.ROLL
    if reply.awaits == Awaits.ANSWER or (reply.scans and not only_rolls):
        return Press.NEXT_ITEM
    return Press.ROLL
