"""What every kind of play works with, from launch to leaving."""

from ludo_access.engine.position import Position
from ludo_access.language import tr
from ludo_access.narration.announcement import Line, line
from ludo_access.playing.saving import Saver
from ludo_access.settings.values import Settings
from ludo_access.storage.connection import select
from ludo_access.storage.database import Database

_REMINDERS = 2


class Desk:
    def __init__(self, database: Database, settings: Settings, has_keys: bool) -> None:
        self.database = database
        self.settings = settings
        self.saver = Saver(database, settings.stored)
        self.has_keys = has_keys
        # The positions and rolls that this run has set as puzzles, or given away in a review.
        self.spent_puzzles: set[tuple[Position, int]] = set()
        self._reminders = _REMINDERS
        self._has_told_legend = False
        self._has_told_autoroll = False
        self._has_told_way_out = False

    def how_to_roll(self) -> Line:
        return line(tr("Space rolls.") if self.has_keys else tr("Type roll to roll."))

    def take_reminder(self) -> bool:
        """Whether to tell the keys once more. Help fades after the first few turns."""
        if not self.has_keys or self._reminders == 0:
            return False
        self._reminders -= 1
        return True

    def take_legend(self) -> bool:
        """Whether a drawing is to explain its signs, as only the first of a run does."""
        is_first = not self._has_told_legend
        self._has_told_legend = True
        return is_first

    def take_autoroll_tip(self) -> bool:
        """Whether to mention autoroll, which a run does only once."""
        is_first = not self._has_told_autoroll
        self._has_told_autoroll = True
        return is_first

    def take_way_out_tip(self) -> bool:
        """Whether to tell how to leave the puzzles, which a run does only once."""
        is_first = not self._has_told_way_out
        self._has_told_way_out = True
        return is_first

    def wins_against(self, level: str) -> int:
        """In counted games of every kind, so that a short game's win is not forgotten."""
        results = self.database.read(lambda db: select(db, "results")) or []
        return sum(row["won"] for row in results if row["level"] == level)

    def renew_reminders(self) -> None:
        self._reminders = _REMINDERS
