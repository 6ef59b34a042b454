"""Turns a game into rows and back: one in `games`, and those that later formats add to it."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import astuple, dataclass, fields, replace
from datetime import date
from typing import Any

from ludo_access.ai.levels import SEATABLE
from ludo_access.engine.board import FACES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import DAILY, Game
from ludo_access.game.record import record_of, replay
from ludo_access.game.table import Seats, humans_first, seats_as_list, seats_from
from ludo_access.storage.connection import first, select

NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"
# As the number of humans. A game whose list of seats is lost then cannot be misread.
SEATS_ARE_LISTED = 0


class UnreadableGameError(Exception):
    """A stored game that is not a legal one."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


@dataclass(frozen=True)
class MainRow:
    """The columns of `games` that describe the game itself."""

    start: str
    seed: str
    first_rolls: str
    humans: int
    level: str
    names: str
    practice: bool
    record: str


@dataclass(frozen=True)
class DetailsRow:
    """The columns of `game_details`. A game with only the defaults has no row."""

    quick: bool = False
    seats: str | None = None  # Only if they must be listed.
    helped: str = ""
    day: str | None = None


@dataclass(frozen=True)
class ModeRow:
    """The columns of `game_modes`. A game with only the defaults has no row."""

    mode: str = ""
    origin: str | None = None
    retried: int | None = None


@dataclass(frozen=True)
class GameRows:
    main: MainRow
    details: DetailsRow
    mode_row: ModeRow


@dataclass(frozen=True)
class StoredGame:
    number: int
    revision: int
    played_on: str
    rows: GameRows


def read(db: sqlite3.Connection, number: int | None) -> StoredGame | None:
    row = first(db, "games", "WHERE number = ?", (number,))
    return from_row(db, row) if row else None


def from_row(db: sqlite3.Connection, row: sqlite3.Row) -> StoredGame:
    """Read the game that this row of `games` begins, with its other rows."""
    clause, this_game = "WHERE number = ? AND seed = ?", (row["number"], row["seed"])
    details, mode_row = DetailsRow(), ModeRow()
    if found := first(db, "game_details", clause, this_game):
        details = DetailsRow(*_values(found, DetailsRow))
    if found := first(db, "game_modes", clause, this_game):
        mode_row = ModeRow(*_values(found, ModeRow))
    if details.day and not mode_row.mode:  # From before modes were stored.
        mode_row = replace(mode_row, mode=DAILY)
    elif mode_row.mode == DAILY and not details.day:  # Its date was lost to damage.
        mode_row = replace(mode_row, mode="")
    main = MainRow(*_values(row, MainRow))
    rows = GameRows(main, details, mode_row)
    return StoredGame(row["number"], row["revision"], row["played_on"], rows)


def _values(row: sqlite3.Row, kind: type) -> list[Any]:
    return [row[field.name] for field in fields(kind)]


def write(db: sqlite3.Connection, number: int | None, revision: int, rows: GameRows) -> int:
    """Store it as the game played last. Returns its number, which is new if it had none."""
    names = ", ".join(field.name for field in fields(MainRow))
    values = (number, revision, date.today().isoformat(), *astuple(rows.main))
    number = db.execute(
        f"REPLACE INTO games (recency, number, revision, played_on, {names})"
        f" VALUES ({NEXT_RECENCY}{', ?' * len(values)})",
        values,
    ).lastrowid
    assert number is not None
    this_game = (number, rows.main.seed)
    db.execute("DELETE FROM game_details WHERE number = ?", (number,))
    if rows.details != DetailsRow():
        query = "INSERT INTO game_details VALUES (?, ?, ?, ?, ?, ?)"
        db.execute(query, (*this_game, *astuple(rows.details)))
    db.execute("DELETE FROM game_modes WHERE number = ?", (number,))
    if rows.mode_row != ModeRow():
        query = "INSERT INTO game_modes VALUES (?, ?, ?, ?, ?)"
        db.execute(query, (*this_game, *astuple(rows.mode_row)))
    return number


