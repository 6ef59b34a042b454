"""Builds the menu's lists from what the commands declare."""

from functools import partial

from ludo_access.dialog.answers import Item
from ludo_access.dialog.commands import COMMANDS
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import AGAIN, LANGUAGE, MORE, PLACES, TOP, Place
from ludo_access.language import tr

_Offers = list[tuple[Place, Item]]
_LONGEST_TOP = 9


def top_list(context: Context, asked_before: Item | None) -> list[Item]:
    offers = _offers(context)
    if asked_before:
        label = tr("{question}, ask again", question=asked_before.label)
        offers.append((AGAIN, Item(label, asked_before.deed)))
    items, language = _items_in(TOP, offers), _items_in(LANGUAGE, offers)
    shown = _LONGEST_TOP - len(language) - 1
    return [*items[:shown], Item(tr("More"), opens=partial(_more, items[shown:])), *language]


def _more(left_over: list[Item], context: Context) -> list[Item]:
    """What was left over could be anything, so the lists come first: they are harmless."""
    return sorted([*left_over, *_list_of(MORE, context)], key=lambda item: item.opens is None)


def items_by_name(context: Context) -> list[Item]:
    """Every item that a command offers, and the lists that hold them."""
    lists = [Item(tr(each.label), opens=partial(_list_of, each)) for each in PLACES if each.label]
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
            items.append(Item(tr(inner.label), opens=partial(_list_of, inner)))
    return items
