"""The menu: its lists, made from what the commands declare, and where in them the player is.

A list that is entered says its title, and waits. So Down and then Enter takes the first item of
every list, just as it does from the game's own prompt. Once something is done in a list, or the
player seems lost, the same two keys return to the game.
"""

from collections.abc import Callable
from functools import partial

from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.context import Context
from ludo_access.dialog.menu_sections import (
    AGAIN,
    HELP,
    LANGUAGE,
    MORE,
    NEWCOMER,
    SECTIONS,
    TOP,
    Section,
)
from ludo_access.dialog.responses import ListMaker, MenuItem, Then
from ludo_access.language import SOURCE, tr, using_language
from ludo_access.reading.vocabulary import as_heard

LONGEST_LIST = 9  # Before "More" and the ways out.


def paged(items: list[MenuItem]) -> list[MenuItem]:
    if len(items) <= LONGEST_LIST + 1:
        return items
    more = MenuItem(tr("More"), opens=lambda _context: items[LONGEST_LIST:])
    return [*items[:LONGEST_LIST], more]


def _way_out() -> MenuItem:
    return MenuItem(tr("Return to the game"))


class _OpenList:
    def __init__(self, make: ListMaker, title: str) -> None:
        self.make = make
        self.title = title
        self.items: list[MenuItem] | None = None  # Kept while the player only steps.
        self.index: int | None = None  # None while it waits at its title.
        self.is_way_out_next = False
        self.is_at_way_out = False  # It stands after the index, for one step.


class Menu:
    def __init__(self, top: ListMaker, context: Callable[[], Context]) -> None:
        self._lists = [_OpenList(top, title="")]
        self._context = context

    @property
    def is_open(self) -> bool:
        return bool(self._lists)

    @property
    def is_at_top(self) -> bool:
        return len(self._lists) == 1

    @property
    def title(self) -> str:
        return self._lists[-1].title

    @property
    def items(self) -> list[MenuItem]:
        current = self._lists[-1]
        if current.items is None:
            current.items = self._made_afresh()
        return current.items

    @property
    def index(self) -> int | None:
        current = self._lists[-1]
        if current.index is None or current.is_at_way_out:
            return None
        return current.index % len(self.items)

    @property
    def selected(self) -> MenuItem | None:
        if self._lists[-1].is_at_way_out:
            return _way_out()
        return None if self.index is None else self.items[self.index]

    def select(self, index: int) -> None:
        current = self._lists[-1]
        current.index = index
        current.is_way_out_next = current.is_at_way_out = False

    def offer_way_out(self) -> None:
        """Have the next step offer the game, and the one after it go on through the list."""
        self._lists[-1].is_way_out_next = True

    def step(self, steps: int, moves_only: bool = False) -> None:
        """The moves, where there are any, are the first items of the top list."""
        current = self._lists[-1]
        was_at_way_out, current.is_at_way_out = current.is_at_way_out, False
        if current.is_way_out_next and steps > 0:
            current.is_way_out_next, current.is_at_way_out = False, True
            return
        moves = sum(item.piece is not None for item in self.items)
        count = moves if moves_only and (self.index or 0) < moves else len(self.items)
        if self.index is not None:
            self.select((self.index + (max(steps, 0) if was_at_way_out else steps)) % count)
        elif steps < 0:
            self.select(count - 1)
        else:
            self.select(next((i for i, item in enumerate(self.items) if item.is_present), 0))

    def jump(self, letter: str) -> bool:
        """Go to the next item that begins with this letter, if there is one."""
        if self._jump_among(self.items, letter):
            return True
        with using_language(SOURCE):  # For scripts in which a first letter needs an input method.
            in_english = self._made_afresh()
        return self._jump_among(in_english, letter)

    def enter(self, item: MenuItem) -> None:
        assert item.opens
        self.select(self._lists[-1].index or 0)  # To have somewhere to come back to.
        self._lists.append(_OpenList(item.opens, item.title or tr("{name}, list", name=item.label)))

    def back(self) -> None:
        self._lists.pop()

    def refresh(self) -> None:
        """Make the lists again, since what was just done may have changed any label."""
        for each in self._lists:
            each.items = None

    def refresh_around_selection(self) -> None:
        """Bring the top list up to date after news. What is selected stays, even if outdated."""
        top = self._lists[0]
        selected = self.selected if self.is_at_top and not top.is_at_way_out else None
        top.items = None
        if selected:
            labels = [item.label for item in self.items]
            if selected.label not in labels:
                self.items.append(selected)
            self.select([*labels, selected.label].index(selected.label))

    def _made_afresh(self) -> list[MenuItem]:
        items = self._lists[-1].make(self._context())
        if self.is_at_top:
            return items
        return [*paged(items), _way_out(), MenuItem(tr("Back"), then=Then.BACK)]

    def _jump_among(self, items: list[MenuItem], letter: str) -> bool:
        first = 0 if self.index is None else self.index + 1
        for steps in range(len(items)):
            index = (first + steps) % len(items)
            if as_heard(items[index].label).startswith(as_heard(letter)):
                self.select(index)
                return True
        return False


_Offers = list[tuple[Section, MenuItem]]
_LONGEST_TOP = 9


def top_list(context: Context, asked_before: MenuItem | None) -> list[MenuItem]:
    offers = _offers(context)
    if asked_before:
        offers.append((AGAIN, asked_before))
    items, language = _items_in(TOP, offers), _items_in(LANGUAGE, offers)
    kept = _items_in(NEWCOMER, offers)  # However many moves there are.
    room = _LONGEST_TOP - len(language) - len(kept) - 1
    left_over = [item for item in items if item not in kept][room:]
    shown = [item for item in items if item not in left_over]
    return [*shown, MenuItem(tr("More"), opens=partial(_more, left_over)), *language]


def _more(left_over: list[MenuItem], context: Context) -> list[MenuItem]:
    """The More list. Help is always here, and lists come first, as they are harmless."""
    help_list = _opening(HELP)
    others = [item for item in left_over if item.label != help_list.label]
    items = [help_list, *_list_of(MORE, context), *others]
    return sorted(items, key=lambda item: item.opens is None)


def _opening(section: Section) -> MenuItem:
    return MenuItem(tr(section.label), opens=partial(_list_of, section))


def items_by_name(context: Context) -> list[MenuItem]:
    """Every item that a command offers, and the lists that hold them."""
    lists = [_opening(each) for each in SECTIONS if each.label]
    return [*lists, *(item for _, item in _offers(context))]


def _list_of(section: Section, context: Context) -> list[MenuItem]:
    return _items_in(section, _offers(context))


def _offers(context: Context) -> _Offers:
    return [offer for command in COMMANDS.values() for offer in command.offered(context)]


def _items_in(section: Section, offers: _Offers) -> list[MenuItem]:
    items = [item for where, item in offers if where is section]
    for inner in SECTIONS:
        if inner.parent is not section:
            continue
        inner_items = _items_in(inner, offers)
        if not inner.label:
            items += inner_items
        elif inner_items:
            items.append(_opening(inner))
    return items
