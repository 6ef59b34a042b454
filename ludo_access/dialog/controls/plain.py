"""The controls of settings that are simply read when they are needed.

A change from the menu that could cost a player their only sense or their only key is put on trial:
it takes effect, and is undone unless they answer Yes. Whoever can do that can also change it back.
"""

from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, Response, Then, switch_label, yes_or_no
from ludo_access.language import Noun, opening, tr, using_language
from ludo_access.narration.announcement import Announcement, Cue, Sentence, line, lines
from ludo_access.playing.services import how_to_scan
from ludo_access.reading.vocabulary import meaning, shown
from ludo_access.settings.setting_types import MillisecondsSetting, Setting

_Value = TypeVar("_Value")


class Control(Generic[_Value]):
    cue: Cue | None = None  # Played with the confirmation.

    def __init__(self, setting: Setting[_Value]) -> None:
        self.setting = setting

    @property
    def name(self) -> str:
        return Noun(shown(self.setting.words))

    def value(self, context: Context) -> _Value:
        """The one that is in effect."""
        return self.setting.value_in(context.settings)

    def shown(self, context: Context) -> str:
        return self.setting.show(self.value(context))

    def told(self, context: Context) -> str:
        return tr("{setting}: {value}.", setting=self.name, value=self.shown(context))

    def explain(self, context: Context) -> Announcement:
        choices = tr("It can be {choices}.", choices=self.setting.choices())
        return lines(self.told(context), tr(self.setting.about), choices)

    def read(self, text: str, context: Context) -> _Value:
        return self.setting.parse(text)

    def change(self, value: _Value, context: Context) -> Response:
        context.settings.remember(**{self.setting.key: value})
        return Response([[Sentence(self.told(context), self.cue)]])

    def could_strand(self, value: _Value, context: Context) -> bool:
        """Whether some player could not hear, read or work the game after this change."""
        return False

    def choose(self, value: _Value, context: Context) -> Response:
        """Change it for a player who may have no way back but the menu."""
        if value == self.value(context) or not self.could_strand(value, context):
            return self.change(value, context)
        return self.try_out(value, context)

    def try_out(self, value: _Value, context: Context) -> Response:
        """Put a value on trial. Its prompt undoes it, unless a Yes has stored it."""
        context.settings.on_trial = {self.setting.key: value}
        with using_language(context.settings.language):
            told = [Sentence(self.told(context), self.cue), *line(*self.advice(context))]
            told += line(tr("It goes back by itself, unless you choose Yes."))
            keep = yes_or_no(tr("Keep it? Yes or no:"), partial(self.change, value), lambda _: [])
            return Response([told], replace(keep, setting_on_trial=self.told))

    def advice(self, context: Context) -> list[str]:
        """What to know about the value on trial."""
        return []

    def item(self, context: Context) -> MenuItem | None:
        """The setting's menu item: its name and value, which open a list of its values."""
        label = tr("{items}, {next}", items=self.name, next=self.shown(context))
        return MenuItem(label, opens=self.value_items, title=tr("{name}, list", name=self.name))

    def value_items(self, context: Context) -> list[MenuItem]:
        items = []
        for message in self.setting.value_words():
            value = self.setting.parse(meaning(message))
            items.append(self.value_item(shown(message).capitalize(), value, context))
        return items

    def value_item(self, label: str, value: _Value, context: Context) -> MenuItem:
        action = partial(self.choose, value)
        return MenuItem(label, action, Then.BACK, is_present=value == self.value(context))


class MillisecondsControl(Control[int]):
    """Sets the timing of keys, which no value suits for every hand."""

    def change(self, value: int, context: Context) -> Response:
        is_tried = self.setting.key in context.settings.on_trial  # Then it has been explained.
        (told,) = super().change(value, context).told
        return Response([told if is_tried else told + line(*self.advice(context))])

    def could_strand(self, value: int, context: Context) -> bool:
        return True

    def advice(self, context: Context) -> list[str]:
        return [how_to_scan()] if context.services.scans else []

    def value_items(self, context: Context) -> list[MenuItem]:
        assert isinstance(self.setting, MillisecondsSetting)
        values = sorted({0, self.value(context), *self.setting.steps})
        return [self.value_item(opening(self.setting.show(each)), each, context) for each in values]


class SwitchControl(Control[bool]):
    def item(self, context: Context) -> MenuItem:
        return MenuItem(switch_label(self.name, self.value(context)), self._flip, Then.STAY)

    def _flip(self, context: Context) -> Response:
        """The item itself tells the new state."""
        is_on = not self.value(context)
        response = self.change(is_on, context)
        return replace(response, told=self.told_when_on() if is_on else [])

    def told_when_on(self) -> Announcement:
        return lines(tr(self.setting.about))
