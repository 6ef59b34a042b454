"""The controls of the language, the view, the relay and the level."""

from dataclasses import replace
from functools import partial

from ludo_access.ai.levels import PLAYING_LEVELS
from ludo_access.dialog.context import Context
from ludo_access.dialog.controls.plain import Control, SwitchControl
from ludo_access.dialog.greeting import greeting
from ludo_access.dialog.responses import MenuItem, Response
from ludo_access.game.table import at_level, encode_seats
from ludo_access.language import (
    current_language,
    languages,
    mark,
    noun,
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
        label = series(dict.fromkeys(translation(mark("Language"), code) for code in order))
        return MenuItem(label, opens=self.value_items, title=label)

    def value_items(self, context: Context) -> list[MenuItem]:
        in_use = current_language()
        named = [
            MenuItem(own_name(code), partial(self.choose, code), is_present=code == in_use)
            for code in languages()
        ]
        return [*named, MenuItem(tr("Follow the system"), partial(self.choose, ""))]

    def could_strand(self, value: str, context: Context) -> bool:
        in_use = current_language()
        with using_language(value):
            return current_language() != in_use


class ViewControl(Control[str]):
    def could_strand(self, value: str, context: Context) -> bool:
        return value == BOARD  # To a screen reader it is silence.

    def advice(self, context: Context) -> list[str]:
        return [way_back_to_text()]


class RelayControl(Control[str]):
    def shown(self, context: Context) -> str:
        """The server in use, which the environment may have chosen."""
        return self.setting.show(context.services.relay)

    def change(self, value: str, context: Context) -> Response:
        response = super().change(value, context)
        if context.services.relay == value:
            return response
        stored = tr("{setting}: {value}.", setting=self.name, value=self.setting.show(value))
        in_use = tr("While LUDO_ACCESS_RELAY is set, {server} is used.", server=self.shown(context))
        return Response([line(stored, in_use)])


class LookoutControl(SwitchControl):
    def change(self, value: bool, context: Context) -> Response:
        """It takes effect at once, and switching it on says what is sent."""
        response, open_games = super().change(value, context), context.open_games
        if value:
            open_games.lookout.start()
            return Response(response.told + self.told_when_on())
        if open_games.meeting and open_games.meeting.is_only_looking:
            open_games.close_meeting()
        return response

    def told_when_on(self) -> Announcement:
        sent = tr("The servers see your internet address, and when you are online.")
        return [line(tr(self.setting.about), sent, tr("Names, moves and chat are encrypted."))]


class LevelControl(Control[str]):
    """Sets the level for later games, and for the one in play where it can."""

    def value(self, context: Context) -> str:
        in_play = self._levels_in_play(context)
        return min(in_play, key=PLAYING_LEVELS.index, default=super().value(context))

    def change(self, value: str, context: Context) -> Response:
        seats = at_level(context.settings.table.seats, value)
        context.settings.remember(level=value, seats=encode_seats(seats))
        if not self._levels_in_play(context):
            return Response(lines(tr("Level for later games: {level}.", level=noun(value))))
        context.game.seats = at_level(context.game.seats, value)
        context.session.save()
        return Response(lines(tr("Level: {level}.", level=noun(value))))

    def _levels_in_play(self, context: Context) -> list[str]:
        """The levels that a change would replace. A rival keeps its own way of playing."""
        if context.game.is_over or context.mode.policy.has_fixed_level:
            return []
        return [seat.level for seat in context.game.seats if seat.level in PLAYING_LEVELS]
