"""Where in the menu the player is."""

from collections.abc import Callable
from dataclasses import dataclass

from ludo_access.dialog.answers import Item, ListMaker, Then
from ludo_access.dialog.context import Context
from ludo_access.language import SOURCE, speaking, tr
from ludo_access.reading.vocabulary import as_heard

LONGEST_LIST = 9  # Before "More" and "Back".


def paged(items: list[Item]) -> list[Item]:
    if len(items) <= LONGEST_LIST + 1:
        return items
    more = Item(tr("More"), opens=lambda _context: items[LONGEST_LIST:])
    return [*items[:LONGEST_LIST], more]


@dataclass
class _OpenList:
    make: ListMaker
    items: list[Item] | None = None  # Kept while the player only steps.
    index: int = 0


class Menu:
    def __init__(self, top: ListMaker, context: Callable[[], Context]) -> None:
        self._lists = [_OpenList(top)]
        self._context = context

    @property
    def is_open(self) -> bool:
        return bool(self._lists)

    @property
    def is_at_top(self) -> bool:
        return len(self._lists) == 1

    @property
    def items(self) -> list[Item]:
        current = self._lists[-1]
        if current.items is None:
            current.items = self._made_afresh()
        return current.items

    @property
    def index(self) -> int:
        return self._lists[-1].index % len(self.items)

    @property
    def selected(self) -> Item:
        return self.items[self.index]

    def select(self, index: int) -> None:
        self._lists[-1].index = index

    def step(self, steps: int, moves_only: bool = False) -> None:
        """The moves, where there are any, are the first items of the top list."""
        moves = sum(item.piece is not None for item in self.items)
        count = moves if moves_only and self.index < moves else len(self.items)
        self.select((self.index + steps) % count)

    def jump(self, letter: str) -> bool:
        """Go to the next item that begins with this letter, if there is one."""
        if self._jump_among(self.items, letter):
            return True
        with speaking(SOURCE):  # For scripts in which a first letter needs an input method.
            in_english = self._made_afresh()
        return self._jump_among(in_english, letter)

    def enter(self, make: ListMaker) -> None:
        self._lists.append(_OpenList(make))

    def back(self) -> None:
        self._lists.pop()

    def refresh(self) -> None:
        """Something was done, so any label may have changed."""
        for each in self._lists:
            each.items = None

    def _made_afresh(self) -> list[Item]:
        items = self._lists[-1].make(self._context())
        if self.is_at_top:
            return [*items, Item(tr("Close menu"), then=Then.BACK)]
        return [*paged(items), Item(tr("Back"), then=Then.BACK)]

    def _jump_among(self, items: list[Item], letter: str) -> bool:
        for steps in range(1, len(items) + 1):
            index = (self.index + steps) % len(items)
            if as_heard(items[index].label).startswith(as_heard(letter)):
                self.select(index)
                return True
        return False