def rows_of(game: Game) -> GameRows:
    names = [seat.name for seat in game.seats if seat.name]
    humans, listed_seats = len(game.local_seats), None
    if game.seats != humans_first(len(game.seats), humans, game.level, names):
        humans, listed_seats = SEATS_ARE_LISTED, _seats_as_text(game.seats)
    main = MainRow(
        start=str(game.start),
        seed=str(game.dice.seed),
        first_rolls="".join(map(str, game.dice.first_rolls)),
        humans=humans,
        level=game.level,
        names=json.dumps(names),
        practice=game.practice,
        record=record_of(game),
    )
    details = DetailsRow(
        quick=game.quick,
        seats=listed_seats,
        helped=" ".join(map(str, sorted(game.helped))),
        day=str(game.day) if game.day else None,
    )
    mode_row = ModeRow(game.mode, str(game.origin) if game.origin else None, game.retried)
    return GameRows(main, details, mode_row)


def unplayed(stored: StoredGame) -> Game:
    """The game before its first roll, which is quick to make."""
    main, details, mode_row = stored.rows.main, stored.rows.details, stored.rows.mode_row
    try:
        date.fromisoformat(stored.played_on)
        start = Position.parse(main.start)
        return Game(
            start,
            _dice(main),
            _seats(stored.rows, len(start.steps)),
            practice=bool(main.practice),
            quick=bool(details.quick),
            helped={int(word) for word in details.helped.split()},
            day=date.fromisoformat(details.day) if details.day else None,
            mode=mode_row.mode,
            origin=_origin(mode_row, len(start.steps)),
            retried=mode_row.retried,
        )
    except ValueError as error:
        raise UnreadableGameError(stored.number) from error


def replayed(stored: StoredGame) -> Game:
    """The whole game, with every move checked against the rules."""
    game = unplayed(stored)
    try:
        replay(game, stored.rows.main.record)
    except ValueError as error:
        raise UnreadableGameError(stored.number) from error
    return game


def _dice(main: MainRow) -> Dice:
    first_rolls = tuple(map(int, main.first_rolls))
    if any(roll not in FACES for roll in first_rolls):
        raise ValueError(first_rolls)
    return Dice(int(main.seed), first_rolls)


def _origin(mode_row: ModeRow, players: int) -> Position | None:
    if not mode_row.origin:
        return None
    origin = Position.parse(mode_row.origin)
    if len(origin.steps) != players:
        raise ValueError(mode_row.origin)
    return origin


def _seats(rows: GameRows, players: int) -> Seats:
    main, listed = rows.main, rows.details.seats
    if listed:
        seats = _seats_from_text(listed)
        if len(seats) != players:
            raise ValueError(listed)
        return seats
    if not (1 <= main.humans <= players and main.level in SEATABLE):
        raise ValueError(main.humans, main.level)
    return humans_first(players, main.humans, main.level, names_in(main.names))


def rename_seats(db: sqlite3.Connection, renamed: Callable[[str], str]) -> None:
    """Change the names in every game. No revision rises, as no window has to catch up."""
    for row in select(db, "games", "WHERE names != '[]'"):
        try:
            names = names_in(row["names"])
        except ValueError:
            continue  # The game says that it is damaged when it is opened.
        query = "UPDATE games SET names = ? WHERE number = ?"
        db.execute(query, (json.dumps([renamed(name) for name in names]), row["number"]))
    for row in select(db, "game_details", "WHERE seats NOT NULL"):
        try:
            seats = _seats_from_text(row["seats"])
        except ValueError:
            continue
        seats = tuple(replace(seat, name=renamed(seat.name)) for seat in seats)
        query = "UPDATE game_details SET seats = ? WHERE number = ? AND seed = ?"
        db.execute(query, (_seats_as_text(seats), row["number"], row["seed"]))


def names_in(text: str) -> list[str]:
    return [str(name) for name in _json_list(text)]


def _seats_from_text(text: str) -> Seats:
    listed = _json_list(text)
    return seats_from(listed, len(listed))


def _seats_as_text(seats: Seats) -> str:
    return json.dumps(seats_as_list(tuple(replace(seat, person="") for seat in seats)))


def _json_list(text: str) -> list[object]:
    value = json.loads(text)
    if not isinstance(value, list):
        raise ValueError(text)
    return value
