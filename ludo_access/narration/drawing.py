"""The cross-shaped board in plain ASCII, for those who see."""

from itertools import groupby

from ludo_access.engine.board import (
    ARM,
    GOAL,
    LAST_RING_STEP,
    RING,
    STARS,
    STARTS,
    TABLES,
    YARD,
    on_ring,
    ring_square,
)
from ludo_access.engine.moves import Piece
from ludo_access.engine.position import Position
from ludo_access.engine.threats import pieces_of
from ludo_access.language import noun, series, tr
from ludo_access.narration.announcement import Announcement, DrawnRow

Cell = tuple[int, int]  # Row and column, on a grid of 15 by 15.
LETTERS = "RGYB"
_SIZE, _WIDTH = 15, 5
# Red's quarter of the board. Each other color's is the one before, turned a quarter clockwise.
_ARM_CELLS = [*((6, n) for n in range(1, 6)), *((n, 6) for n in range(5, -1, -1)), (0, 7), (0, 8)]
_YARD_CELLS = [(2, 2), (2, 3), (3, 2), (3, 3)]
_ARROWS = ">v<^"


def _turned(cell: Cell, quarters: int) -> Cell:
    return cell if quarters == 0 else _turned((cell[1], _SIZE - 1 - cell[0]), quarters - 1)


def _ring_cell(square: int) -> Cell:
    return _turned(_ARM_CELLS[square % ARM], square // ARM)


def cell_of(color: int, piece: Piece) -> Cell:
    if on_ring(piece.step):
        return _ring_cell(ring_square(color, piece.step))
    if piece.step == YARD:
        return _turned(_YARD_CELLS[piece.number - 1], color)
    return _turned((7, piece.step - LAST_RING_STEP), color)


def _empty_board(colors: tuple[int, ...]) -> dict[Cell, str]:
    grid = {_ring_cell(square): "*" if square in STARS else "." for square in range(RING)}
    grid |= {_ring_cell(square): f"({_ARROWS[square // ARM]})" for square in STARTS}
    for color in range(4):
        grid |= {_turned((7, n), color): LETTERS[color].lower() for n in range(1, 6)}
    grid |= {_turned(cell, color): "_" for color in colors for cell in _YARD_CELLS}
    return grid | {(7, 7): "#"}


def draw(position: Position) -> Announcement:
    colors = TABLES[len(position.steps)]
    grid = _empty_board(colors)
    crowds: list[str] = []
    standing: dict[Cell, list[Piece]] = {}
    for seat, color in enumerate(colors):
        for piece in pieces_of(position, seat):
            standing.setdefault(cell_of(color, piece), []).append(piece)
    for cell, pieces in standing.items():
        label = "".join(
            LETTERS[colors[seat]] + "".join(str(piece.number) for piece in own)
            for seat, own in groupby(pieces, lambda piece: piece.seat)
        )
        if len(label) >= _WIDTH:
            crowds.append(f"+{len(crowds) + 1} {label}")
            label = f"+{len(crowds)}"
        on_star = grid.get(cell) == "*" and len(label) < _WIDTH - 1
        grid[cell] = label + "*" * on_star
    rows = [
        "".join(grid.get((row, column), "").center(_WIDTH) for column in range(_SIZE)).rstrip()
        for row in range(_SIZE)
    ]
    finished = series(
        noun(
            "{letter} {color} {done}", letter=LETTERS[color], color=noun(name), done=own.count(GOAL)
        )
        for color, name, own in zip(colors, position.colors, position.steps, strict=True)
    )
    rows.append(tr("In the goal: {counts}.", counts=finished))
    rows.append(tr("R1 red piece 1, * star, (>) start, r home column, _ yard, # goal."))
    if crowds:
        rows.append(tr("Crowded squares: {crowds}.", crowds=series(crowds)))
    spoken = tr("The board is drawn on the screen. Type board to hear it.")
    return [[DrawnRow(row, spoken="" if index else spoken)] for index, row in enumerate(rows)]
