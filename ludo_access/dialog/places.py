"""The places in the menu, and the ways in which a command offers an item in one."""

from collections.abc import Callable, Iterable

from ludo_access.dialog.answers import Deed, Item, ListMaker, Then
from ludo_access.dialog.context import Context
from ludo_access.language import mark, tr


class Place:
    """A list in the menu. One without a label is a run of items in its parent's list."""

    def __init__(self, label: str = "", parent: "Place | None" = None) -> None:
        self.label = label
        self.parent = parent
        PLACES.append(self)


PLACES: list[Place] = []  # A list has its own items first, then its places in this order.
TOP = Place()
LESSON = Place(parent=TOP)
NOW = Place(parent=TOP)
WAY_OUT = Place(parent=TOP)
LIKELY = Place(parent=TOP)
AGAIN = Place(parent=TOP)
QUESTIONS = Place(mark("Questions"), TOP)
BOARD = Place(parent=QUESTIONS)
STANDING = Place(parent=QUESTIONS)
PAST = Place(mark("Past play and rules"), QUESTIONS)
VOICE = Place(mark("Voice and sounds"), TOP)
PACE = Place(parent=VOICE)
AUDIO_SETTINGS = Place(parent=VOICE)
AUDIO_CHECKS = Place(mark("Try out and check"), VOICE)
FIRST_RUN = Place(parent=TOP)
SHORT_FIRST = Place(parent=TOP)
NEW = Place(mark("New game"), TOP)
SHORT = Place(parent=NEW)
OTHER_GAMES = Place(parent=NEW)
WAY_BACK = Place(parent=TOP)
LADDER = Place(parent=TOP)
HELP = Place(mark("Help"), TOP)
LESSONS = Place(parent=HELP)
MORE = Place()  # Its own lists keep their order. What the top has no room for comes after them.
COACH = Place(mark("Coach"), MORE)
GAMES = Place(mark("Games and stats"), MORE)
PEOPLE = Place(mark("People"), GAMES)
ERASING = Place(parent=GAMES)
SETTINGS = Place(mark("Settings"), MORE)
SCREEN = Place(mark("Screen"), SETTINGS)
KEYS = Place(mark("Keys"), SETTINGS)
TABLE = Place(parent=MORE)
LEAVING = Place(parent=MORE)
LANGUAGE = Place()  # Always the last of the top list, to be found without understanding the rest.

Offered = Iterable[tuple[Place, Item]]
Offer = Callable[[Context, Deed], Offered]  # Given what the command does with no arguments.
Condition = Callable[[Context], bool]


def _always(_context: Context) -> bool:
    return True


def offer(
    place: Place,
    label: str,
    *,
    deed: Deed | None = None,
    when: Condition = _always,
    then: Then = Then.CLOSE,
    guard: Callable[[Deed], Deed] | None = None,
) -> Offer:
    """An item that does the plain command, or else this deed. A guard may ask first."""

    def items(context: Context, plain: Deed) -> Offered:
        if when(context):
            chosen = deed or plain
            yield place, Item(tr(label), guard(chosen) if guard else chosen, then)

    return items


def question(
    place: Place, label: str, *, deed: Deed | None = None, when: Condition = _always
) -> Offer:
    """An item that is likely to be wanted again."""
    return offer(place, label, deed=deed, when=when, then=Then.ASK_AGAIN)


def sublist(place: Place, label: str, opens: ListMaker, *, when: Condition = _always) -> Offer:
    """An item that opens a list of the ways to go on."""

    def items(context: Context, _plain: Deed) -> Offered:
        if when(context):
            yield place, Item(tr(label), opens=opens)

    return items


def switch_label(name: str, is_on: bool) -> str:
    return tr("{name}, on", name=name) if is_on else tr("{name}, off", name=name)
