"""Lists saved games without replaying them."""

import hashlib
import sqlite3
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ludo_access.game.game import RETRY, Game
from ludo_access.storage import game_rows
from ludo_access.storage.connections import Transactions
from ludo_access.storage.game_rows import StoredGame, UnreadableGameError
from ludo_access.storage.rows import first, select

_RETRIES = f"SELECT number FROM games JOIN game_modes USING (number, seed) WHERE mode = '{RETRY}'"
# Of the retries only the last is listed, or a few would push every real game off the list.
_LATEST = (
    f"WHERE number NOT IN ({_RETRIES} ORDER BY recency DESC LIMIT -1 OFFSET 1)"
    " ORDER BY recency DESC LIMIT ?"
)


class Summary(NamedTuple):
    number: int
    played_on: str
    players: int
    is_over: bool


class _State(StrEnum):
    UNFINISHED = auto()
    OVER = auto()
    DAMAGED = auto()


class _StateRow(NamedTuple):
    number: int
    digest: str
    state: str


def recent_numbers(database: Transactions, count: int) -> list[int]:
    """The games played last, latest first."""
    found = database.read(lambda db: select(db, "games", _LATEST, (count,)))
    return [row["number"] for row in found or []]


def summaries(database: Transactions, count: int) -> list[Summary]:
    """The games played last, latest first, less any that are damaged."""
    found, learned = database.read(lambda db: _summaries(db, count)) or ([], [])
    if learned:
        database.change(lambda db: _write_states(db, learned))
    return found


def note_state(db: sqlite3.Connection, number: int, game: Game, record: str) -> None:
    """Spare later lists the replay of a game that is being stored."""
    _write_states(db, [_StateRow(number, _digest(game, record), _state_of(game))])


def is_unfinished(db: sqlite3.Connection, row: sqlite3.Row) -> bool:
    stored = game_rows.completed(db, row)
    try:
        return _state(db, stored, game_rows.unplayed(stored), []) == _State.UNFINISHED
    except UnreadableGameError:
        return False


def _summaries(db: sqlite3.Connection, count: int) -> tuple[list[Summary], list[_StateRow]]:
    """The list, and the states that only a replay could tell."""
    found = []
    learned: list[_StateRow] = []
    for row in select(db, "games", _LATEST, (count,)):
        stored = game_rows.completed(db, row)
        try:
            game = game_rows.unplayed(stored)
        except UnreadableGameError:
            continue
        state = _state(db, stored, game, learned)
        if state != _State.DAMAGED:
            is_over = state == _State.OVER
            found.append(Summary(stored.number, stored.played_on, len(game.seats), is_over))
    return found, learned


def _state(
    db: sqlite3.Connection, stored: StoredGame, unplayed: Game, learned: list[_StateRow]
) -> str:
    """Look up a game's state. One that takes a replay is added to `learned`."""
    digest = _digest(unplayed, stored.content.basics.record)
    known = first(db, "game_states", "WHERE number = ? AND digest = ?", (stored.number, digest))
    if known:
        return str(known["state"])
    learned.append(_StateRow(stored.number, digest, _state_by_replay(stored)))
    return learned[-1].state


def _digest(game: Game, record: str) -> str:
    """Of all that a replay depends on, so that no state is believed of a game that has changed."""
    return hashlib.sha256(f"{game.start} {game.humans} {record}".encode()).hexdigest()[:16]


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
        db.execute("INSERT INTO game_states VALUES (?, ?, ?)", each)
