"""The cross-shaped board in plain ASCII, for those who see."""

import re
from itertools import groupby

from ludo_access.engine.board import (
    ARM,
    GOAL,
    LAST_RING_STEP,
    PIECES,
    RING,
    STARS,
    STARTS,
    TABLES,
    YARD,
)
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of
from ludo_access.language import noun, series, tr
from ludo_access.narration.announcement import Announcement, DrawnRow, cells, filled_rows
from ludo_access.narration.picture.geometry import (
    ARROWS,
    CENTER,
    LETTERS,
    SIZE,
    Cell,
    cell_at,
    ring_cell,
)

_CELL_WIDTH = 2
_NOTE_WIDTH = 39  # Some terminals add an empty row after one that fills all 40 columns.
_AFTER_A_PAUSE = re.compile(r"(?<=[,:] )|(?<=[、：])")


def draw(position: Position, with_legend: bool) -> Announcement:
    """Draw the board in 40 columns. A stack is too wide for its square, so it is told below."""
    grid = _empty_board(TABLES[len(position.steps)])
    crowds: list[str] = []
    for cell, label in _labels(position).items():
        if len(label) <= _CELL_WIDTH:
            grid[cell] = label
        else:
            grid[cell] = f"+{len(crowds) + 1}"
            crowds.append(f"{grid[cell]} {label}")
    rows = [
        "".join(grid.get((row, column), "").ljust(_CELL_WIDTH) for column in range(SIZE)).rstrip()
        for row in range(SIZE)
    ]
    rows += _wrapped(_finished(position))
    if crowds:
        rows += _wrapped(tr("Crowded squares: {crowds}.", crowds=series(crowds)))
    if with_legend:
        rows += _wrapped(tr("R1 red piece 1, * star, > start, r home column, _ yard, # goal."))
    spoken = tr("The board is drawn on the screen. Type board to hear it.")
    return [[DrawnRow(row, spoken="" if index else spoken)] for index, row in enumerate(rows)]


def _empty_board(colors: tuple[int, ...]) -> dict[Cell, str]:
    grid = {ring_cell(square): "*" if square in STARS else "." for square in range(RING)}
    grid |= {ring_cell(square): ARROWS[square // ARM] for square in STARTS}
    for color, letter in enumerate(LETTERS):
        grid |= {cell_at(color, step): letter.lower() for step in range(LAST_RING_STEP + 1, GOAL)}
    for color in colors:
        grid |= {cell_at(color, YARD, number): "_" for number in range(1, PIECES + 1)}
    return grid | {CENTER: "#"}


def _labels(position: Position) -> dict[Cell, str]:
    """Who stands on each occupied cell, as in R1, or R12Y3 for a stack."""
    colors = TABLES[len(position.steps)]
    standing: dict[Cell, list[Piece]] = {}
    for seat, color in enumerate(colors):
        for piece in pieces_of(position, seat):
            standing.setdefault(cell_at(color, piece.step, piece.number), []).append(piece)
    return {
        cell: "".join(
            LETTERS[colors[seat]] + "".join(str(piece.number) for piece in own)
            for seat, own in groupby(pieces, lambda piece: piece.seat)
        )
        for cell, pieces in standing.items()
    }


def _finished(position: Position) -> str:
    colors = TABLES[len(position.steps)]
    counts = series(
        noun(
            "{letter} {color} {done}", letter=LETTERS[color], color=noun(name), done=own.count(GOAL)
        )
        for color, name, own in zip(colors, position.colors, position.steps, strict=True)
    )
    return tr("In the goal: {counts}.", counts=counts)


def _wrapped(note: str) -> list[str]:
    """Break a note between the items of its list, and within one only if it is too wide."""
    parts: list[str] = []
    for item in _AFTER_A_PAUSE.split(note):
        parts += [item] if cells(item) <= _NOTE_WIDTH else re.split("(?<= )", item)
    return filled_rows(parts, _NOTE_WIDTH)
