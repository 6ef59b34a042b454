"""People: their records, their names, and the references by which seats follow them.

A reference outlives its person, so that no window can mistake a removed person for a new one.
Functions that take a connection run inside the caller's transaction.
"""

import hashlib
import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count

from ludo_access.ai.levels import RIVALS
from ludo_access.game.game import Game
from ludo_access.game.people import Person, key_of, people_in, rival_key, victories
from ludo_access.game.results import Tally
from ludo_access.game.table import Seat, Seats, seats_as_list, seats_from
from ludo_access.storage import game_rows, schema
from ludo_access.storage.connection import Transactions, check_types, first, select
from ludo_access.storage.game_rows import StoredGame, UnreadableGameError

_TABLES_BY_KEY = ("skills", "puzzles", "ladder", "friends")
REMOVED = ""  # In the place of a key.
SEATS_SETTING = "seats"  # The remembered table's seats, which follow their people.


def enrolled(database: Transactions, seats: Seats) -> Seats:
    """Make people of the named seats, and give each a reference.

    If the file cannot be written, the references hold all the same, and the people are made
    when a game of theirs is saved.
    """
    if all(seat.person or not seat.name for seat in seats):
        return current(database, seats)
    return database.write(lambda db: enroll(db, seats)) or current(database, seats)


def current(database: Transactions, seats: Seats) -> Seats:
    """The seats with the names of now. That of a removed person is unnamed."""
    if not any(seat.name for seat in seats):
        return seats
    found = database.read(lambda db: current_seats(db, seats))
    return found or tuple(map(_with_a_reference, seats))


def _with_a_reference(seat: Seat) -> Seat:
    key = key_of(seat.name)
    if seat.person or not key:
        return seat
    return replace(seat, person=_derived_reference(key))


def everyone(database: Transactions) -> list[Person]:
    """Every person's name and record, without their scores."""
    by_key = database.read(_by_key) or {}
    return list(by_key.values())


def person(database: Transactions, name: str) -> Person | None:
    return database.read(lambda db: _with_scores(db, key_of(name)))


def _by_key(db: sqlite3.Connection) -> dict[str, Person]:
    if schema.version(db) == 1:  # People are still only names in games.
        add_from_games(db)
    rows = select(db, "people", "ORDER BY key")
    return {row["key"]: Person(row["name"], Tally(row["played"], row["won"])) for row in rows}


def _with_scores(db: sqlite3.Connection, key: str) -> Person | None:
    known = _by_key(db)
    if key not in known:
        return None
    rows = select(db, "scores", "WHERE ? IN (winner, loser)", (key,))
    wins = {(row["winner"], row["loser"]): row["games"] for row in rows}
    for other_key, other in known.items():
        ahead, behind = wins.get((key, other_key), 0), wins.get((other_key, key), 0)
        if ahead or behind:
            known[key].scores[other.name] = (ahead, behind)
    return known[key]


def score(database: Transactions, name: str, other: str) -> tuple[int, int]:
    """How often one came out ahead of the other, and behind. An empty name is the unnamed's."""
    keys = key_of(name), key_of(other)
    wins = _wins(database, keys[0])
    return wins.get(keys, 0), wins.get(keys[::-1], 0)


def rival_scores(database: Transactions, name: str) -> dict[str, Tally]:
    """A person's games alone against each animal."""
    key, found = key_of(name), {}
    wins = _wins(database, key)
    for rival in RIVALS:
        won, lost = wins.get((key, rival_key(rival)), 0), wins.get((rival_key(rival), key), 0)
        found[rival] = Tally(won + lost, won)
    return found


def _wins(database: Transactions, key: str) -> dict[tuple[str, str], int]:
    rows = database.read(lambda db: select(db, "scores", "WHERE ? IN (winner, loser)", (key,)))
    return {(row["winner"], row["loser"]): row["games"] for row in rows or []}


def add(database: Transactions, name: str) -> bool:
    return database.change(lambda db: _insert(db, name))


def rename(database: Transactions, old: str, new: str) -> bool:
    """Rename a person, in their record, their saved games and the remembered table."""
    return database.change(lambda db: rename_rows(db, key_of(old), new))


def remove(database: Transactions, name: str) -> bool:
    """Forget a person. Their saved games stay, with nobody's name on that seat."""
    return database.change(lambda db: remove_rows(db, key_of(name)))


@dataclass(frozen=True)
class ResultByPerson:
    """What one finished game adds to people's records. People are given by key."""

    has_won: dict[str, bool]
    victories: list[tuple[str, str]]

    @classmethod
    def of(cls, game: Game) -> "ResultByPerson":
        winners = game.winners
        has_won = {key: seat in winners for key, seat in people_in(game).items()}
        return cls(has_won, victories(game))


def _insert(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0)", (key_of(name), name))


def add_named(db: sqlite3.Connection, seats: Seats) -> None:
    for seat in seats:
        if key_of(seat.name):
            _insert(db, seat.name)


def enroll(db: sqlite3.Connection, seats: Seats) -> Seats:
    """Make a person of each name that is new, and give the seats as they are now."""
    seats = current_seats(db, seats)
    for seat in seats:
        if key_of(seat.name):
            _insert(db, seat.name)
            _note_reference(db, seat.person, key_of(seat.name))
    return seats


