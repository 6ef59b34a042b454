"""Saved games. A game, its dice counts and its result are written in one transaction."""

import json
import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ludo_access.ai.levels import LEVELS, PLAYING_LEVELS
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import legal_moves, play
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game, Play
from ludo_access.game.results import result_of
from ludo_access.game.table import Seats, humans_first, seats_as_list, seats_from
from ludo_access.storage import people, totals, training
from ludo_access.storage.database import Database
from ludo_access.storage.rows import select

_LEVEL_LETTERS = {None: ""} | {name: LEVELS[name].letter for name in PLAYING_LEVELS}
_LETTER_LEVELS = {letter: level for level, letter in _LEVEL_LETTERS.items()}
_TOKEN = re.compile(r"([1-6])([0-4]?)([a-z]?)")
_NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"


class _Details(NamedTuple):
    quick: bool = False
    seats: str | None = None  # Only if they must be listed.
    helped: str = ""
    day: str | None = None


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
    counted: str = ""  # The record as last stored. The totals have it, even if its row is lost.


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


def _seats(row: sqlite3.Row, players: int, listed: str | None) -> Seats:
    if listed:
        return seats_from(json.loads(listed), players)
    if not (1 <= row["humans"] <= players and row["level"] in PLAYING_LEVELS):
        raise ValueError(row["humans"], row["level"])
    names = tuple(map(str, json.loads(row["names"])))
    return humans_first(players, row["humans"], row["level"], names)


def _details(db: sqlite3.Connection, number: int | None, seed: str) -> _Details:
    found = select(db, "game_details", "WHERE number = ? AND seed = ?", (number, seed))
    return _Details(*found[0][2:]) if found else _Details()


def _load(db: sqlite3.Connection, number: int | None) -> SavedGame | None:
    if not (found := select(db, "games", "WHERE number = ?", (number,))):
        return None
    row = found[0]
    details = _details(db, number, row["seed"])
    try:
        dice = Dice(int(row["seed"]), tuple(map(int, row["first_rolls"])))
        if not {*dice.first_rolls} <= {*FACES}:
            raise ValueError(dice)
        start = Position.parse(row["start"])
        seats = _seats(row, len(start.steps), details.seats)
        game = Game(start, dice, seats, bool(row["practice"]), bool(details.quick))
        game.helped = {*map(int, details.helped.split())}
        game.day = date.fromisoformat(details.day) if details.day else None
        _replay(game, row["record"])
        date.fromisoformat(row["played_on"])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise UnreadableGameError(number) from error
    return SavedGame(game, number, row["revision"], row["played_on"], _record(game))


def load(database: Database, number: int) -> SavedGame | None:
    return database.read(lambda db: _load(db, number))


def is_stored(database: Database, saved: SavedGame) -> bool:
    """Whether the file gives this game back, or what another window has since made of it."""
    try:
        stored = database.read(lambda db: _load(db, saved.number))
    except UnreadableGameError:
        return False
    if stored is None or stored.game.dice != saved.game.dice:
        return False
    is_overtaken = stored.revision > saved.revision and saved.counted == _record(saved.game)
    return is_overtaken or stored.game == saved.game


def recent_numbers(database: Database, count: int) -> list[int]:
    """The games played last, latest first."""
    found = database.read(lambda db: select(db, "games", "ORDER BY recency DESC LIMIT ?", (count,)))
    return [row["number"] for row in found or []]


def make_latest(database: Database, saved: SavedGame) -> bool:
    query = f"UPDATE games SET recency = {_NEXT_RECENCY} WHERE number = ?"
    return bool(database.write(lambda db: db.execute(query, (saved.number,)).rowcount))


def save(database: Database, saved: SavedGame) -> bool:
    """Store the whole game, so that a save that failed is made up for by the next."""
    stored = database.write(lambda db: _store(db, saved))
    if stored:
        saved.number, saved.revision = stored
        saved.counted, saved.played_on = _record(saved.game), date.today().isoformat()
    return stored is not None


def _columns(game: Game) -> tuple[dict[str, object], _Details]:
    names = [seat.name for seat in game.seats if seat.name]
    is_plain = game.seats == humans_first(len(game.seats), len(game.humans), game.level, names)
    listed = None if is_plain else json.dumps(seats_as_list(game.seats))
    return {
        "start": str(game.start),
        "seed": str(game.dice.seed),
        "first_rolls": "".join(map(str, game.dice.first_rolls)),
        "humans": len(game.humans),
        "level": game.level,
        "names": json.dumps(names),
        "practice": game.practice,
        "record": _record(game),
    }, _Details(
        game.quick,
        listed,
        " ".join(map(str, sorted(game.helped))),
        str(game.day) if game.day else None,
    )


def _count(db: sqlite3.Connection, game: Game, *counted: str) -> None:
    if game.practice or _record(game) in ("", *counted):
        return
    known = max(len(record.split()) for record in counted)
    totals.add_rolls(db, game.start.colors, game.rolls[known:])
    if game.is_over:
        totals.add_result(db, result_of(game))
        people.add_result(db, game)


def adopt_people(db: sqlite3.Connection) -> None:
    """Make people of the names in format 1's games, and count the games that they finished."""
    for row in select(db, "games", "WHERE names != '[]'"):
        with suppress(UnreadableGameError):  # It says so when it is opened.
            if saved := _load(db, row["number"]):
                people.add_players(db, saved.game)
                if saved.game.is_over and not saved.game.practice:
                    people.add_result(db, saved.game)


def _store(db: sqlite3.Connection, saved: SavedGame) -> tuple[int, int]:
    number, seed = saved.number, str(saved.game.dice.seed)
    row = next(iter(select(db, "games", "WHERE number = ?", (number,))), None)
    if row and row["seed"] != seed:  # Its row was lost to damage, and the number given out again.
        number, row = None, None
    if row and row["revision"] > saved.revision:
        raise ChangedElsewhereError
    _count(db, saved.game, saved.counted, row["record"] if row else "")
    if row is None:
        people.add_players(db, saved.game)
    values, details = _columns(saved.game)
    is_same = row and all(row[name] == value for name, value in values.items())
    revision = saved.revision + (not is_same or details != _details(db, number, seed))
    values |= {"number": number, "revision": revision, "played_on": date.today().isoformat()}
    number = db.execute(
        f"REPLACE INTO games (recency, {', '.join(values)})"
        f" VALUES ({_NEXT_RECENCY}{', ?' * len(values)})",
        [*values.values()],
    ).lastrowid
    assert number is not None
    db.execute("DELETE FROM game_details WHERE number = ?", (number,))
    if details != _Details():
        db.execute("INSERT INTO game_details VALUES (?, ?, ?, ?, ?, ?)", (number, seed, *details))
    if saved.game.day and not saved.game.practice:
        training.note_daily(db, saved.game, number)
    return number, revision
