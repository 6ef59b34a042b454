"""The services that every kind of play shares, from launch to leaving."""

import os
from collections.abc import Callable
from dataclasses import replace

from ludo_access.engine.position import Position
from ludo_access.game.table import Table
from ludo_access.language import tr
from ludo_access.narration.announcement import Line, line
from ludo_access.playing.saving import Saver
from ludo_access.settings.values import Settings
from ludo_access.storage import people
from ludo_access.storage.database import Database

_REMINDERS = 2


def how_to_scan() -> str:
    return tr("Press Space when you hear what you want.")


class Services:
    """The data file, the settings, and what this run has already said."""

    def __init__(self, database: Database, settings: Settings, has_keys: bool) -> None:
        self.database = database
        self.settings = settings
        self.saver = Saver(database)
        self.has_keys = has_keys
        # The positions and rolls that this run has posed, as puzzles or in a review.
        self.spent_puzzles: set[tuple[Position, int]] = set()
        self._reminders = _REMINDERS
        self.on_news: Callable[[], object] = lambda: None  # Called from another thread.
        self._tips_given: set[str] = set()

    @property
    def remembered_table(self) -> Table:
        """The table last chosen with `new`, with its people's current names."""
        table = self.settings.table
        return replace(table, seats=people.current(self.database, table.seats))

    @property
    def relay(self) -> str:
        """The address of the mailbox server. Empty is the public one."""
        return os.environ.get("LUDO_ACCESS_RELAY", "").strip() or self.settings.relay

    @property
    def transit(self) -> str:
        """The address of the transit relay. Empty is the one that goes with the mailbox server."""
        return os.environ.get("LUDO_ACCESS_TRANSIT", "").strip()

    @property
    def scans(self) -> bool:
        """Whether the player may have one switch, and so is told of no key but Space."""
        return self.has_keys and self.settings.scan > 0

    def for_keys(self, usual: str, scanning: str) -> str:
        """Of two wordings, the one for the keys that the player has."""
        return scanning if self.scans else usual

    def how_to_roll(self) -> Line:
        return line(tr("Space rolls.") if self.has_keys else tr("Type roll to roll."))

    def how_to_choose(self) -> str:
        """How to take the first item of the menu."""
        if not self.has_keys:
            return tr("To play, type menu, and then 1.")
        return self.for_keys(tr("To play, press Down and Enter."), tr("Play is first in the menu."))

    def take_reminder(self) -> bool:
        """Whether to tell the keys once more. Help fades after the first few turns."""
        if not self.has_keys or self._reminders == 0:
            return False
        self._reminders -= 1
        return True

    def is_first_time(self, tip: str) -> bool:
        """Whether to give a tip, which a run does only once."""
        is_first = tip not in self._tips_given
        self._tips_given.add(tip)
        return is_first

    def renew_reminders(self) -> None:
        self._reminders = _REMINDERS
