"""Saves games through the write queue, and loads them, even those that still wait in it."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ludo_access.game.game import Game
from ludo_access.language import tr
from ludo_access.reading.refusal import Refusal
from ludo_access.storage import games
from ludo_access.storage.database import Database
from ludo_access.storage.games import ChangedElsewhereError, SavedGame, UnreadableGameError


class Saver:
    """Saves games through the write queue, and tracks each one until it has been written."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[str, SavedGame] = {}  # By uid, the latest last.
        self._outdated: SavedGame | None = None  # Its changes lost to another window's.
        self._in_hand: SavedGame | None = None

    @property
    def has_saved(self) -> bool:
        return not self._unsaved

    def save(self, saved: SavedGame) -> None:
        """Store a game now, or when the file allows. Raises if another window is ahead in it."""
        self._unsaved.pop(saved.uid, None)
        self._in_hand = self._unsaved[saved.uid] = saved
        self._database.queue.add(saved.uid, partial(self._write, saved))
        if self._outdated is saved:
            raise ChangedElsewhereError

    def _write(self, saved: SavedGame) -> bool:
        try:
            if not games.save(self._database, saved):
                return False
            if saved.game.is_over:
                self._database.make_spare_in_background()
        except ChangedElsewhereError:
            self._outdated = self._unsaved.get(saved.uid)  # The other window's game stands.
        self._unsaved.pop(saved.uid, None)
        return True

    def finish(self) -> bool:
        """Store what is pending, and renew the spare. True if the file is seen to hold it all."""
        database, in_hand = self._database, self._in_hand
        database.wait_again()
        if in_hand and not games.is_stored(database, in_hand):
            database.queue.add(in_hand.uid, partial(self._write, in_hand))
        for _ in range(2):  # Checking the spare may lead to a repair, which refills the queue.
            database.queue.flush()
            database.make_spare()
        if database.queue.pending:
            return False
        return not in_hand or (in_hand is not self._outdated and games.is_stored(database, in_hand))

    def load(self, number: int) -> SavedGame:
        if saved := self._find(lambda each: each.number == number, games.load, number):
            return saved
        raise Refusal(tr("There is no game {number}. Type games for the list.", number=number))

    def latest(self) -> SavedGame | None:
        return self._find(lambda _each: True, games.latest)

    def first_daily(self, day: date) -> SavedGame | None:
        return self._find(
            lambda s: s.game.day == day and not s.game.practice, games.first_daily, day
        )

    def with_friends(self, game: Game) -> SavedGame | None:
        return self._find(lambda each: each.game.dice == game.dice, games.with_friends, game)

    def _find(
        self, fits: Callable[[SavedGame], bool], load: Callable[..., SavedGame | None], *key: object
    ) -> SavedGame | None:
        """Find a game among the unsaved, or else load it. A damaged one is refused."""
        if unsaved := next(filter(fits, reversed(self._unsaved.values())), None):
            return unsaved
        try:
            return load(self._database, *key)
        except UnreadableGameError as error:
            text = tr("Game {number} is damaged and cannot be opened.", number=error.number)
            raise Refusal(text) from None
