import pytest

from ludo_access import Position
from ludo_access.engine import neighbors
from ludo_access.engine.board import in_home_column, ring_square, step_of_square
from ludo_access.engine.moves import Piece

RED, YELLOW = 0, 1


def facing(red, yellow):
    """Yellow's step 26 is red's start."""
    return Position.parse(f"red={red} yellow={yellow} turn=red"), Piece(RED, 1, red)


@pytest.mark.parametrize(
    ("red", "yellow", "gap"),
    [(5, 30, 1), (1, 24, 3), (24, 45, 5), (25, 45, None), (8, 34, None), (5, "yard", None)],
)
def test_a_piece_is_behind_only_if_it_has_still_to_pass(red, yellow, gap):
    found = neighbors.nearest_behind(*facing(red, yellow), [YELLOW])
    assert found == (gap and (gap, Piece(YELLOW, 1, yellow)))


@pytest.mark.parametrize(
    ("red", "yellow", "gap"),
    [(5, 32, 1), (45, 24, 5), (45, 25, None), (8, 34, None), (5, 51, None)],
)
def test_a_piece_is_ahead_only_on_the_way_still_to_go(red, yellow, gap):
    found = neighbors.nearest_ahead(*facing(red, yellow), [YELLOW])
    assert found == (gap and (gap, Piece(YELLOW, 1, yellow)))


def test_who_shares_a_square():
    position = Position.parse("red=8,1,1 yellow=35,34,33 turn=red")
    assert neighbors.sharing_square(position, Piece(RED, 1, 8), [YELLOW]) == [Piece(YELLOW, 2, 34)]


def test_the_next_safe_step():
    position, _ = facing(1, 1)
    found = [neighbors.next_safe_step(position, step) for step in (0, 7, 8, 47, 55)]
    assert found == [8, 8, 13, 51, 56]
    assert neighbors.next_safe_step(Position.parse(f"{position} rules=no-safe-squares"), 0) == 51


def test_progress_counts_nothing_for_the_yard_or_the_start():
    position = Position.parse("red=yard,0,5,goal yellow=1,1,1,1 turn=red")
    assert [neighbors.progress(position, seat) for seat in (RED, YELLOW)] == [61, 4]


def test_the_geometry_of_the_board():
    assert [step for step in range(-1, 57) if in_home_column(step)] == [51, 52, 53, 54, 55]
    assert [ring_square(color, 20) for color in range(4)] == [20, 33, 46, 7]
    assert [step_of_square(color, 20) for color in range(4)] == [20, 7, 46, 33]
