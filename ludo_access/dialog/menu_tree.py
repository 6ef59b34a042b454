"""Builds the menu's lists from what the commands declare."""

from functools import partial

from ludo_access.dialog.answers import MenuItem
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import AGAIN, HELP, LANGUAGE, MORE, SECTIONS, TOP, Section
from ludo_access.language import tr

_Offers = list[tuple[Section, MenuItem]]
_LONGEST_TOP = 9


def top_list(context: Context, asked_before: MenuItem | None) -> list[MenuItem]:
    offers = _offers(context)
    if asked_before:
        offers.append((AGAIN, asked_before))
    items, language = _items_in(TOP, offers), _items_in(LANGUAGE, offers)
    shown = _LONGEST_TOP - len(language) - 1
    return [*items[:shown], MenuItem(tr("More"), opens=partial(_more, items[shown:])), *language]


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
