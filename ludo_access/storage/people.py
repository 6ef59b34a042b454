"""People, each with a running record and a score against each other person."""

import json
import sqlite3
from collections.abc import Callable

from ludo_access.game.game import Game
from ludo_access.game.people import Person, key_of, people_in, victories
from ludo_access.game.results import Tally
from ludo_access.storage import schema
from ludo_access.storage.database import Database
from ludo_access.storage.rows import select

_BY_KEY = ("skills", "puzzles")


def _add(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0)", (key_of(name), name))


def add_players(db: sqlite3.Connection, game: Game) -> None:
    for seat in people_in(game).values():
        _add(db, game.seats[seat].name)


def add_result(db: sqlite3.Connection, game: Game) -> None:
    add_players(db, game)
    for key, seat in people_in(game).items():
        select(db, "people", "WHERE key = ?", (key,))  # SQL would add to a wrong value.
        select(db, "scores", "WHERE winner = ?", (key,))
        query = "UPDATE people SET played = played + 1, won = won + ? WHERE key = ?"
        db.execute(query, (seat in game.winners, key))
    db.executemany(
        "INSERT INTO scores VALUES (?, ?, 1)"
        " ON CONFLICT (winner, loser) DO UPDATE SET games = games + 1",
        victories(game),
    )


def clear_records(db: sqlite3.Connection) -> None:
    db.execute("UPDATE people SET played = 0, won = 0")
    db.execute("DELETE FROM scores")
    db.execute("DELETE FROM skills")


def _everyone(db: sqlite3.Connection) -> dict[str, Person]:
    schema.fill_stand_ins(db)
    rows = select(db, "people", "ORDER BY key")
    return {row["key"]: Person(row["name"], Tally(row["played"], row["won"])) for row in rows}


def everyone(database: Database) -> list[Person]:
    """Without their scores."""
    return [*(database.read(_everyone) or {}).values()]


def person(database: Database, name: str) -> Person | None:
    def read(db: sqlite3.Connection) -> Person | None:
        known = _everyone(db)
        if found := known.get(key):
            rows = select(db, "scores", "WHERE ? IN (winner, loser)", (key,))
            wins = {(row["winner"], row["loser"]): row["games"] for row in rows}
            for other in known:
                if any(score := (wins.get((key, other), 0), wins.get((other, key), 0))):
                    found.scores[known[other].name] = score
        return found

    key = key_of(name)
    return database.read(read)


def _change(database: Database, work: Callable[[sqlite3.Connection], object]) -> bool:
    return bool(database.write(lambda db: [work(db)]))


def add(database: Database, name: str) -> bool:
    return _change(database, lambda db: _add(db, name))


def rename(database: Database, old: str, new: str) -> bool:
    """In the saved games too, or resuming one would bring the old name back."""

    def work(db: sqlite3.Connection) -> None:
        keys = key_of(new), key_of(old)
        db.execute("UPDATE people SET name = ?, key = ? WHERE key = ?", (new, *keys))
        db.execute("UPDATE OR REPLACE scores SET winner = ? WHERE winner = ?", keys)
        db.execute("UPDATE OR REPLACE scores SET loser = ? WHERE loser = ?", keys)
        for table in _BY_KEY:
            db.execute(f"UPDATE OR REPLACE {table} SET key = ? WHERE key = ?", keys)
        _rename_in_games(db, old, new)

    return _change(database, work)


def remove(database: Database, name: str) -> bool:
    """Their saved games stay, with nobody's name on that seat."""

    def work(db: sqlite3.Connection) -> None:
        for table in ("people", *_BY_KEY):
            db.execute(f"DELETE FROM {table} WHERE key = ?", (key_of(name),))
        db.execute("DELETE FROM scores WHERE ? IN (winner, loser)", (key_of(name),))
        _rename_in_games(db, name, "")

    return _change(database, work)


def _rename_in_games(db: sqlite3.Connection, old: str, new: str) -> None:
    def renamed(name: object) -> object:
        return new if key_of(str(name)) == key_of(old) else name

    lists = [("games", "names", "names != '[]'"), ("game_details", "seats", "seats NOT NULL")]
    for table, column, is_named in lists:
        for row in select(db, table, f"WHERE {is_named}"):
            try:
                names = [
                    [each[0], renamed(each[1])] if table == "game_details" else renamed(each)
                    for each in json.loads(row[column])
                ]
            except (ValueError, TypeError, LookupError):
                continue  # A damaged game, which says so when it is opened.
            query = f"UPDATE {table} SET {column} = ? WHERE number = ?"
            db.execute(query, (json.dumps(names), row["number"]))
