import pytest

from ludo_access import Position, legal_moves
from ludo_access.engine import events
from ludo_access.engine import events as e
from ludo_access.engine.moves import Move, Piece
from ludo_access.engine.threats import Threat, after_moving, before_moving, threats_to

FAR = "yellow=yard,yard turn=red"


def threat(attacker, roll, victim):
    return Threat(Piece(*attacker), roll, Piece(*victim))


@pytest.mark.parametrize(
    ("notation", "roll", "expected"),
    [
        (f"red=yard,56 {FAR}", 6, [e.Entered(1), e.RollsAgain()]),
        (f"red=56,5 {FAR}", 2, []),
        (f"red=5,56 {FAR}", 3, [e.ReachedSafety(8)]),
        (f"red=50,56 {FAR}", 1, [e.ReachedSafety(51)]),
        (f"red=51,56 {FAR}", 1, []),
        (f"red=55,yard {FAR}", 1, [e.ReachedGoal(1)]),
        (f"red=55,56 {FAR}", 1, [e.ReachedGoal(2)]),
        (f"red=yard,54 {FAR}", 3, [e.NoMove((e.InYard(1), e.Overshoots(2, 2)))]),
        (f"red=yard,56 {FAR} sixes=2", 3, [e.NoMove((e.InYard(1),))]),
        (f"red=54,56 {FAR}", 6, [e.NoMove((e.Overshoots(1, 2),)), e.RollsAgain()]),
        (f"red=5,56 {FAR} sixes=2", 6, [e.ThirdSix()]),
        ("red=3,56 yellow=31,31 turn=red rules=blockades", 4, [e.NoMove((e.Blocked(1, 1, 5),))]),
        (
            "red=3,56 yellow=31,56 turn=red",
            2,
            [e.Captured((Piece(1, 1, 31),))],
        ),
        (
            "red=3 yellow=31 turn=red",
            4,
            [e.Threatened(threat((1, 1, 31), 2, (0, 1, 7)))],
        ),
        (
            "red=1 yellow=35 turn=red",
            3,
            [e.Threatened(threat((0, 1, 4), 5, (1, 1, 35)))],
        ),
        # The threat to piece 2 was there already.
        ("red=18,7 yellow=31,56 turn=red", 1, []),
    ],
)
def test_the_events_of_a_roll(notation, roll, expected):
    position = Position.parse(notation)
    move = next(iter(legal_moves(position, roll)), None)
    outcome = e.outcome_of(position, roll, move)
    assert list(map(repr, outcome.events)) == list(map(repr, expected))
    assert (outcome.before, outcome.roll, outcome.move) == (position, roll, move)


def test_the_yard_threatens_only_an_unsafe_start():
    position = Position.parse("red=26,27 yellow=yard,56 turn=red rules=no-safe-squares")
    assert threats_to(position, Piece(0, 1, 26)) == [threat((1, 1, -1), 6, (0, 1, 26))]
    assert threats_to(position, Piece(0, 2, 27)) == []


def test_threats_come_lowest_roll_first():
    position = Position.parse("red=7,56 yellow=29,32 turn=red")
    assert [each.roll for each in threats_to(position, Piece(0, 1, 7))] == [1, 4]


def test_a_piece_before_and_after_its_move():
    position, move = Position.parse("red=1,1 yellow=1,4 turn=yellow"), Move(2, 4, 7)
    assert (before_moving(position, move), after_moving(position, move)) == ((1, 2, 4), (1, 2, 7))


@pytest.mark.parametrize(
    ("notation", "roll", "moves"),
    [
        ("red=3,56 yellow=31,56 turn=red rules=blockades", 4, [Move(1, 3, 7)]),
        ("red=yard yellow=1 turn=red rules=enter-on-one", 6, [Move(1, -1, 0)]),
    ],
)
def test_what_is_no_obstacle(notation, roll, moves):
    assert legal_moves(Position.parse(notation), roll) == moves


def test_an_entry_is_not_blocked_by_what_lies_beyond_the_start():
    position = Position.parse("red=yard,56 yellow=27,27 turn=red rules=blockades")
    assert legal_moves(position, 6) == [Move(1, -1, 0)]


def test_a_blockade_shields_a_piece_from_threats():
    position = Position.parse("red=7,5,5 yellow=29,56,56 turn=red rules=blockades")
    assert threats_to(position, Piece(0, 1, 7)) == []


def test_nobody_can_move_once_the_game_is_over():
    assert legal_moves(Position(((56,), (1,)), seat=1), 1) == []


def test_the_turn_stays_with_whoever_wins_or_earns_a_bonus():
    for notation in ("red=1 yellow=55", "red=1,1 yellow=55,1 rules=goal-bonus"):
        position = Position.parse(f"{notation} turn=yellow")
        assert e.outcome_of(position, 1, Move(1, 55, 56)).after.seat == 1


def test_a_piece_that_cannot_move_hides_none_after_it():
    position = Position.parse("red=yard,55,3,9 yellow=31,31,56,56 turn=red rules=blockades")
    assert legal_moves(position, 4) == [Move(4, 9, 13)]


def test_pieces_begin_in_the_yard():
    assert str(Position.opening(2, 2)) == "red=yard,yard yellow=yard,yard turn=red"


def test_events_of_different_kinds_differ_and_none_is_false():
    assert events.ThirdSix() and events.ThirdSix() != events.RollsAgain()
    assert events.Entered(1) != events.InYard(1)
