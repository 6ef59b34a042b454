"""What the game does by itself while no key comes: scan, say what to press, or end a trial."""

from ludo_access.dialog.menu import MenuList
from ludo_access.dialog.reply import Awaits
from ludo_access.language import tr
from ludo_access.settings.values import Settings

_ROUNDS = 3  # Of a list, before scanning rests.
_PATIENCE_SECONDS = 15
_TRIAL_SECONDS = 20  # From the last key, for a screen reader to read the question too.


class IdleBehavior:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._steps = 0
        self._has_nudged = False
        self._has_explained_menu = False
        self._explained: MenuList | None = None  # Its inner lists get a word on each visit.
        self.is_resting = False

    @property
    def scans(self) -> bool:
        return self._settings.scan > 0

    def pause(self, menu: MenuList | None) -> float | None:
        """Seconds of silence after which to do something."""
        if self.scans:
            return None if self.is_resting else self._settings.scan / 1000
        if self._settings.on_trial:
            return _TRIAL_SECONDS
        if menu:
            is_top = menu is menu.outermost
            is_said = self._has_explained_menu if is_top else menu.outermost is self._explained
        else:
            is_said = self._has_nudged
        return _PATIENCE_SECONDS if self._settings.speech and not is_said else None

    def note_key(self) -> None:
        self._steps, self.is_resting = 0, False

    def scan_on(self, items: int) -> bool:
        """Whether to take one more step through a list of this length."""
        self._steps += 1
        self.is_resting = self._steps > _ROUNDS * items
        return not self.is_resting

    def explain(self, menu: MenuList, awaits: Awaits) -> list[str]:
        """Say where the player is, and how to leave, unless they are weighing a choice."""
        self._has_explained_menu = True
        if menu is not menu.outermost:
            self._explained = menu.outermost
            where = tr("You are in the menu: {title}.", title=menu.title)
        elif awaits == Awaits.ANSWER or (menu.selected and menu.selected.piece):
            return [tr("Down goes to the next item, and Enter chooses.")]
        else:
            where = tr("You are in the menu.")
        menu.offer_way_out()
        return [where, tr("To return to the game, press Down and then Enter.")]

    def nudge(self, awaits: Awaits) -> str:
        self._has_nudged = True
        if awaits == Awaits.FRIEND:
            return tr("Your friend is next. Down opens the menu meanwhile.")
        if awaits == Awaits.ROLL:
            return tr("Press Space to roll, or Down for the menu.")
        return tr("Press Down to hear your choices, and Enter to take one.")
