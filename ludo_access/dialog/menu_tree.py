"""Builds the menu's lists from what the commands declare."""

from functools import partial

from ludo_access.dialog.answers import Item
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import AGAIN, HELP, LANGUAGE, MORE, PLACES, TOP, Place
from ludo_access.language import tr

_Offers = list[tuple[Place, Item]]
_LONGEST_TOP = 9


def top_list(context: Context, asked_before: Item | None) -> list[Item]:
    offers = _offers(context)
    if asked_before:
        offers.append((AGAIN, asked_before))
    items, language = _items_in(TOP, offers), _items_in(LANGUAGE, offers)
    shown = _LONGEST_TOP - len(language) - 1
    return [*items[:shown], Item(tr("More"), opens=partial(_more, items[shown:])), *language]


def _more(left_over: list[Item], context: Context) -> list[Item]:
    """The More list. Help is always here, and lists come first, as they are harmless."""
    help_list = _opening(HELP)
    others = [item for item in left_over if item.label != help_list.label]
    items = [help_list, *_list_of(MORE, context), *others]
    return sorted(items, key=lambda item: item.opens is None)


def _opening(place: Place) -> Item:
    return Item(tr(place.label), opens=partial(_list_of, place))


def items_by_name(context: Context) -> list[Item]:
    """Every item that a command offers, and the lists that hold them."""
    lists = [_opening(each) for each in PLACES if each.label]
    return [*lists, *(item for _, item in _offers(context))]


def _list_of(place: Place, context: Context) -> list[Item]:
    return _items_in(place, _offers(context))


def _offers(context: Context) -> _Offers:
    return [offer for command in COMMANDS.values() for offer in command.offered(context)]


def _items_in(place: Place, offers: _Offers) -> list[Item]:
    items = [item for where, item in offers if where is place]
    for inner in PLACES:
        if inner.parent is not place:
            continue
        inner_items = _items_in(inner, offers)
        if not inner.label:
            items += inner_items
        elif inner_items:
            items.append(_opening(inner))
    return items
