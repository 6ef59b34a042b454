"""One game as its rows hold it: a row in `games`, and what later formats add beside it."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ludo_access.ai.levels import SEATABLE
from ludo_access.engine.board import FACES
from ludo_access.engine.position import Position
from ludo_access.game.dice import Dice
from ludo_access.game.game import DAILY, Game
from ludo_access.game.table import Seats, humans_first, seats_as_list, seats_from
from ludo_access.storage.record import record_of, replay
from ludo_access.storage.rows import first, select

NEXT_RECENCY = "(SELECT coalesce(max(recency), 0) + 1 FROM games)"
# As the number of humans. A game whose list of seats is lost then cannot be misread.
SEATS_ARE_LISTED = 0


class UnreadableGameError(Exception):
    """A stored game that is not a legal one."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class Basics(NamedTuple):
    """The columns of `games` that describe the game itself."""

    start: str
    seed: str
    first_rolls: str
    humans: int
    level: str
    names: str
    practice: bool
    record: str


class Details(NamedTuple):
    """The columns of `game_details`. A game with only the defaults has no row."""

    quick: bool = False
    seats: str | None = None  # Only if they must be listed.
    helped: str = ""
    day: str | None = None


class Lineage(NamedTuple):
    """The columns of `game_modes`. A game with only the defaults has no row."""

    mode: str = ""
    origin: str | None = None
    retried: int | None = None


class Content(NamedTuple):
    basics: Basics
    details: Details
    lineage: Lineage


class StoredGame(NamedTuple):
    number: int
    revision: int
    played_on: str
    content: Content


def read(db: sqlite3.Connection, number: int | None) -> StoredGame | None:
    row = first(db, "games", "WHERE number = ?", (number,))
    return completed(db, row) if row else None


def completed(db: sqlite3.Connection, row: sqlite3.Row) -> StoredGame:
    """A row of `games`, with the rows that belong to it."""
    clause, this_game = "WHERE number = ? AND seed = ?", (row["number"], row["seed"])
    details, lineage = Details(), Lineage()
    if found := first(db, "game_details", clause, this_game):
        details = Details(*(found[name] for name in Details._fields))
    if found := first(db, "game_modes", clause, this_game):
        lineage = Lineage(*(found[name] for name in Lineage._fields))
    if details.day and not lineage.mode:  # From before modes were stored.
        lineage = lineage._replace(mode=DAILY)
    elif lineage.mode == DAILY and not details.day:  # Its date was lost to damage.
        lineage = lineage._replace(mode="")
    basics = Basics(*(row[name] for name in Basics._fields))
    content = Content(basics, details, lineage)
    return StoredGame(row["number"], row["revision"], row["played_on"], content)


def write(db: sqlite3.Connection, number: int | None, revision: int, content: Content) -> int:
    """Store it as the game played last. Returns its number, which is new if it had none."""
    values = (number, revision, date.today().isoformat(), *content.basics)
    number = db.execute(
        f"REPLACE INTO games (recency, number, revision, played_on, {', '.join(Basics._fields)})"
        f" VALUES ({NEXT_RECENCY}{', ?' * len(values)})",
        values,
    ).lastrowid
    assert number is not None
    this_game = (number, content.basics.seed)
    db.execute("DELETE FROM game_details WHERE number = ?", (number,))
    if content.details != Details():
        query = "INSERT INTO game_details VALUES (?, ?, ?, ?, ?, ?)"
        db.execute(query, (*this_game, *content.details))
    db.execute("DELETE FROM game_modes WHERE number = ?", (number,))
    if content.lineage != Lineage():
        db.execute("INSERT INTO game_modes VALUES (?, ?, ?, ?, ?)", (*this_game, *content.lineage))
    return number


def content_of(game: Game) -> Content:
    names = [seat.name for seat in game.seats if seat.name]
    humans, listed_seats = len(game.humans), None
    if game.seats != humans_first(len(game.seats), humans, game.level, names):
        humans, listed_seats = SEATS_ARE_LISTED, _seats_as_text(game.seats)
    basics = Basics(
        start=str(game.start),
        seed=str(game.dice.seed),
        first_rolls="".join(map(str, game.dice.first_rolls)),
        humans=humans,
        level=game.level,
        names=json.dumps(names),
        practice=game.practice,
        record=record_of(game),
    )
    details = Details(
        quick=game.quick,
        seats=listed_seats,
        helped=" ".join(map(str, sorted(game.helped))),
        day=str(game.day) if game.day else None,
    )
    lineage = Lineage(game.mode, str(game.origin) if game.origin else None, game.retried)
    return Content(basics, details, lineage)


def unplayed(stored: StoredGame) -> Game:
    """The game before its first roll, which is quick to make."""
    basics, details, lineage = stored.content
    try:
        date.fromisoformat(stored.played_on)
        start = Position.parse(basics.start)
        return Game(
            start,
            _dice(basics),
            _seats(stored.content, len(start.steps)),
            practice=bool(basics.practice),
            quick=bool(details.quick),
            helped={int(word) for word in details.helped.split()},
            day=date.fromisoformat(details.day) if details.day else None,
            mode=lineage.mode,
            origin=_origin(lineage, len(start.steps)),
            retried=lineage.retried,
        )
    except ValueError as error:
        raise UnreadableGameError(stored.number) from error


def replayed(stored: StoredGame) -> Game:
    """The whole game, with every move checked against the rules."""
    game = unplayed(stored)
    try:
        replay(game, stored.content.basics.record)
    except ValueError as error:
        raise UnreadableGameError(stored.number) from error
    return game


def _dice(basics: Basics) -> Dice:
    first_rolls = tuple(map(int, basics.first_rolls))
    if any(roll not in FACES for roll in first_rolls):
        raise ValueError(first_rolls)
    return Dice(int(basics.seed), first_rolls)


def _origin(lineage: Lineage, players: int) -> Position | None:
    if not lineage.origin:
        return None
    origin = Position.parse(lineage.origin)
    if len(origin.steps) != players:
        raise ValueError(lineage.origin)
    return origin


def _seats(content: Content, players: int) -> Seats:
    basics, listed = content.basics, content.details.seats
    if listed:
        seats = _seats_from_text(listed)
        if len(seats) != players:
            raise ValueError(listed)
        return seats
    if not (1 <= basics.humans <= players and basics.level in SEATABLE):
        raise ValueError(basics.humans, basics.level)
    return humans_first(players, basics.humans, basics.level, names_in(basics.names))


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
