"""Stores the game in hand, and knows whether that has worked."""

from ludo_access.dialog.vocabulary import Refusal
from ludo_access.narration.language import tr
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.games import SavedGame


class Saver:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: SavedGame | None = None

    @property
    def has_saved(self) -> bool:
        return self._database.is_on_disk and self._unsaved is None

    def save(self, saved: SavedGame) -> None:
        self._unsaved = None
        if not games.save(self._database, saved):
            self._unsaved = saved

    def catch_up(self) -> None:
        """Try once more to store a game whose last save failed."""
        try:
            if self._unsaved:
                self.save(self._unsaved)
        except games.ChangedElsewhereError:
            pass

    def load(self, number: int) -> SavedGame:
        try:
            saved = games.load(self._database, number)
        except games.UnreadableGameError:
            raise Refusal(
                tr("Game {number} is damaged and cannot be opened.", number=number)
            ) from None
        if saved is None:
            raise Refusal(tr("There is no game {number}. Type games for the list.", number=number))
        return saved
