"""A list of the menu, as a prompt. `menu_tree` has the items.

A list that is entered says its title, and waits. So Down and then Enter takes the first item of
every list, just as it does from the game's own prompt. Once something is done in a list, or the
player seems lost, the same two keys return to the game.
"""

from collections.abc import Callable

from ludo_access.dialog.inputs import Input, PickItem, Press, Typed
from ludo_access.dialog.prompts import Prompt, PromptStack
from ludo_access.dialog.requests import Decision
from ludo_access.dialog.responses import MenuItem, PromptEffect, Request, Then
from ludo_access.language import SOURCE, tr, using_language
from ludo_access.narration.announcement import Sentence
from ludo_access.narration.play.choices import item_prompt
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import as_heard, number_in

LONGEST_LIST = 9  # Before "More" and the ways out.


def paged(items: list[MenuItem]) -> list[MenuItem]:
    if len(items) <= LONGEST_LIST + 1:
        return items
    more = MenuItem(tr("More"), opens=lambda _context: items[LONGEST_LIST:])
    return [*items[:LONGEST_LIST], more]


def _way_out() -> MenuItem:
    return MenuItem(tr("Return to the game"))


class MenuList(Prompt):
    """One open list, and the player's place in it. An inner list is pushed over its parent."""

    def __init__(
        self, stack: PromptStack, make: Callable[[], list[MenuItem]], title: str = ""
    ) -> None:
        super().__init__(stack)
        self._make, self.title = make, title
        self._items: list[MenuItem] | None = None  # Kept while the player only steps.
        self._index: int | None = None  # None while it waits at its title.
        self._is_way_out_next = False
        self._is_at_way_out = False  # It stands after the index, for one step.

    @property
    def outermost(self) -> "MenuList":
        return self.below.outermost if isinstance(self.below, MenuList) else self

    @property
    def index(self) -> int | None:
        if self._index is None or self._is_at_way_out:
            return None
        return self._index % len(self.items())

    @property
    def selected(self) -> MenuItem | None:
        if self._is_at_way_out:
            return _way_out()
        return None if self.index is None else self.items()[self.index]

    def asks(self) -> Sentence:
        item = self.selected or MenuItem(self.title)
        return item_prompt(item.label, item.spoken)

    def items(self) -> list[MenuItem]:
        if self._items is None:
            self._items = self._made_afresh()
        return self._items

    def handle(self, given: Input) -> Decision | None:
        match given:
            case Press.NEXT_ITEM | Press.NEXT_MOVE:
                self.step(1, moves_only=given == Press.NEXT_MOVE)
            case Press.PREVIOUS_ITEM | Press.PREVIOUS_MOVE:
                self.step(-1, moves_only=given == Press.PREVIOUS_MOVE)
            case Press.FIRST_ITEM | Press.LAST_ITEM:
                self._select(0 if given == Press.FIRST_ITEM else -1)
            case PickItem(number):
                try:
                    self._select(number_in(str(number), range(1, len(self.items()) + 1)) - 1)
                except Refusal as refusal:
                    return refusal
                return self._choose()
            case Press.CHOOSE:
                return self._choose()
            case _:  # Anything else closes the menu, and goes to the prompt under it.
                self.stack.close(self.outermost)
                if isinstance(given, Typed) or given == Press.CLOSE_MENU:
                    self.stack.top.closed_list = self.items()
                return self.stack.top.handle(given)
        return None

    def step(self, steps: int, moves_only: bool = False) -> None:
        """Select another item. The moves, where there are any, are the first of the top list."""
        was_at_way_out, self._is_at_way_out = self._is_at_way_out, False
        if self._is_way_out_next and steps > 0:
            self._is_way_out_next, self._is_at_way_out = False, True
            return
        items = self.items()
        moves = sum(item.piece is not None for item in items)
        count = moves if moves_only and (self.index or 0) < moves else len(items)
        if self.index is not None:
            self._select((self.index + (max(steps, 0) if was_at_way_out else steps)) % count)
        elif steps < 0:
            self._select(count - 1)
        else:
            self._select(next((i for i, item in enumerate(items) if item.is_present), 0))

    def jump(self, letter: str) -> bool:
        """Go to the next item that begins with this letter, if there is one."""
        if self._jump_among(self.items(), letter):
            return True
        with using_language(SOURCE):  # For scripts in which a first letter needs an input method.
            in_english = self._made_afresh()
        return self._jump_among(in_english, letter)

    def enter(self, item: MenuItem) -> None:
        """Open an item's list over this one."""
        opens, stack = item.opens, self.stack
        assert opens
        self._select(self._index or 0)  # To have somewhere to come back to.
        title = item.title or tr("{name}, list", name=item.label)
        stack.push(MenuList(stack, lambda: opens(stack.context()), title))

    def offer_way_out(self) -> None:
        """Have the next step offer the game, and the one after it go on through the list."""
        self._is_way_out_next = True

    def refresh(self) -> None:
        """Make the items again, since what was just done may have changed any label."""
        self._items = None

    def refresh_around_selection(self) -> None:
        """Bring the items up to date after news. What is selected stays, even if outdated."""
        is_kept = self is self.stack.top and not self._is_at_way_out
        selected, self._items = self.selected if is_kept else None, None
        if selected:
            labels = [item.label for item in self.items()]
            if selected.label not in labels:
                self.items().append(selected)
            self._select([*labels, selected.label].index(selected.label))

    def _select(self, index: int) -> None:
        self._index = index
        self._is_way_out_next = self._is_at_way_out = False

    def _choose(self) -> Request | None:
        item, stack = self.selected, self.stack
        if item is None:
            self.step(1)
        elif item.opens:
            self.enter(item)
        elif item.then != Then.STAY:
            stack.close(self if item.then == Then.BACK else self.outermost)
        if not item or not item.action:
            return None
        if item.then == Then.ASK_AGAIN:
            again = MenuItem(tr("{question}, ask again", question=item.label), item.action)
            stack.bottom.offer_again(again, stack.context().game)
        return Request(item.action, PromptEffect.ANSWERS)

    def _made_afresh(self) -> list[MenuItem]:
        if self is self.outermost:
            return self._make()
        return [*paged(self._make()), _way_out(), MenuItem(tr("Back"), then=Then.BACK)]

    def _jump_among(self, items: list[MenuItem], letter: str) -> bool:
        first = 0 if self.index is None else self.index + 1
        for steps in range(len(items)):
            index = (first + steps) % len(items)
            if as_heard(items[index].label).startswith(as_heard(letter)):
                self._select(index)
                return True
        return False
