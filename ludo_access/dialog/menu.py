"""The spoken menu: its places, its items, and where in it the player is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement

if TYPE_CHECKING:
    from ludo_access.dialog.session import Session

LONGEST_LIST = 9  # Before "More" and "Back".


@dataclass(frozen=True, eq=False)
class Place:
    """A list in the menu. One without a label is a run of items in its parent's list."""

    label: str = ""
    parent: "Place | None" = None

    def __post_init__(self) -> None:
        PLACES.append(self)


PLACES: list[Place] = []  # A list has its own items first, then its places in this order.
TOP = Place()
NOW = Place("", TOP)
AGAIN = Place("", TOP)
LIKELY = Place("", TOP)
QUESTIONS = Place(mark("Questions"), TOP)
PAST = Place(mark("Past play and rules"), QUESTIONS)
COACH = Place(mark("Coach"), TOP)
NEW = Place("", TOP)
GAMES = Place(mark("Games and stats"), TOP)
PEOPLE = Place(mark("People"), GAMES)
SETTINGS = Place(mark("Settings"), TOP)
VOICE = Place(mark("Speech"), SETTINGS)
SOUND = Place(mark("Sound"), SETTINGS)
SCREEN = Place(mark("Screen"), SETTINGS)
HELP = Place(mark("Help"), TOP)
LANGUAGE = Place("", TOP)
LEAVING = Place("", TOP)


class Then(Enum):
    """Where the player is once an item is done."""

    CLOSE = auto()
    ASK_AGAIN = auto()  # The menu closes, and offers the item second when it next opens.
    STAY = auto()
    BACK = auto()


@dataclass(frozen=True)
class Item:
    """Types a command line, or does a deed of its own, or opens a list."""

    label: str
    typed: str = ""
    then: Then = Then.CLOSE
    opens: Callable[[], list["Item"]] | None = None
    deed: Callable[[], Announcement] | None = None
    spoken: str | None = None  # Where the label had to be shortened.
    is_move: bool = False


Offered = Iterable[tuple[Place, Item]]
Offer = Callable[["Session", str], Offered]  # Given the command's name.


def offer(
    place: Place,
    label: str,
    words: str = "",
    when: Callable[["Session"], object] = bool,
    then: Then = Then.CLOSE,
) -> Offer:
    """A command's plain item: its name, and these words after it."""
    return lambda session, name: (
        [(place, Item(tr(label), f"{name} {words}".strip(), then))] if when(session) else []
    )


def question(
    place: Place, label: str, words: str = "", when: Callable[["Session"], object] = bool
) -> Offer:
    return offer(place, label, words, when, Then.ASK_AGAIN)


def sublist(
    place: Place,
    label: str,
    items: Callable[["Session", str], list[Item]],
    when: Callable[["Session"], object] = bool,
) -> Offer:
    """A command's item that opens a list of the ways to go on."""
    return lambda session, name: (
        [(place, Item(tr(label), opens=partial(items, session, name)))] if when(session) else []
    )


def switch_label(name: str, is_on: bool) -> str:
    return tr("{name}, on", name=name) if is_on else tr("{name}, off", name=name)


def listed(
    place: Place, offered: list[tuple[Place, Item]], again: Callable[[Place], list[Item]]
) -> list[Item]:
    """A place's list. `again` makes a list afresh when it is opened."""
    items = [item for where, item in offered if where is place]
    for inner in (each for each in PLACES if each.parent is place):
        within = listed(inner, offered, again)
        if within and inner.label:
            within = [Item(tr(inner.label), opens=partial(again, inner))]
        items += within
    return items


def paged(items: list[Item]) -> list[Item]:
    if len(items) <= LONGEST_LIST + 1:
        return items
    return [*items[:LONGEST_LIST], Item(tr("More"), opens=lambda: paged(items[LONGEST_LIST:]))]


@dataclass
class _Opened:
    make: Callable[[], list[Item]]
    index: int = 0


class Menu:
    """The lists that are open. They are made afresh at each step, and so are never stale."""

    def __init__(self, top: Callable[[], list[Item]], moves_only: bool = False) -> None:
        self._opened, self.moves_only = [_Opened(top)], moves_only

    @property
    def depth(self) -> int:
        """0 once the menu is closed."""
        return len(self._opened)

    @property
    def items(self) -> list[Item]:
        items = self._opened[-1].make()
        if self.moves_only:
            return [item for item in items if item.is_move]
        if self.depth == 1:
            return [*items, Item(tr("Close menu"), then=Then.BACK)]
        return [*paged(items), Item(tr("Back"), then=Then.BACK)]

    @property
    def selected(self) -> Item:
        items = self.items
        return items[self._opened[-1].index % len(items)]

    def step(self, steps: int) -> None:
        self.select((self._opened[-1].index + steps) % len(self.items))

    def select(self, index: int) -> None:
        self._opened[-1].index = index

    def jump(self, begins: Callable[[str], bool]) -> bool:
        """To the next item whose label begins so, if there is one."""
        items, at = self.items, self._opened[-1].index
        for steps in range(1, len(items) + 1):
            if begins(items[(at + steps) % len(items)].label):
                self.step(steps)
                return True
        return False

    def enter(self, make: Callable[[], list[Item]]) -> None:
        self._opened.append(_Opened(make))

    def back(self) -> None:
        self._opened.pop()
