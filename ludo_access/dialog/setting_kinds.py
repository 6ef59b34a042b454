"""The kinds of setting: how a value is checked, read, told and changed."""

from collections.abc import Container, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast, overload

from ludo_access.dialog.menu import Item, Place, Then, switch_label
from ludo_access.language import Noun, one_of, tr
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines
from ludo_access.reading.vocabulary import SWITCH, choose, find, meaning, number_in, shown

if TYPE_CHECKING:
    from ludo_access.dialog.session import Session
    from ludo_access.dialog.settings import Settings

_Value = TypeVar("_Value")


class Remembered(Generic[_Value]):
    """A stored value. One that this version does not understand reads as the default."""

    def __init__(self, default: _Value, allowed: Container[object] | None = None) -> None:
        self.default, self._allowed = default, allowed

    def __set_name__(self, _owner: type, key: str) -> None:
        self.key = key

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: "Settings", owner: type) -> _Value: ...
    def __get__(self, settings: "Settings | None", owner: type) -> Self | _Value:
        if settings is None:
            return self
        value = settings.values.get(self.key)
        return cast(_Value, value) if self.holds(value) else self.default

    def holds(self, value: object) -> bool:
        is_alike = type(value) is type(self.default)
        return is_alike and (self._allowed is None or value in self._allowed)


class Setting(Remembered[_Value]):
    """A remembered value that the player changes with `set`."""

    cue: Cue | None = None  # Played with the confirmation.

    def __init__(
        self,
        place: Place,
        words: str,
        about: str,
        default: _Value,
        allowed: Container[object] | None = None,
    ) -> None:
        super().__init__(default, allowed)
        self.place, self.words, self.about = place, words, about

    def value_words(self) -> Sequence[str]:
        return ()

    def parse(self, text: str) -> _Value:
        raise NotImplementedError

    def value(self, session: "Session") -> _Value:
        """The one that is in effect."""
        return self.__get__(session.settings, type(session.settings))

    def shown(self, session: "Session") -> str:
        return str(self.value(session))

    def choices(self) -> str:
        return one_of(map(shown, self.value_words()))

    def told(self, session: "Session") -> str:
        return tr("{setting}: {value}.", setting=Noun(shown(self.words)), value=self.shown(session))

    def items(self, session: "Session", command: str) -> list[Item]:
        """In the menu: its name and value, which open a list of its values."""
        label = tr("{items}, {next}", items=Noun(shown(self.words)), next=self.shown(session))
        typed = f"{command} {meaning(self.words)}"
        return [Item(label, opens=partial(self.value_items, session, typed))]

    def value_items(self, session: "Session", typed: str) -> list[Item]:
        return [
            Item(shown(each).capitalize(), f"{typed} {meaning(each)}", Then.BACK)
            for each in self.value_words()
        ]

    def explain(self, session: "Session") -> Announcement:
        choices = tr("It can be {choices}.", choices=self.choices())
        return lines(self.told(session), tr(self.about), choices)

    def change_by_words(self, session: "Session", words: list[str]) -> Announcement:
        return self.change(session, self.parse(" ".join(words)))

    def change(self, session: "Session", value: _Value) -> Announcement:
        session.settings.remember(**{self.key: value})
        self.take_effect(session)
        return [[Sentence(self.told(session), self.cue), *line(*self.remarks(session))]]

    def take_effect(self, session: "Session") -> None:
        """Most settings are simply read when they are needed."""

    def remarks(self, session: "Session") -> list[str]:
        return []


class Switch(Setting[bool]):
    def __init__(self, place: Place, words: str, about: str, default: bool = False) -> None:
        super().__init__(place, words, about, default)

    def value_words(self) -> Sequence[str]:
        return SWITCH

    def items(self, session: "Session", command: str) -> list[Item]:
        def flip() -> Announcement:
            self.change(session, not is_on)
            return [] if is_on else lines(tr(self.about))  # The item itself tells the new state.

        is_on = self.value(session)
        return [Item(switch_label(Noun(shown(self.words)), is_on), then=Then.STAY, deed=flip)]

    def parse(self, text: str) -> bool:
        return choose(text, SWITCH) == "on"

    def shown(self, session: "Session") -> str:
        return shown(SWITCH[not self.value(session)])


class Choice(Setting[str]):
    def __init__(
        self, place: Place, words: str, about: str, default: str, among: Sequence[str]
    ) -> None:
        super().__init__(place, words, about, default, [*map(meaning, among)])
        self._among = among

    def value_words(self) -> Sequence[str]:
        return self._among

    def parse(self, text: str) -> str:
        return choose(text, self._among)

    def shown(self, session: "Session") -> str:
        return shown(find(self.value(session), self._among) or "")


class Number(Setting[int]):
    def __init__(
        self, place: Place, words: str, about: str, default: int, steps: Sequence[int]
    ) -> None:
        self._range = range(steps[0], steps[-1] + 1)
        super().__init__(place, words, about, default, self._range)
        self._steps = steps

    def steps(self, session: "Session") -> Sequence[int]:
        """The values that differ enough to be heard."""
        return self._steps

    def items(self, session: "Session", command: str) -> list[Item]:
        """Its value is left out, as the rate would wait for the voice at every step."""
        label = tr("{setting}, by number", setting=Noun(shown(self.words)))
        typed = f"{command} {meaning(self.words)}"
        return [Item(label, opens=partial(self.value_items, session, typed))]

    def value_items(self, session: "Session", typed: str) -> list[Item]:
        name = Noun(shown(self.words))
        return [
            Item(tr("{number}, {setting}", number=step, setting=name), f"{typed} {step}", Then.BACK)
            for step in self.steps(session)
        ]

    def parse(self, text: str) -> int:
        return number_in(text, self._range)

    def choices(self) -> str:
        return tr("a number from {low} to {high}", low=self._range[0], high=self._range[-1])
