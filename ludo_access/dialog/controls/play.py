"""The controls of the language and the level."""

from functools import partial

from ludo_access.dialog.answers import Answer, Item
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls.plain import Control
from ludo_access.game.table import at_level, seats_as_list
from ludo_access.language import (
    current_language,
    languages,
    mark,
    noun,
    own_name,
    series,
    speaking,
    tr,
    translation,
)
from ludo_access.narration.announcement import lines


class LanguageControl(Control[str]):
    def shown(self, context: Context) -> str:
        return own_name(current_language())

    def change(self, value: str, context: Context) -> Answer:
        with speaking(value):
            return super().change(value, context)

    def item(self, context: Context) -> Item:
        """Named in every language, for whoever does not understand the one in use."""
        order = sorted(languages(), key=lambda code: code != current_language())
        label = series(translation(mark("Language"), code) for code in order)
        return Item(label, opens=self.value_items)

    def value_items(self, context: Context) -> list[Item]:
        named = [Item(own_name(code), partial(self.change, code)) for code in languages()]
        return [*named, Item(tr("Follow the system"), partial(self.change, ""))]


class LevelControl(Control[str]):
    """Remembered for later games, and applied to the one in hand where it can be."""

    def value(self, context: Context) -> str:
        return context.game.level if self._applies(context) else super().value(context)

    def change(self, value: str, context: Context) -> Answer:
        seats = at_level(context.settings.table.seats, value)
        context.settings.remember(level=value, seats=seats_as_list(seats))
        if not self._applies(context):
            return Answer(lines(tr("Level for later games: {level}.", level=noun(value))))
        context.mode.reseat(at_level(context.game.seats, value))
        return Answer(lines(tr("Level: {level}.", level=noun(value))))

    def _applies(self, context: Context) -> bool:
        game = context.game
        has_computers = len(game.humans) < len(game.seats)
        return has_computers and not game.is_over and not context.mode.has_fixed_level
