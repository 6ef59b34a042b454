"""Saves, loads and lists games. A game and all that it adds to the totals are one transaction."""

import hashlib
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from functools import lru_cache

from ludo_access.game.game import RETRY, Game
from ludo_access.game.record import record_of
from ludo_access.game.results import Judgment
from ludo_access.storage import game_rows, people, totals
from ludo_access.storage.connection import Transactions, first, select
from ludo_access.storage.game_rows import GameRows, StoredGame, UnreadableGameError

_RETRIES = f"SELECT number FROM games JOIN game_modes USING (number, seed) WHERE mode = '{RETRY}'"
# Of the retries only the last is listed, or a few would push every real game off the list.
_LISTED = (
    f"WHERE record != '' AND number NOT IN ({_RETRIES} ORDER BY recency DESC LIMIT -1 OFFSET 1)"
    " ORDER BY recency DESC LIMIT ?"
)


class ChangedElsewhereError(Exception):
    """Another program has played on in this game since it was loaded."""


@dataclass
class SavedGame:
    """A game, with what is known of its place in the file."""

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
        return database.read(lambda db: _opened(db, totals.counted_try(db, day)))
    except UnreadableGameError:
        return None


def _opened(db: sqlite3.Connection, stored: StoredGame | None) -> SavedGame | None:
    if stored is None:
        return None
    game = game_rows.replayed(stored)
    game.seats = people.current_seats(db, game.seats)
    return SavedGame(game, stored.number, stored.revision, stored.played_on, record_of(game))


def is_stored(database: Transactions, saved: SavedGame) -> bool:
    """Whether the file gives this game back, or what another window has since made of it."""

    def compare(db: sqlite3.Connection) -> bool:
        found = _opened(db, _own_rows(db, saved))
        if found is None or found.game.dice != saved.game.dice:
            return False
        if found.revision > saved.revision and saved.counted == record_of(saved.game):
            return True
        return found.game == replace(saved.game, seats=people.current_seats(db, saved.game.seats))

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
    """Write the game and give it as written. `saved` is left alone, as this may yet fail."""
    before = _own_rows(db, saved)
    if before and before.revision > saved.revision:
        raise ChangedElsewhereError
    game = replace(saved.game, seats=people.enroll(db, saved.game.seats))
    if _is_second_try(db, saved, before):
        game.practice = True

    rows = game_rows.rows_of(game)
    revision = saved.revision
    if before is None or _has_changed(db, before, rows):
        revision += 1
    number = before.number if before else _free_number(db, saved)
    number = game_rows.write(db, number, revision, rows)
    _note_state(db, number, game, rows.main.record)

    counted_records = [saved.counted]
    if before:
        counted_records.append(before.rows.main.record)
    totals.add_game(db, game, number, saved.judged, counted_records)
    return SavedGame(game, number, revision, date.today().isoformat(), rows.main.record)


def _has_changed(db: sqlite3.Connection, before: StoredGame, rows: GameRows) -> bool:
    """Whether the game differs, and not just how a rename or an older format has spelled it."""
    try:
        game = game_rows.unplayed(before)
    except UnreadableGameError:
        return True
    game.seats = people.current_seats(db, game.seats)
    respelled = game_rows.rows_of(game)
    main = replace(respelled.main, record=before.rows.main.record)
    return replace(respelled, main=main) != rows


def _own_rows(db: sqlite3.Connection, saved: SavedGame) -> StoredGame | None:
    """The game's stored rows. None if they were lost, even if another game has its number."""
    stored, game = game_rows.read(db, saved.number), saved.game
    if stored is None or stored.rows.main.seed != str(game.dice.seed):
        return None
    # The counted try of a daily game shares its seed with all the practice of that day.
    is_daily = game.day or stored.rows.details.day
    if is_daily and stored.rows.main.practice != game.practice:
        return stored if _became_practice(stored, saved) else None
    return stored


def _became_practice(stored: StoredGame, saved: SavedGame) -> bool:
    """Whether they are one try, which this window or another made practice before any roll."""
    if saved.game.practice:
        return not stored.rows.main.record
    return not saved.counted and stored.revision > saved.revision


def _free_number(db: sqlite3.Connection, saved: SavedGame) -> int | None:
    """The number that a game had before its rows were lost, unless another has taken it."""
    return None if game_rows.read(db, saved.number) else saved.number


