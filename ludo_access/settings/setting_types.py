"""The types of setting: how a value is checked, read and shown."""

import re
from collections.abc import Container, Mapping, Sequence
from enum import Enum, auto
from typing import Generic, Protocol, Self, TypeVar, cast, overload
from urllib.parse import urlsplit

from ludo_access.language import (
    SOURCE,
    Noun,
    language_name,
    languages,
    mark,
    noun,
    one_of,
    own_name,
    tr,
    using_language,
)
from ludo_access.narration.announcement import quoted, sanitized
from ludo_access.narration.sentences import duration
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import (
    OFF,
    ON,
    as_heard,
    choose,
    find,
    is_number,
    meaning,
    not_among,
    number_in,
    shown,
)

_Value = TypeVar("_Value")
_SYSTEM, _PUBLIC = mark("typed: system"), mark("typed: public")
_EXAMPLE_RELAY = "ws://example.org:4000/v1"
_HOST, _PORT = r"(?P<host>[\w.-]+|\[[\da-f:]+\])", r"(?P<port>\d{1,5})"


class SettingGroup(Enum):
    """What a setting is about."""

    PLAY = auto()
    LANGUAGE = auto()
    AUDIO = auto()
    FINE_AUDIO = auto()
    KEYS = auto()
    SCREEN = auto()


class _HasValues(Protocol):
    @property
    def values(self) -> Mapping[str, object]: ...


class Remembered(Generic[_Value]):
    """A stored value. One that this version does not understand reads as the default."""

    def __init__(self, default: _Value, allowed: Container[object] | None = None) -> None:
        self.default = default
        self._allowed = allowed

    def __set_name__(self, _owner: type, key: str) -> None:
        self.key = key

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: _HasValues, owner: type) -> _Value: ...
    def __get__(self, settings: _HasValues | None, owner: type) -> Self | _Value:
        return self if settings is None else self.value_in(settings)

    def value_in(self, settings: _HasValues) -> _Value:
        value = settings.values.get(self.key)
        return cast(_Value, value) if self.holds(value) else self.default

    def holds(self, value: object) -> bool:
        if type(value) is not type(self.default):
            return False
        return self._allowed is None or value in self._allowed


class Setting(Remembered[_Value]):
    """A remembered value that the player changes with `set`."""

    def __init__(
        self,
        group: SettingGroup,
        words: str,
        about: str,
        default: _Value,
        allowed: Container[object] | None = None,
    ) -> None:
        super().__init__(default, allowed)
        self.group = group
        self.words = words
        self.about = about

    def value_words(self) -> Sequence[str]:
        """The messages that spell its values."""
        return ()

    def parse(self, text: str) -> _Value:
        raise NotImplementedError

    def show(self, value: _Value) -> str:
        return str(value)

    def choices(self) -> str:
        """What it can be, as a phrase."""
        return one_of(map(shown, self.value_words()))


class SwitchSetting(Setting[bool]):
    def __init__(self, group: SettingGroup, words: str, about: str, default: bool = False) -> None:
        super().__init__(group, words, about, default)

    def value_words(self) -> Sequence[str]:
        return ON, OFF

    def parse(self, text: str) -> bool:
        return choose(text, self.value_words()) == "on"

    def show(self, value: bool) -> str:
        return shown(ON if value else OFF)


class ChoiceSetting(Setting[str]):
    def __init__(
        self, group: SettingGroup, words: str, about: str, default: str, among: Sequence[str]
    ) -> None:
        self._messages = {meaning(message): message for message in among}
        super().__init__(group, words, about, default, allowed=self._messages)

    def value_words(self) -> Sequence[str]:
        return list(self._messages.values())

    def parse(self, text: str) -> str:
        return choose(text, self.value_words())

    def show(self, value: str) -> str:
        return shown(self._messages[value])


