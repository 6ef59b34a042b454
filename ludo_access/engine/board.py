"""The geometry of the board. Every color counts steps from its own start square."""

COLORS = ("red", "green", "yellow", "blue")
# The color indexes in play, in seat order, for each number of players.
TABLES = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}

YARD = -1
START = 0
LAST_RING_STEP = 50
GOAL = 56
RING = 52
ARM = 13
PIECES = 4
FACES = (1, 2, 3, 4, 5, 6)

STARTS = frozenset({0, 13, 26, 39})
STARS = frozenset({8, 21, 34, 47})
SAFE_STEPS = STARTS | STARS


def on_ring(step: int) -> bool:
    return START <= step <= LAST_RING_STEP


def in_home_column(step: int) -> bool:
    return LAST_RING_STEP < step < GOAL


def ring_square(color: int, step: int) -> int:
    """The square of a color's step, counted from red's start, so that colors can be compared."""
    return (ARM * color + step) % RING


def step_of_square(color: int, square: int) -> int:
    """How far a ring square is from a color's start; 51 is the square it never visits."""
    return (square - ARM * color) % RING
