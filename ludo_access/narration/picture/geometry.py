"""Where each square lies on the cross-shaped board. Red's yard is at the top left."""

from ludo_access.engine.board import ARM, LAST_RING_STEP, YARD, on_ring, ring_square

Cell = tuple[int, int]  # Row and column.
SIZE = 15
YARD_SIZE = 6
CENTER = (7, 7)
LETTERS = "RGYB"  # By color, as are the arrows in which each leaves its start.
ARROWS = ">v<^"
# Red's quarter of the board. Each other color's is the one before, turned a quarter clockwise.
_ARM_CELLS = [*((6, n) for n in range(1, 6)), *((n, 6) for n in range(5, -1, -1)), (0, 7), (0, 8)]
_YARD_CELLS = [(2, 2), (2, 3), (3, 2), (3, 3)]


def turned(cell: Cell, color: int) -> Cell:
    """The cell that is to this color what the given one is to red."""
    row, column = cell
    for _ in range(color):
        row, column = column, SIZE - 1 - row
    return row, column


def ring_cell(square: int) -> Cell:
    return turned(_ARM_CELLS[square % ARM], square // ARM)


def cell_at(color: int, step: int, number: int = 1) -> Cell:
    """The cell of a color's step. In the yard, each piece's number has one of its own."""
    if step == YARD:
        return turned(_YARD_CELLS[number - 1], color)
    if on_ring(step):
        return ring_cell(ring_square(color, step))
    return turned((CENTER[0], step - LAST_RING_STEP), color)