def _is_second_try(db: sqlite3.Connection, saved: SavedGame, before: StoredGame | None) -> bool:
    day = saved.game.day
    if day is None or saved.game.practice:
        return False
    if saved.number is None:
        return totals.has_tried(db, day)
    counted = totals.counted_try(db, day)
    return counted is not None and counted != before


@dataclass(frozen=True)
class Summary:
    """What a list shows of a game, which takes no replay to find."""

    number: int
    played_on: str
    table: Game  # Without its plays.
    is_over: bool


class _State(StrEnum):
    UNFINISHED = auto()
    OVER = auto()
    DAMAGED = auto()


@dataclass(frozen=True)
class _StateRow:
    number: int
    digest: str
    state: str


def latest_number(database: Transactions) -> int | None:
    """The game that was open last, even if nobody rolled in it."""
    row = database.read(lambda db: first(db, "games", "ORDER BY recency DESC LIMIT 1", ()))
    return row["number"] if row else None


def times_at_its_table(database: Transactions, game: Game) -> int:
    """How many games have been played from this one's start, by the same players."""
    rows = game_rows.rows_of(game)
    query = (
        "SELECT count(*) FROM games LEFT JOIN game_details USING (number, seed)"
        " WHERE start = ? AND level = ? AND names = ? AND seats IS ?"
        " AND record != '' AND NOT practice"
    )
    values = rows.main.start, rows.main.level, rows.main.names, rows.details.seats
    return database.read(lambda db: int(db.execute(query, values).fetchone()[0])) or 0


def recent_numbers(database: Transactions, count: int) -> list[int]:
    """The last games in which somebody rolled, latest first."""
    found = database.read(lambda db: select(db, "games", _LISTED, (count,)))
    return [row["number"] for row in found or []]


def summaries(database: Transactions, count: int) -> list[Summary]:
    """The games played last, latest first, less any that are damaged."""
    found, learned = database.read(lambda db: _summaries(db, count)) or ([], [])
    if learned:
        database.change(lambda db: _write_states(db, learned))
    return found


def _note_state(db: sqlite3.Connection, number: int, game: Game, record: str) -> None:
    """Spare later lists the replay of a game that is being stored."""
    _write_states(db, [_StateRow(number, _digest(game, record), _state_of(game))])


def still_to_count(db: sqlite3.Connection, among: Collection[int]) -> list[int]:
    """Which of these games are unfinished, and would count when they end."""
    clause = "WHERE NOT practice AND number NOT IN (SELECT number FROM game_states WHERE state = ?)"
    return [
        row["number"]
        for row in select(db, "games", clause, (_State.OVER,))
        if row["number"] in among
        and _state_by_replay(game_rows.from_row(db, row)) == _State.UNFINISHED
    ]


def _summaries(db: sqlite3.Connection, count: int) -> tuple[list[Summary], list[_StateRow]]:
    """The list, and the states that only a replay could tell."""
    found, learned = [], []
    for row in select(db, "games", _LISTED, (count,)):
        stored = game_rows.from_row(db, row)
        try:
            game = game_rows.unplayed(stored)
        except UnreadableGameError:
            continue
        digest = _digest(game, stored.rows.main.record)
        known = first(db, "game_states", "WHERE number = ? AND digest = ?", (stored.number, digest))
        if known:
            state = known["state"]
        else:
            state = _state_by_replay(stored)
            learned.append(_StateRow(stored.number, digest, state))
        if state != _State.DAMAGED:
            is_over = state == _State.OVER
            game.seats = people.current_seats(db, game.seats)
            found.append(Summary(stored.number, stored.played_on, game, is_over))
    return found, learned


def _digest(game: Game, record: str) -> str:
    """A digest of all that a replay depends on, so that no stale state is believed."""
    return hashlib.sha256(f"{game.start} {game.local_seats} {record}".encode()).hexdigest()[:16]


def _state_of(game: Game) -> _State:
    return _State.OVER if game.is_over else _State.UNFINISHED


@lru_cache(maxsize=128)  # For a file that cannot be written.
def _state_by_replay(stored: StoredGame) -> _State:
    try:
        return _state_of(game_rows.replayed(stored))
    except UnreadableGameError:
        return _State.DAMAGED


def _write_states(db: sqlite3.Connection, states: list[_StateRow]) -> None:
    for each in states:
        db.execute("DELETE FROM game_states WHERE number = ?", (each.number,))
        db.execute(
            "INSERT INTO game_states VALUES (?, ?, ?)", (each.number, each.digest, each.state)
        )
