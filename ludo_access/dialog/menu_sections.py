"""The sections of the menu, and the ways in which a command offers an item in one."""

from collections.abc import Callable, Iterable

from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import Action, ListMaker, MenuItem, Then
from ludo_access.language import mark, tr


class Section:
    """A list in the menu. One without a label is a run of items in its parent's list."""

    def __init__(self, label: str = "", parent: "Section | None" = None) -> None:
        self.label = label
        self.parent = parent
        SECTIONS.append(self)


SECTIONS: list[Section] = []  # A list has its own items first, then its sections in this order.
TOP = Section()
LESSON = Section(parent=TOP)
NOW = Section(parent=TOP)
WAY_OUT = Section(parent=TOP)
LIKELY = Section(parent=TOP)
TALK = Section(mark("Say something"), TOP)
AGAIN = Section(parent=TOP)
QUESTIONS = Section(mark("Questions"), TOP)
BOARD = Section(parent=QUESTIONS)
STANDING = Section(parent=QUESTIONS)
PAST = Section(mark("Past play and rules"), QUESTIONS)
VOICE = Section(mark("Voice and sounds"), TOP)
PACE = Section(parent=VOICE)
AUDIO_SETTINGS = Section(parent=VOICE)
AUDIO_CHECKS = Section(mark("Try out and check"), VOICE)
NEWCOMER = Section(parent=TOP)  # Never left over for More.
FIRST_RUN = Section(parent=TOP)
FIRST_GAME = Section(parent=TOP)
NEW = Section(mark("New game"), TOP)
SHORT = Section(parent=NEW)
OTHER_GAMES = Section(parent=NEW)
FRIENDS = Section(parent=NEW)
WAY_BACK = Section(parent=TOP)
LADDER = Section(parent=TOP)
HELP = Section(mark("Help"), TOP)
LESSONS = Section(parent=HELP)
MORE = Section()  # Its own lists keep their order. What the top has no room for comes after them.
COACH = Section(mark("Coach"), MORE)
GAMES = Section(mark("Games and stats"), MORE)
PEOPLE = Section(mark("People"), GAMES)
ERASING = Section(parent=GAMES)
SETTINGS = Section(mark("Settings"), MORE)
SCREEN = Section(mark("Screen"), SETTINGS)
KEYS = Section(mark("Keys"), SETTINGS)
TABLE = Section(parent=MORE)
LEAVING = Section(parent=MORE)
LANGUAGE = Section()  # Always the last of the top list, to be found without understanding the rest.

Offered = Iterable[tuple[Section, MenuItem]]
Offer = Callable[[Context, Action], Offered]  # Given what the command does with no arguments.
Condition = Callable[[Context], bool]


def _always(_context: Context) -> bool:
    return True


def offer(
    section: Section,
    label: str,
    *,
    action: Action | None = None,
    when: Condition = _always,
    then: Then = Then.CLOSE,
    guard: Callable[[Action], Action] | None = None,
) -> Offer:
    """An item that does the bare command, or else this action. A guard may ask first."""

    def items(context: Context, bare: Action) -> Offered:
        if when(context):
            chosen = action or bare
            yield section, MenuItem(tr(label), guard(chosen) if guard else chosen, then)

    return items


def question(
    section: Section, label: str, *, action: Action | None = None, when: Condition = _always
) -> Offer:
    """An item that is likely to be wanted again."""
    return offer(section, label, action=action, when=when, then=Then.ASK_AGAIN)


def sublist(section: Section, label: str, opens: ListMaker, *, when: Condition = _always) -> Offer:
    """An item that opens a list of the ways to go on."""

    def items(context: Context, _bare: Action) -> Offered:
        if when(context):
            yield section, MenuItem(tr(label), opens=opens)

    return items


def switch_label(name: str, is_on: bool) -> str:
    return tr("{name}, on", name=name) if is_on else tr("{name}, off", name=name)
