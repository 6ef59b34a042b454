"""The controls of the language, the view and the level."""

from dataclasses import replace
from functools import partial

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls.plain import Control, MillisecondsControl
from ludo_access.dialog.greeting import greeting
from ludo_access.dialog.responses import MenuItem, Response, ask_first, yes_or_no
from ludo_access.game.table import at_level, seats_as_list
from ludo_access.language import (
    current_language,
    language_name,
    languages,
    mark,
    noun,
    one_word,
    own_name,
    series,
    tr,
    translation,
    using_language,
)
from ludo_access.narration.announcement import Announcement, line, lines
from ludo_access.narration.picture.board_state import way_back_to_text
from ludo_access.settings.values import BOARD


class LanguageControl(Control[str]):
    def shown(self, context: Context) -> str:
        return own_name(current_language())

    def change(self, value: str, context: Context) -> Response:
        """Change the language, and greet a newcomer again in the one that they understand."""
        with using_language(value):
            response = super().change(value, context)
            if context.is_first_run and context.services.has_keys and not context.game.rolls:
                return replace(response, told=response.told + greeting(context))
            return response

    def item(self, context: Context) -> MenuItem:
        """The menu item, named in every language for whoever is lost in the one in use."""
        order = sorted(languages(), key=lambda code: code != current_language())
        label = series(one_word(mark("Language"), code) for code in order)
        return MenuItem(label, opens=self.value_items, title=label)

    def value_items(self, context: Context) -> list[MenuItem]:
        in_use = current_language()
        named = [
            MenuItem(own_name(code), partial(self._ask, code), is_present=code == in_use)
            for code in languages()
        ]
        return [*named, MenuItem(tr("Follow the system"), partial(self._ask, ""))]

    def _ask(self, code: str, context: Context) -> Response:
        """Ask before changing, in both languages: the new one may have no voice."""
        old = current_language()
        with using_language(code):
            new = current_language()
            asked_in_new = tr("Change the language to {language}?", language=language_name(new))
        if new == old:
            return self.change(code, context)
        asked = tr("Change the language to {language}?", language=language_name(new))
        way_back = tr("The last item of the menu changes it back.")
        question = yes_or_no(tr("Yes or no:"), partial(self.change, code), self.explain_briefly)
        no, yes = question.choices
        choices = [
            replace(no, label=series(dict.fromkeys([no.label, translation("No", new)]))),
            replace(yes, label=series(dict.fromkeys([yes.label, translation("Yes", new)]))),
        ]
        return Response(
            [line(asked, way_back), line(asked_in_new)], replace(question, choices=choices)
        )

    def explain_briefly(self, context: Context) -> Announcement:
        return lines(self.told(context))


class ViewControl(Control[str]):
    def value_item(self, label: str, value: str, context: Context) -> MenuItem:
        """A view's menu item. The board's asks first, since to a screen reader it is silence."""
        item = super().value_item(label, value, context)
        if value != BOARD or item.is_present:
            return item
        show = partial(self.change, BOARD)
        return replace(item, action=lambda _: ask_first(show, way_back_to_text(), tr("Show it?")))


class LevelControl(Control[str]):
    """Sets the level for later games, and for the one in play where it can."""

    def value(self, context: Context) -> str:
        in_play = self._levels_in_play(context)
        return min(in_play, key=PLAYING_LEVELS.index, default=super().value(context))

    def change(self, value: str, context: Context) -> Response:
        seats = at_level(context.settings.table.seats, value)
        context.settings.remember(level=value, seats=seats_as_list(seats))
        if not self._levels_in_play(context):
            return Response(lines(tr("Level for later games: {level}.", level=noun(value))))
        context.mode.reseat(at_level(context.game.seats, value))
        return Response(lines(tr("Level: {level}.", level=noun(value))))

    def _levels_in_play(self, context: Context) -> list[str]:
        """The levels that a change would replace. A rival keeps its own way of playing."""
        if context.game.is_over or context.mode.has_fixed_level:
            return []
        return [seat.level for seat in context.game.seats if seat.level in PLAYING_LEVELS]


class ScanControl(MillisecondsControl):
    def value_item(self, label: str, value: int, context: Context) -> MenuItem:
        """Ask before switching it off, since one switch alone could never switch it on again."""
        item = super().value_item(label, value, context)
        if value or item.is_present:
            return item
        warning = tr("Without scanning, one switch cannot work the menu. Switch it off?")
        return replace(item, action=lambda _: ask_first(partial(self.change, 0), warning))
