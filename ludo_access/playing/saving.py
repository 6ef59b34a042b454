"""Stores games, and keeps whatever the file could not take until it can."""

from contextlib import suppress
from datetime import date

from ludo_access.language import tr
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.game_rows import UnreadableGameError
from ludo_access.storage.games import SavedGame
from ludo_access.storage.settings import StoredSettings


class Saver:
    def __init__(self, database: Database, settings: StoredSettings) -> None:
        self._database, self._settings = database, settings
        self._unsaved: list[SavedGame] = []  # Oldest first, which keeps the order of `games`.
        self._in_hand: SavedGame | None = None
        self._repairs = database.repairs

    @property
    def has_saved(self) -> bool:
        return not self._unsaved

    def save(self, saved: SavedGame) -> None:
        self._in_hand = saved
        self._forget(saved)
        self._save_waiting()
        self._unsaved.append(saved)
        if len(self._unsaved) == 1:
            self._save_oldest()

    def take_up(self, saved: SavedGame) -> None:
        """Make a loaded game the one that the next launch resumes."""
        self._in_hand = saved
        if self._unsaved or not games.make_latest(self._database, saved):
            self._forget(saved)
            self._unsaved.append(saved)

    def catch_up(self) -> None:
        """Try again to store what failed, and what a damaged file has lost."""
        self._settings.catch_up()
        self._save_waiting()
        if self._repairs != self._database.repairs:
            self._repairs = self._database.repairs
            self._settings.store_again()
            self._restore()

    def finish(self) -> bool:
        """Store what is owed, and renew the spare. True if the file is seen to hold it all."""
        self._database.wait_again()
        self.catch_up()
        self._restore()  # Another window may have replaced the file.
        self._database.make_spare()
        self.catch_up()  # The spare's check may have led to a repair.
        owed = list(self._unsaved)
        if self._in_hand:
            owed.append(self._in_hand)
        is_whole = all(games.is_stored(self._database, saved) for saved in owed)
        return is_whole and not self._settings.unsaved

    def _restore(self) -> None:
        self._settings.find_lost()
        self._settings.catch_up()
        if self._in_hand and not games.is_stored(self._database, self._in_hand):
            with suppress(games.ChangedElsewhereError):
                self.save(self._in_hand)

    def _forget(self, saved: SavedGame) -> None:
        self._unsaved = [each for each in self._unsaved if each is not saved]

    def _save_waiting(self) -> None:
        while self._unsaved:
            # The other window's game stands. A move in this one is told so.
            with suppress(games.ChangedElsewhereError):
                if not self._save_oldest():
                    return

    def _save_oldest(self) -> bool:
        try:
            is_saved = games.save(self._database, self._unsaved[0])
        except games.ChangedElsewhereError:
            del self._unsaved[0]
            raise
        if is_saved:
            del self._unsaved[0]
        return is_saved

    def load(self, number: int) -> SavedGame:
        for waiting in self._unsaved:
            if waiting.number == number:
                return waiting
        try:
            saved = games.load(self._database, number)
        except UnreadableGameError:
            raise Refusal(
                tr("Game {number} is damaged and cannot be opened.", number=number)
            ) from None
        if saved is None:
            raise Refusal(tr("There is no game {number}. Type games for the list.", number=number))
        return saved

    def first_daily(self, day: date) -> SavedGame | None:
        """The try that counts for that day, even if the file has not taken it yet."""
        for waiting in self._unsaved:
            if waiting.game.day == day and not waiting.game.practice:
                return waiting
        return games.first_daily(self._database, day)