class NumberSetting(Setting[int]):
    """A number from its first step to its last. The steps differ enough to be heard."""

    def __init__(
        self,
        group: SettingGroup,
        words: str,
        about: str,
        default: int,
        steps: Sequence[int],
        unit: str,
    ) -> None:
        self.steps = steps
        self._unit = unit
        self._range = range(steps[0], steps[-1] + 1)
        super().__init__(group, words, about, default, allowed=self._range)

    def parse(self, text: str) -> int:
        return number_in(text, self._range)

    def show(self, value: int) -> str:
        return noun(self._unit, number=value)

    def choices(self) -> str:
        return tr("a number from {low} to {high}", low=self._range[0], high=self._range[-1])


class MillisecondsSetting(Setting[int]):
    """A time, or 0 for off. The menu offers its steps."""

    _RANGE = range(100, 20_001)

    def __init__(self, group: SettingGroup, words: str, about: str, steps: Sequence[int]) -> None:
        self.steps = steps
        super().__init__(group, words, about, default=0)

    def holds(self, value: object) -> bool:
        return super().holds(value) and (value == 0 or value in self._RANGE)

    def value_words(self) -> Sequence[str]:
        return (OFF,)

    def parse(self, text: str) -> int:
        if text == "0" or find(text, [OFF]):
            return 0
        if is_number(text) and int(text) in self._RANGE:
            return int(text)
        raise not_among(text, self.choices())

    def show(self, value: int) -> str:
        if value == 0:
            return Noun(shown(OFF))
        return duration(value)

    def choices(self) -> str:
        numbers = tr("a number from {low} to {high}", low=self._RANGE[0], high=self._RANGE[-1])
        return one_of([numbers, shown(OFF)])


class LanguageSetting(Setting[str]):
    """A language's code. Empty follows the system."""

    def value_words(self) -> Sequence[str]:
        """Each language by its code, its own name, and its name in the one in use."""
        messages = []
        for code in languages():
            names = (code, code.replace("_", "-"), own_name(code), language_name(code))
            messages.append(" ".join(name.replace(" ", "-") for name in names))
        return [*messages, _SYSTEM]

    def parse(self, text: str) -> str:
        if found := find(text.replace(" ", "-"), self.value_words()):
            return "" if found == _SYSTEM else meaning(found)
        with using_language(SOURCE):  # The name that English has for it works in every language.
            for code in languages():
                if as_heard(text) == as_heard(language_name(code)):
                    return code
        raise not_among(text, self.choices())

    def choices(self) -> str:
        return one_of([*map(language_name, languages()), shown(_SYSTEM)])


class VoiceSetting(Setting[dict[str, str]]):
    """The chosen voice's id, by language."""

    def holds(self, value: object) -> bool:
        return isinstance(value, dict) and all(isinstance(each, str) for each in value.values())


class RelaySetting(Setting[str]):
    """The address of a mailbox server. Empty is the public one."""

    def value_words(self) -> Sequence[str]:
        return (_PUBLIC,)

    def parse(self, text: str) -> str:
        return "" if find(text, [_PUBLIC]) else check_relay(text)

    def show(self, value: str) -> str:
        return sanitized(value) or shown(_PUBLIC)

    def choices(self) -> str:
        return one_of([shown(_PUBLIC), _EXAMPLE_RELAY])


def check_relay(address: str) -> str:
    return _checked_address(address, rf"wss?://{_HOST}(?::{_PORT})?(?:/[!-~]*)?", _EXAMPLE_RELAY)


def check_transit(address: str) -> str:
    return _checked_address(address, f"tcp:{_HOST}:{_PORT}", "tcp:example.org:4001")


def _checked_address(address: str, pattern: str, example: str) -> str:
    found = re.fullmatch(pattern, address, re.ASCII)
    try:
        if found and 0 < int(found["port"] or 1) < 2**16:
            urlsplit(f"//{found['host']}")  # It refuses brackets around what is no IPv6 address.
            return address
    except ValueError:
        pass
    text = mark("{word} is not a server's address. One looks like {example}.")
    raise Refusal(tr(text, word=quoted(address), example=example))
