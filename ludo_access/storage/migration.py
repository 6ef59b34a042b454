"""Upgrades a file to the current format, one format at a time. Only this module knows old ones.

Formats 1 to 4 identified a person by the key of their name, spread a game over four tables, and
kept running totals in place of results. The steps before the last declare the tables that they add
without types, since the last step copies every row into format 5 and drops them.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from ludo_access.ai.levels import DEFAULT_LEVEL, PLAYING_LEVELS, RIVALS
from ludo_access.engine.board import TABLES
from ludo_access.engine.position import Position
from ludo_access.friends.messages import to_json
from ludo_access.friends.tables import Member, SharedTable
from ludo_access.game.dice import Dice
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.record import replay
from ludo_access.game.table import Seat, Seats, decode_seats, encode_seats, humans_first
from ludo_access.storage import schema

_GAMES = "SELECT * FROM games LEFT JOIN game_details USING (number, seed)"


def upgrade(db: sqlite3.Connection) -> None:
    """Apply every step that the file has not had, in the caller's transaction."""
    for step in _STEPS[schema.format_of(db) - 1 :]:
        step(db)


def _to_format_2(db: sqlite3.Connection) -> None:
    """Make people of the names in the games, each with the results of their games."""
    db.execute("CREATE TABLE game_details (number, seed, quick, seats, helped, day)")
    db.execute("CREATE TABLE people (key PRIMARY KEY, name, played, won)")
    db.execute("CREATE TABLE scores (winner, loser, games)")
    db.execute("CREATE TABLE skills (key, game, choices, lost, classic_lost, random_lost)")
    db.execute("CREATE TABLE puzzles (key, position, roll, solved, due)")
    db.execute("CREATE TABLE dailies (day, number, finished)")
    for game in _legal_games(db, "WHERE names != '[]'"):
        keys = [_add_person(db, seat.name) for seat in game.seats]
        if game.is_over and not game.practice:
            won = {key: keys.index(key) in game.winners for key in keys if key}
            query = "UPDATE people SET played = played + 1, won = won + ? WHERE key = ?"
            db.executemany(query, [(has_won, key) for key, has_won in won.items()])
            victories = [pair for pair in permutations(won, 2) if won[pair[0]]]
            db.executemany("INSERT INTO scores VALUES (?, ?, 1)", victories)


