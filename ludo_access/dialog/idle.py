"""What the game does by itself while no key comes: it scans the menu, or says what to press."""

from ludo_access.dialog.reply import Awaits
from ludo_access.language import tr
from ludo_access.settings.values import Settings

_ROUNDS = 3  # Of a list, before scanning rests.
_PATIENCE_SECONDS = 15


class IdleBehavior:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._steps = 0
        self._has_nudged = False
        self.is_resting = False

    @property
    def scans(self) -> bool:
        return self._settings.scan > 0

    @property
    def pause(self) -> float | None:
        """Seconds of silence after which to do something."""
        if self.scans:
            return None if self.is_resting else self._settings.scan / 1000
        return _PATIENCE_SECONDS if self._settings.speech and not self._has_nudged else None

    def note_key(self) -> None:
        self._steps, self.is_resting = 0, False

    def scan_on(self, items: int) -> bool:
        """Whether to take one more step through a list of this length."""
        self._steps += 1
        self.is_resting = self._steps > _ROUNDS * items
        return not self.is_resting

    def nudge(self, awaits: Awaits, is_in_menu: bool) -> str:
        self._has_nudged = True
        if is_in_menu:
            return tr("Down goes to the next item, and Enter chooses.")
        if awaits == Awaits.FRIEND:
            return tr("Your friend is next. Down opens the menu meanwhile.")
        if awaits == Awaits.ROLL:
            return tr("Press Space to roll, or Down for the menu.")
        return tr("Press Down to hear your choices, and Enter to take one.")
