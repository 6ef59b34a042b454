"""Copies every row that can still be read out of a damaged file, whatever its table."""

import sqlite3
from contextlib import closing, suppress

from ludo_access.storage import adoption, lost_seats, pages, rows, schema
from ludo_access.storage.errors import SQL_ERRORS

_HEADER_SIZE = 100
_PAGE_COUNT = slice(28, 32)  # At zero, SQLite goes by the file's size.
_MOST_MISSES = 1000  # More rows than one page can hold.
# Bookkeeping, whose loss need not cost the row.
_STAND_INS = {"revision": 0, "recency": 0}
_PROBE_COLUMNS = [f"c{index}" for index in range(16)]  # More than any table has.
_ABSENT = b""  # What the probe reads in a column that the row does not have.

_Row = list[object]


def salvage(data: bytes) -> sqlite3.Connection:
    """A sound database in memory. Errors in reading are expected, and only cost their rows."""
    with closing(_blank(1)) as blank:
        format_1 = blank.serialize()
    with closing(_patched(data, format_1[:_HEADER_SIZE])) as own:
        intact: set[str] = set()
        with suppress(*SQL_ERRORS):
            intact = schema.intact_tables(own)
        found = {table: _sound_rows(own, table) for table in schema.tables()}
        is_format_2 = "game_details" in intact and "game_modes" not in intact
        may_lack_seats = is_format_2 and not _reads_whole(own, "game_details")

    undeclared = schema.tables().keys() - intact
    if undeclared:
        by_page = _rows_by_page(data, format_1)
        for table in undeclared:
            found[table] = max(found[table], by_page[table], key=len)

    saved = _blank(len(schema.MIGRATIONS))
    for table, table_rows in found.items():
        marks = ", ".join("?" * len(rows.columns(table)))
        saved.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", table_rows)
    lost_seats.mark_listed(saved)
    if may_lack_seats:
        lost_seats.mark_doubtful(saved)
    if "people" in undeclared and not found["people"]:
        saved.execute("DELETE FROM scores")  # They are about to be counted anew.
        adoption.adopt_people(saved)
    return saved


def _rows_by_page(data: bytes, format_1: bytes) -> dict[str, list[_Row]]:
    """Every table's rows, found without the file's own list of tables."""
    # Format 1's tables always begin on the same pages, so their list can be made anew.
    with closing(_patched(data, format_1[: pages.SIZE])) as remade:
        found = {table: _sound_rows(remade, table) for table in schema.tables(1)}

    # Later tables begin wherever there was room. Each is known by the shape of its rows.
    later_tables = [table for table in schema.tables() if table not in found]
    pages_of_format_1 = len(format_1) // pages.SIZE
    unknown_rows = []
    for root in pages.table_roots(data):
        if root > pages_of_format_1:
            unknown_rows += _rows_under(data, root)
    for table in later_tables:
        found[table] = [row for row in unknown_rows if _has_shape_of(table, row)]
    return found


def _rows_under(data: bytes, root: int) -> list[_Row]:
    """The rows of whichever table begins on this page."""
    with closing(_blank(0)) as probe:
        declared = ", ".join(f"{name} DEFAULT x''" for name in _PROBE_COLUMNS)
        probe.execute(f"CREATE TABLE probe ({declared})")
        probe.execute("PRAGMA writable_schema = ON")
        probe.execute("UPDATE sqlite_master SET rootpage = ?", (root,))
        first_page = probe.serialize()[: pages.SIZE]
    with closing(_patched(data, first_page)) as db:
        found = _readable_rows(db, f"SELECT rowid, {', '.join(_PROBE_COLUMNS)} FROM probe")
    return [[value for value in row[1:] if value != _ABSENT] for row in found]


def _has_shape_of(table: str, row: _Row) -> bool:
    columns = rows.columns(table).values()
    if len(row) != len(columns):
        return False
    for value, types in zip(row, columns, strict=True):
        is_whole_real = float in types and isinstance(value, int)  # As SQLite stores 0.0.
        if not (isinstance(value, types) or is_whole_real):
            return False
    return True


def _blank(version: int) -> sqlite3.Connection:
    db = rows.prepare(sqlite3.connect(":memory:"))
    db.execute(f"PRAGMA page_size = {pages.SIZE}")
    schema.migrate(db, version)
    return db


def _patched(data: bytes, beginning: bytes) -> sqlite3.Connection:
    """The file in memory, with a sound beginning in the place of its own."""
    image = bytearray(beginning + data[len(beginning) :])
    image += bytes(-len(image) % pages.SIZE)
    image[_PAGE_COUNT] = bytes(4)
    db = rows.prepare(sqlite3.connect(":memory:"))
    db.deserialize(image)
    db.execute("PRAGMA writable_schema = ON")  # One bad declaration then hides no other table.
    return db


def _reads_whole(db: sqlite3.Connection, table: str) -> bool:
    try:
        rows.check_types(db, table)
    except SQL_ERRORS:
        return False
    return True


def _sound_rows(db: sqlite3.Connection, table: str) -> list[_Row]:
    types, sound = rows.columns(table), []
    for row in _readable_rows(db, f"SELECT rowid, {', '.join(types)} FROM {table}"):
        values = [
            value if isinstance(value, types[name]) else _STAND_INS.get(name)
            for name, value in zip(types, row[1:], strict=True)
        ]
        if _has_shape_of(table, values):
            sound.append(values)
    return sound


def _readable_rows(db: sqlite3.Connection, query: str) -> list[sqlite3.Row]:
    """The query gives each row's rowid first."""
    try:
        db.execute(f"{query} LIMIT 0")
    except SQL_ERRORS:  # There is no such table.
        return []
    by_rowid: dict[int, sqlite3.Row] = {}
    try:
        for row in db.execute(query):
            by_rowid[row[0]] = row
    except SQL_ERRORS:
        by_rowid |= _rows_one_by_one(db, query)
    return list(by_rowid.values())


def _rows_one_by_one(db: sqlite3.Connection, query: str) -> dict[int, sqlite3.Row]:
    """A scan stops at the first bad page. Asking for each row in turn gets past it."""
    by_rowid: dict[int, sqlite3.Row] = {}
    wanted, misses = 0, 0
    while misses < _MOST_MISSES:
        try:
            row = db.execute(f"{query} WHERE rowid >= ? LIMIT 1", (wanted,)).fetchone()
        except SQL_ERRORS:
            wanted, misses = wanted + 1, misses + 1
            continue
        if row is None:
            break
        rowid = row[0]
        by_rowid[rowid] = row
        if rowid >= wanted:
            wanted, misses = rowid + 1, 0
        else:  # A damaged page has led backwards.
            wanted, misses = wanted + 1, misses + 1
    return by_rowid