def _to_format_3(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE game_modes (number, seed, mode, origin, retried)")
    db.execute("CREATE TABLE game_states (number, digest, state)")
    db.execute("CREATE TABLE person_references (reference, key)")
    db.execute("CREATE TABLE ladder (key, wins)")


def _to_format_4(db: sqlite3.Connection) -> None:
    """Add each person's score against the animals, whose keys are their names in capitals.

    Only the latest games count, as many as the totals have, since the stats may have been cleared.
    """
    db.execute("CREATE TABLE friends (id, key, secret, is_host, player, seed)")
    totals = db.execute("SELECT level, played FROM results WHERE kind != 'shared'")
    uncounted = sum(played for level, played in totals if level in RIVALS)
    games = _legal_games(db, "WHERE NOT practice ORDER BY recency DESC")
    while uncounted and (game := next(games, None)):
        if game.is_over and not game.is_shared and (victories := _rival_victories(game)):
            db.executemany(
                "INSERT INTO scores VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET games = games + 1",
                victories,
            )
            uncounted -= 1


def _rival_victories(game: Game) -> set[tuple[str, str]]:
    you = game.local_seats[0]
    key, victories = key_of(game.seats[you].name), set()
    for seat in game.start.rivals(you):
        level = game.seats[seat].level
        if level in RIVALS and you in game.winners:
            victories.add((key, level.upper()))
        elif level in RIVALS and seat in game.winners:
            victories.add((level.upper(), key))
    return victories


def _to_format_5(db: sqlite3.Connection) -> None:
    """Give people ids, join each game into one row, and keep the totals as opening balances."""
    settings = _upgraded_settings(db)
    remembered = _remembered_seats(settings)
    games = {row["number"]: _seats_and_state(db, row) for row in db.execute(_GAMES)}
    for seats in (remembered, *(seats for seats, _ in games.values())):
        for seat in seats:
            _add_person(db, seat.name)
    ids = _person_ids(db)

    def encoded(seats: Seats) -> str:
        with_ids = (replace(seat, person=ids[key_of(seat.name)]) for seat in seats)
        return json.dumps(encode_seats(tuple(with_ids)))

    db.execute("CREATE TABLE ids (key PRIMARY KEY, id)")
    db.executemany("INSERT INTO ids VALUES (?, ?)", ids.items())
    db.execute("CREATE TABLE seating (number INTEGER PRIMARY KEY, listed, is_over)")
    for number, (seats, is_over) in games.items():
        db.execute("INSERT INTO seating VALUES (?, ?, ?)", (number, encoded(seats), is_over))
    old_tables = schema.table_names(db)
    for table in old_tables:
        db.execute(f'ALTER TABLE "{table}" RENAME TO "old_{table}"')
    schema.create(db)
    for statement in _COPY_INTO_FORMAT_5:
        db.execute(statement)
    _share_games(db)
    for name in settings.keys() - {"players", "humans", "seats", "sounds_follow_speech"}:
        db.execute("INSERT INTO settings VALUES (?, ?)", (name, json.dumps(settings[name])))
    if remembered:
        db.execute("INSERT INTO settings VALUES ('seats', ?)", (encoded(remembered),))
    for table in old_tables:
        db.execute(f'DROP TABLE "old_{table}"')


def _share_games(db: sqlite3.Connection) -> None:
    """Make a table of each friend's last game, and of any unfinished one. Its seed is the id."""
    was_invited = dict(db.execute("SELECT person, was_invited FROM friends").fetchall())
    query = """SELECT * FROM games WHERE mode = 'friends' AND seats != '[]'
        AND (NOT is_over OR seed IN (SELECT seed FROM old_friends))"""
    for row in db.execute(query).fetchall():
        seats = decode_seats(json.loads(row["seats"]))
        own = next(index for index, seat in enumerate(seats) if seat.is_local)
        hosts = (i for i, seat in enumerate(seats) if not was_invited.get(seat.person, True))
        host = next(hosts, own)
        members, kept = [], []
        for index, seat in enumerate(seats):
            level = None if seat.is_person else seat.level
            is_guest = seat.is_person and index != host
            if host == own:
                is_guest = seat.is_remote or (seat.is_away and seat.person in was_invited)
            members.append(Member(level or "", is_guest))
            is_remote = is_guest if host == own else index != own
            kept.append(Seat(level, person=seat.person, is_remote=is_remote))
        table = SharedTable(
            row["seed"], row["start"], bool(row["quick"]), host, tuple(members), row["recency"], 1
        )
        values = table.id, json.dumps(encode_seats(tuple(kept))), table.id, to_json(table)
        db.execute("REPLACE INTO shared_tables VALUES (?, ?, ?, ?)", values)


_STEPS = (_to_format_2, _to_format_3, _to_format_4, _to_format_5)
_COPY_INTO_FORMAT_5 = (
    """INSERT INTO people SELECT id, name, key, 0, played, won
        FROM old_people JOIN old_ids USING (key) WHERE key != ''""",
    "UPDATE people SET ladder_wins = max(wins, 0) FROM old_ladder WHERE key = name_key",
    # A game with a date is a daily game, though format 2 stored no modes.
    """INSERT INTO games SELECT number, number || ' ' || seed, revision, recency, played_on,
        is_over, is_over, iif(day NOT NULL, 'daily', coalesce(nullif(mode, 'daily'), '')),
        practice, coalesce(quick, 0), day, listed, start, seed, first_rolls, coalesce(helped, ''),
        origin, retried, record
        FROM old_games JOIN old_seating USING (number)
        LEFT JOIN old_game_details USING (number, seed)
        LEFT JOIN old_game_modes USING (number, seed)""",
    """INSERT INTO opening_totals SELECT old_results.*, coalesce(current, 0), coalesce(best, 0)
        FROM old_results LEFT JOIN old_streaks USING (kind)""",
    # A score is stored from each person's side.
    """INSERT INTO opening_scores
        SELECT own.id, other.id, iif(other.id IS NULL, lower(opponent), NULL), sum(won), sum(lost)
        FROM (SELECT winner AS key, loser AS opponent, games AS won, 0 AS lost FROM old_scores
            UNION ALL SELECT loser, winner, 0, games FROM old_scores) AS sides
        JOIN old_ids AS own ON own.key = sides.key
        LEFT JOIN old_ids AS other ON other.key = opponent
        GROUP BY own.id, opponent""",
    # Game 0 held a person's total. Less their recent games, it is the sum of all earlier ones.
    """INSERT INTO skills SELECT NULL, id, sum(sign * choices), sum(sign * lost),
        sum(sign * classic_lost), sum(sign * random_lost)
        FROM (SELECT *, iif(game = 0, 1, -1) AS sign FROM old_skills) JOIN old_ids USING (key)
        GROUP BY id HAVING sum(sign * choices) > 0""",
    """INSERT INTO skills SELECT NULL, id, choices, lost, classic_lost, random_lost
        FROM old_skills JOIN old_ids USING (key) WHERE game > 0 AND choices > 0 ORDER BY game""",
    # Format 2 counted `due` in puzzles set. As a date, any such count is long past.
    """INSERT INTO puzzles SELECT id, position, roll, solved, due
        FROM old_puzzles JOIN old_ids USING (key) WHERE roll BETWEEN 1 AND 6""",
    "INSERT INTO faces SELECT * FROM old_faces",
    "INSERT INTO dailies SELECT day, finished FROM old_dailies",
    "INSERT OR IGNORE INTO dailies SELECT day, 0 FROM games WHERE day NOT NULL AND NOT practice",
    """REPLACE INTO friends SELECT own.id,
        coalesce((SELECT id FROM old_person_references JOIN old_ids USING (key)
            WHERE reference = player), 0), secret, NOT is_host, old_friends.rowid
        FROM old_friends JOIN old_ids AS own USING (key) WHERE key != '' AND secret != '' """,
)


def _add_person(db: sqlite3.Connection, name: str) -> str:
    if key := key_of(name):
        db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, 0, 0)", (key, name))
    return key


