"""Saves and loads games. A game and all that it adds to the totals are one transaction."""

import sqlite3
from dataclasses import dataclass, field, replace
from datetime import date

from ludo_access.game.game import Game
from ludo_access.game.results import Judgment
from ludo_access.storage import (
    counting,
    daily_rows,
    game_rows,
    listing,
    people,
    person_rows,
    references,
)
from ludo_access.storage.connections import Transactions
from ludo_access.storage.game_rows import Content, StoredGame, UnreadableGameError
from ludo_access.storage.listing import Summary, recent_numbers, summaries
from ludo_access.storage.record import record_of

__all__ = [
    "ChangedElsewhereError",
    "SavedGame",
    "Summary",
    "UnreadableGameError",
    "first_daily",
    "is_stored",
    "load",
    "make_latest",
    "recent_numbers",
    "save",
    "summaries",
]


class ChangedElsewhereError(Exception):
    """Another program has played on in this game since it was loaded."""


@dataclass
class SavedGame:
    game: Game
    number: int | None = None  # None until it is first stored.
    revision: int = 0
    played_on: str = ""
    counted: str = ""  # The record as last stored. The totals have it, even if its row is lost.
    # By seat. Fill it before saving the finished game: it is stored along with the result.
    judged: dict[int, Judgment] = field(default_factory=dict, compare=False)

    def is_stored_as(self, other: "SavedGame") -> bool:
        return self.number is not None and self.number == other.number


def load(database: Transactions, number: int) -> SavedGame | None:
    return database.read(lambda db: _opened(db, game_rows.read(db, number)))


def first_daily(database: Transactions, day: date) -> SavedGame | None:
    """That day's counted try. None if there was none, or if it is lost or damaged."""
    try:
        return database.read(lambda db: _opened(db, daily_rows.counted_try(db, day)))
    except UnreadableGameError:
        return None


def _opened(db: sqlite3.Connection, stored: StoredGame | None) -> SavedGame | None:
    if stored is None:
        return None
    game = game_rows.replayed(stored)
    game.seats = references.current(db, game.seats)
    return SavedGame(game, stored.number, stored.revision, stored.played_on, record_of(game))


def is_stored(database: Transactions, saved: SavedGame) -> bool:
    """Whether the file gives this game back, or what another window has since made of it."""

    def compare(db: sqlite3.Connection) -> bool:
        found = _opened(db, _own_rows(db, saved))
        if found is None or found.game.dice != saved.game.dice:
            return False
        if found.revision > saved.revision and saved.counted == record_of(saved.game):
            return True
        return found.game == replace(saved.game, seats=references.current(db, saved.game.seats))

    try:
        return bool(database.read(compare))
    except UnreadableGameError:
        return False


def make_latest(database: Transactions, saved: SavedGame) -> bool:
    query = f"UPDATE games SET recency = {game_rows.NEXT_RECENCY} WHERE number = ?"
    return bool(database.write(lambda db: db.execute(query, (saved.number,)).rowcount))


def save(database: Transactions, saved: SavedGame) -> bool:
    """Store the whole game, so that a save that failed is made up for by the next.

    Its seats get the names of now. A daily game becomes practice if another try came first.
    """
    written = database.write(lambda db: _store(db, saved))
    if written is None:
        saved.game.seats = people.current(database, saved.game.seats)
        return False
    saved.game.seats, saved.game.practice = written.game.seats, written.game.practice
    saved.number, saved.revision = written.number, written.revision
    saved.played_on, saved.counted = written.played_on, written.counted
    return True


def _store(db: sqlite3.Connection, saved: SavedGame) -> SavedGame:
    """Gives what was written, and leaves `saved` alone, since the transaction may yet fail."""
    before = _own_rows(db, saved)
    if before and before.revision > saved.revision:
        raise ChangedElsewhereError
    game = replace(saved.game, seats=person_rows.enroll(db, saved.game.seats))
    if _is_second_try(db, saved, before):
        game.practice = True

    content = game_rows.content_of(game)
    revision = saved.revision
    if before is None or _has_changed(db, before, content):
        revision += 1
    number = before.number if before else _free_number(db, saved)
    number = game_rows.write(db, number, revision, content)
    listing.note_state(db, number, game, content.basics.record)

    counted_records = [saved.counted]
    if before:
        counted_records.append(before.content.basics.record)
    counting.count(db, game, number, saved.judged, counted_records)
    return SavedGame(game, number, revision, date.today().isoformat(), content.basics.record)


def _has_changed(db: sqlite3.Connection, before: StoredGame, content: Content) -> bool:
    """Whether the game differs, and not just how a rename or an older format has spelled it."""
    try:
        game = game_rows.unplayed(before)
    except UnreadableGameError:
        return True
    game.seats = references.current(db, game.seats)
    respelled = game_rows.content_of(game)
    basics = respelled.basics._replace(record=before.content.basics.record)
    return respelled._replace(basics=basics) != content


def _own_rows(db: sqlite3.Connection, saved: SavedGame) -> StoredGame | None:
    """None too if its rows were lost to damage, and the number has gone to another game."""
    stored, game = game_rows.read(db, saved.number), saved.game
    if stored is None or stored.content.basics.seed != str(game.dice.seed):
        return None
    # The counted try of a daily game shares its seed with all the practice of that day.
    is_daily = game.day or stored.content.details.day
    if is_daily and stored.content.basics.practice != game.practice:
        return stored if _became_practice(stored, saved) else None
    return stored


def _became_practice(stored: StoredGame, saved: SavedGame) -> bool:
    """Whether they are one try, which this window or another made practice before any roll."""
    if saved.game.practice:
        return not stored.content.basics.record
    return not saved.counted and stored.revision > saved.revision


def _free_number(db: sqlite3.Connection, saved: SavedGame) -> int | None:
    """The number that a game had before its rows were lost, unless another has taken it."""
    return None if game_rows.read(db, saved.number) else saved.number


def _is_second_try(db: sqlite3.Connection, saved: SavedGame, before: StoredGame | None) -> bool:
    day = saved.game.day
    if day is None or saved.game.practice:
        return False
    if saved.number is None:
        return daily_rows.has_tried(db, day)
    counted = daily_rows.counted_try(db, day)
    return counted is not None and counted != before
