"""Saved games. A game, its dice counts and its result are written in one transaction."""

import json
import re
import sqlite3
from dataclasses import dataclass
from datetime import date

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import legal_moves, play
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game, Play
from ludo_access.game.results import result_of
from ludo_access.game.table import humans_first
from ludo_access.storage import totals
from ludo_access.storage.database import Database

_LEVEL_LETTERS = {None: ""} | {name: LEVELS[name].letter for name in PLAYING_LEVELS}
_LETTER_LEVELS = {letter: level for level, letter in _LEVEL_LETTERS.items()}
_TOKEN = re.compile(r"([1-6])([0-4]?)([a-z]?)")
_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


class UnreadableGameError(Exception):
    """A stored game that is not a legal one."""


class ChangedElsewhereError(Exception):
    """Another program has played on in this game since it was loaded."""


@dataclass
class SavedGame:
    game: Game
    number: int | None = None  # None until it is first stored.
    revision: int = 0
    played_on: str = ""


def _record(game: Game) -> str:
    tokens = [
        f"{each.roll}{each.move.piece if each.move else 0}{_LEVEL_LETTERS[each.level]}"
        for each in game.plays
    ]
    return " ".join([*tokens, str(game.pending_roll or "")]).strip()


def _replay(game: Game, record: str) -> None:
    """Fill in the game from its record, checking every move against the rules."""
    position = game.start
    for token in record.split():
        if game.pending_roll or not (parts := _TOKEN.fullmatch(token)):
            raise ValueError(token)
        roll = int(parts[1])
        moves = {0: None} | {move.piece: move for move in legal_moves(position, roll)}
        if parts[2]:
            move = moves[int(parts[2])]
            game.plays.append(Play(position, roll, move, _LETTER_LEVELS[parts[3]]))
            position = play(position, roll, move)
        elif len(moves) > 2 and game.is_human(position.seat):
            game.pending_roll = roll
        else:
            raise ValueError(token)


def _from_row(row: sqlite3.Row) -> SavedGame:
    try:
        dice = Dice(int(row["seed"]), tuple(map(int, row["first_rolls"])))
        names = tuple(map(str, json.loads(row["names"])))
        start, level = Position.parse(row["start"]), row["level"]
        seats = humans_first(len(start.steps), row["humans"], level, names)
        game = Game(start, dice, seats, bool(row["practice"]))
        seated = 1 <= row["humans"] <= len(start.steps)
        if not seated or level not in PLAYING_LEVELS or not {*dice.first_rolls} <= {*FACES}:
            raise ValueError(level)
        _replay(game, row["record"])
        date.fromisoformat(row["played_on"])
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise UnreadableGameError(row["number"]) from error
    return SavedGame(game, row["number"], row["revision"], row["played_on"])


def load(database: Database, number: int) -> SavedGame | None:
    query = "SELECT * FROM games WHERE number = ?"
    row = database.read(lambda db: db.execute(query, (number,)).fetchone())
    return _from_row(row) if row else None


def recent_numbers(database: Database, count: int) -> list[int]:
    """The games played last, latest first."""
    query = "SELECT number FROM games ORDER BY recency DESC LIMIT ?"
    return database.read(lambda db: [row[0] for row in db.execute(query, (count,))]) or []


def make_latest(database: Database, saved: SavedGame) -> None:
    query = f"UPDATE games SET recency = {_NEXT_RECENCY} WHERE number = ?"
    database.write(lambda db: db.execute(query, (saved.number,)))


def save(database: Database, saved: SavedGame) -> bool:
    """Store the whole game, so that a save that failed is made up for by the next."""
    stored = database.write(lambda db: _store(db, saved))
    if stored:
        saved.number, saved.revision = stored
    return stored is not None


def _store(db: sqlite3.Connection, saved: SavedGame) -> tuple[int, int]:
    game, seed = saved.game, str(saved.game.dice.seed)
    # After a damaged file is replaced, the same number can belong to another game.
    query = "SELECT number, revision, record FROM games WHERE number = ? AND seed = ?"
    number, revision, before = db.execute(query, (saved.number, seed)).fetchone() or (None, 0, "")
    if number is not None and revision != saved.revision:
        raise ChangedElsewhereError
    record = _record(game)
    if not game.practice and record != before:
        totals.add_rolls(db, game.start.colors, game.rolls[len(before.split()) :])
        if game.is_over:
            totals.add_result(db, result_of(game))
    revision += record != before or number is None
    written = db.execute(
        f"REPLACE INTO games VALUES (?, ?, {_NEXT_RECENCY}, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            number,
            revision,
            date.today().isoformat(),
            str(game.start),
            seed,
            "".join(map(str, game.dice.first_rolls)),
            len(game.humans),
            game.level,
            json.dumps([seat.name for seat in game.seats if seat.name]),
            game.practice,
            record,
        ),
    )
    assert written.lastrowid is not None
    return written.lastrowid, revision