def add_result(db: sqlite3.Connection, result: ResultByPerson) -> None:
    for key, has_won in result.has_won.items():
        check_types(db, "people", "WHERE key = ?", (key,))
        check_types(db, "scores", "WHERE winner = ?", (key,))
        query = "UPDATE people SET played = played + 1, won = won + ? WHERE key = ?"
        db.execute(query, (has_won, key))
    db.executemany(
        "INSERT INTO scores VALUES (?, ?, 1)"
        " ON CONFLICT (winner, loser) DO UPDATE SET games = games + 1",
        result.victories,
    )


def rename_rows(db: sqlite3.Connection, key: str, new_name: str) -> None:
    new_key = key_of(new_name)
    _refresh_remembered_seats(db)  # Seats of an older format get their references while they can.
    db.execute("UPDATE people SET name = ?, key = ? WHERE key = ?", (new_name, new_key, key))
    db.execute("UPDATE OR REPLACE scores SET winner = ? WHERE winner = ?", (new_key, key))
    db.execute("UPDATE OR REPLACE scores SET loser = ? WHERE loser = ?", (new_key, key))
    for table in _TABLES_BY_KEY:
        db.execute(f"UPDATE OR REPLACE {table} SET key = ? WHERE key = ?", (new_key, key))
    _redirect(db, key, new_key)
    _refresh_remembered_seats(db)
    _rename_in_games(db, key, new_name)


def remove_rows(db: sqlite3.Connection, key: str) -> None:
    _refresh_remembered_seats(db)  # Seats of an older format get their references while they can.
    for table in ("people", *_TABLES_BY_KEY):
        db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
    db.execute("DELETE FROM scores WHERE ? IN (winner, loser)", (key,))
    _redirect(db, key, REMOVED)
    _refresh_remembered_seats(db)
    _rename_in_games(db, key, "")


def _rename_in_games(db: sqlite3.Connection, key: str, new_name: str) -> None:
    game_rows.rename_seats(db, lambda name: new_name if key_of(name) == key else name)


def _refresh_remembered_seats(db: sqlite3.Connection) -> None:
    if row := first(db, "settings", "WHERE name = ?", (SEATS_SETTING,)):
        listed = current_listed_seats(db, json.loads(row["value"]))
        db.execute("REPLACE INTO settings VALUES (?, ?)", (SEATS_SETTING, json.dumps(listed)))


def _derived_reference(key: str, namesakes: int = 0) -> str:
    """A new reference, derived so that all windows agree on it before any can store it."""
    text = f"{namesakes} {key}".encode(errors="surrogatepass")
    return hashlib.sha256(text).hexdigest()[:16]


def reference_to(db: sqlite3.Connection, key: str) -> str:
    """The reference that the person with this key has, or is going to have."""
    if known := select(db, "person_references", "WHERE key = ? ORDER BY reference", (key,)):
        return str(known[0]["reference"])
    candidates = (_derived_reference(key, namesakes) for namesakes in count())
    return next(each for each in candidates if key_behind(db, each) is None)


def key_behind(db: sqlite3.Connection, reference: str) -> str | None:
    """The person's key of now, or REMOVED. None if the reference was never written down."""
    row = first(db, "person_references", "WHERE reference = ?", (reference,))
    return row["key"] if row else None


def _note_reference(db: sqlite3.Connection, reference: str, key: str) -> None:
    db.execute("INSERT OR IGNORE INTO person_references VALUES (?, ?)", (reference, key))


def _redirect(db: sqlite3.Connection, old_key: str, new_key: str) -> None:
    """Make every reference to one key lead to another, or to REMOVED."""
    _note_reference(db, reference_to(db, old_key), old_key)
    db.execute("UPDATE person_references SET key = ? WHERE key = ?", (new_key, old_key))


def current_seats(db: sqlite3.Connection, seats: Seats) -> Seats:
    """The seats with the names of now, and a reference for each name."""
    return tuple(_current_seat(db, seat) for seat in seats)


def _current_seat(db: sqlite3.Connection, seat: Seat) -> Seat:
    if not key_of(seat.name):
        return seat
    reference = seat.person or reference_to(db, key_of(seat.name))
    key = key_behind(db, reference)
    if key == REMOVED:
        return replace(seat, name="", person="")
    person = first(db, "people", "WHERE key = ?", (key or key_of(seat.name),))
    return replace(seat, name=person["name"] if person else seat.name, person=reference)


def current_listed_seats(db: sqlite3.Connection, listed: object) -> object:
    """As `current_seats`, for the list in the settings. Any other value is left as it is."""
    if not isinstance(listed, list):
        return listed
    try:
        seats = seats_from(listed, len(listed))
    except ValueError:
        return listed
    return seats_as_list(current_seats(db, seats))


def add_from_games(db: sqlite3.Connection) -> None:
    """Make people of the names in format 1's games, each with the results of their games."""
    for row in select(db, "games", "WHERE names != '[]'"):
        with suppress(UnreadableGameError):  # It says so when it is opened.
            names, result = _names_and_result(game_rows.from_row(db, row))
            for name in names:
                _insert(db, name)
            if result:
                add_result(db, result)


@cache  # Until a file of format 1 is first written, each reading of its people comes here.
def _names_and_result(stored: StoredGame) -> tuple[list[str], ResultByPerson | None]:
    game = game_rows.replayed(stored)
    names = [seat.name for seat in game.seats if key_of(seat.name)]
    if game.is_over and not game.practice:
        return names, ResultByPerson.of(game)
    return names, None
