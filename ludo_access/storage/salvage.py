"""Copies every row that can still be read out of a damaged file, whatever its table."""

import sqlite3
from contextlib import closing, suppress

from ludo_access.storage import adoption, rows, schema
from ludo_access.storage.errors import SQL_ERRORS

_HEADER, _PAGE = 100, 4096
_PAGE_COUNT = slice(28, 32)  # At zero, SQLite goes by the file's size.
_MOST_MISSES = 1000  # More rows than one page can hold.
# Bookkeeping, whose loss need not cost the row.
_STAND_INS = {"revision": 0, "recency": 0}


def salvage(data: bytes) -> sqlite3.Connection:
    """A sound database in memory. Errors in reading are expected, and only cost their rows."""
    saved = _blank(len(schema.MIGRATIONS))
    with closing(_blank(1)) as first:
        model = first.serialize()
    # Format 1's tables always begin on the same pages, so a lost first page can be made anew.
    with (
        closing(_patched(data, model[:_HEADER])) as own,
        closing(_patched(data, model[:_PAGE])) as remade,
    ):
        intact: set[str] = set()
        with suppress(*SQL_ERRORS):
            intact = schema.intact_tables(own)
        for table in schema.tables():
            sources = [own] if table in intact else [own, remade]
            found = max((_sound_rows(source, table) for source in sources), key=len)
            marks = ", ".join("?" * len(rows.columns(table)))
            saved.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", found)
    if "people" not in intact:
        adoption.adopt_people(saved)
    return saved


def _blank(version: int) -> sqlite3.Connection:
    db = rows.prepare(sqlite3.connect(":memory:"))
    db.execute(f"PRAGMA page_size = {_PAGE}")
    schema.migrate(db, version)
    return db


def _patched(data: bytes, beginning: bytes) -> sqlite3.Connection:
    image = bytearray(beginning + data[len(beginning) :])
    image += bytes(-len(image) % _PAGE)
    image[_PAGE_COUNT] = bytes(4)
    db = rows.prepare(sqlite3.connect(":memory:"))
    db.deserialize(image)
    db.execute("PRAGMA writable_schema = ON")  # One bad declaration then hides no other table.
    return db


def _sound_rows(db: sqlite3.Connection, table: str) -> list[list[object]]:
    types, sound = rows.columns(table), []
    for row in _readable_rows(db, f"SELECT rowid, {', '.join(types)} FROM {table}"):
        values = [
            value if isinstance(value, types[name]) else _STAND_INS.get(name)
            for name, value in zip(types, row[1:], strict=True)
        ]
        if all(map(isinstance, values, types.values())):
            sound.append(values)
    return sound


def _readable_rows(db: sqlite3.Connection, query: str) -> list[sqlite3.Row]:
    found: dict[int, sqlite3.Row] = {}
    with suppress(*SQL_ERRORS):
        db.execute(f"{query} LIMIT 0")
        with suppress(*SQL_ERRORS):
            for row in db.execute(query):
                found[row[0]] = row
            return [*found.values()]
        # A scan stops at the first bad page. Asking for each row in turn gets past it.
        at, misses = 0, 0
        while misses < _MOST_MISSES:
            try:
                row = db.execute(f"{query} WHERE rowid >= ? LIMIT 1", (at,)).fetchone()
            except SQL_ERRORS:
                at, misses = at + 1, misses + 1
                continue
            if row is None:
                break
            found[row[0]] = row
            at, misses = (row[0] + 1, 0) if row[0] >= at else (at + 1, misses + 1)
    return [*found.values()]