def _person_ids(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT key, rowid FROM people").fetchall()) | {"": 0}


def _upgraded_settings(db: sqlite3.Connection) -> dict[str, object]:
    """The settings, with the defaults written out that are no longer the defaults."""
    rows = db.execute("SELECT name, value FROM settings WHERE json_valid(value)")
    settings = {name: json.loads(value) for name, value in rows}
    if settings.get("sounds_follow_speech"):
        settings.setdefault("is_newcomer", False)
    elif settings.get("welcomed") or "speech" in settings:
        settings.setdefault("is_newcomer", False)
        settings.setdefault("sounds", False)
    return settings


def _remembered_seats(settings: dict[str, object]) -> Seats:
    """The table last chosen: a list of seats, or in format 1, counts of players and humans."""
    players, humans = settings.get("players"), settings.get("humans", 1)
    if listed := _listed_seats(settings.get("seats")):
        return listed
    if not (isinstance(players, int) and players in TABLES and isinstance(humans, int)):
        return ()
    level = settings.get("level") if settings.get("level") in PLAYING_LEVELS else DEFAULT_LEVEL
    return humans_first(players, min(humans, players), str(level))


def _listed_seats(listed: object) -> Seats:
    """Read seats of the form [level, name, reference, had a stand-in, is remote], or shorter."""
    seats = []
    for each in listed if isinstance(listed, list) else ():
        match each:
            case [str() | None as level, str(name), *more]:
                _, had_stand_in, is_remote = [*more, False, False, False][:3]
                seats.append(Seat(level, name, 0, bool(had_stand_in), bool(is_remote)))
    return tuple(seats)


def _unplayed(row: sqlite3.Row) -> Game:
    """A row's game before its first roll. It raises ValueError or TypeError if that is damaged."""
    start = Position.parse(str(row["start"]))
    if row["seats"]:
        seats = _listed_seats(json.loads(row["seats"]))
    else:
        names = [str(name) for name in json.loads(row["names"])]
        humans = min(row["humans"], len(start.steps))
        seats = humans_first(len(start.steps), max(humans, 0), str(row["level"]), names)
    game = Game(start, Dice(0), seats, practice=bool(row["practice"]))
    if len(seats) != len(start.steps) or not game.local_seats:
        raise ValueError(seats)
    return game


def _legal_games(db: sqlite3.Connection, clause: str) -> Iterator[Game]:
    for row in db.execute(f"{_GAMES} {clause}").fetchall():
        try:
            game = _unplayed(row)
            replay(game, str(row["record"]))
        except (ValueError, TypeError):
            continue  # It says that it is damaged when it is opened.
        yield game


def _seats_and_state(db: sqlite3.Connection, row: sqlite3.Row) -> tuple[Seats, bool]:
    """A game's seats, and whether it is over. A damaged one is kept, but cannot be resumed."""
    seats: Seats = ()
    try:
        game = _unplayed(row)
        seats, text = game.seats, f"{row['start']} {game.local_seats} {row['record']}"
        digest = hashlib.sha256(text.encode()).hexdigest()[:16]
        query = "SELECT state FROM game_states WHERE number = ? AND digest = ?"
        if cached := db.execute(query, (row["number"], digest)).fetchone():
            return seats, cached["state"] != "unfinished"
        replay(game, str(row["record"]))
    except (ValueError, TypeError):
        return seats, True
    return seats, game.is_over
