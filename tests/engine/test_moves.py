import pytest

from ludo_access import IllegalMoveError, InvalidRollError, Position, choose_move, legal_moves, play
from ludo_access.engine import events
from ludo_access.engine.events import outcome_of
from tests.support.games import random_rolls
from tests.support.program import EXAMPLE

SAFE = {0, 8, 13, 21, 26, 34, 39, 47}


def after(notation, *rolls):
    position = Position.parse(notation)
    for roll in rolls:
        position = play(position, roll, next(iter(legal_moves(position, roll)), None))
    return str(position)


@pytest.mark.parametrize(
    ("roll", "moves", "choice"),
    [
        (1, [(1, 18, 19), (2, 53, 54)], 2),
        (2, [(1, 18, 20), (2, 53, 55)], 2),
        (3, [(1, 18, 21), (2, 53, 56)], 2),
        (4, [(1, 18, 22)], 1),
        (5, [(1, 18, 23)], 1),
        (6, [(1, 18, 24), (3, -1, 0), (4, -1, 0)], 3),
    ],
)
def test_worked_example(roll, moves, choice):
    position = Position.parse(EXAMPLE)
    assert [move[:3] for move in legal_moves(position, roll)] == moves
    assert [bool(move.captures) for move in legal_moves(position, roll)] == [roll == 4] * len(moves)
    assert choose_move(position, roll).piece == choice


@pytest.mark.parametrize(
    ("start", "rolls", "end"),
    [
        ("red=yard yellow=yard turn=red", [6], "red=0 yellow=yard turn=red sixes=1"),
        ("red=yard yellow=yard turn=red", [6, 6, 6], "red=6 yellow=yard turn=yellow"),
        ("red=53 yellow=yard turn=red", [6], "red=53 yellow=yard turn=red sixes=1"),
        ("red=50 yellow=yard turn=red sixes=1", [6], "red=56 yellow=yard turn=red"),
        ("red=1,2 yellow=30,30 turn=red", [3], "red=4,2 yellow=yard,yard turn=yellow"),
        ("red=5 yellow=34 turn=red", [3], "red=8 yellow=34 turn=yellow"),
        ("red=49 yellow=25 turn=red", [2], "red=51 yellow=25 turn=yellow"),
        ("red=5 green=1 yellow=1 turn=yellow", [1], "red=5 green=1 yellow=2 turn=red"),
    ],
)
def test_standard_rules(start, rolls, end):
    assert after(start, *rolls) == end


@pytest.mark.parametrize(
    ("rule", "start", "rolls", "end"),
    [
        ("enter-on-one", "red=yard yellow=9 turn=red", [1], "red=0 yellow=9 turn=yellow"),
        (
            "three-tries",
            "red=56,yard yellow=9,9 turn=red",
            [1, 2],
            "red=56,yard yellow=9,9 turn=red tries=2",
        ),
        ("three-tries", "red=yard yellow=9 turn=red", [1, 2, 3], "red=yard yellow=9 turn=yellow"),
        ("three-tries", "red=yard yellow=9 turn=red", [1, 6], "red=0 yellow=9 turn=red sixes=1"),
        (
            "three-tries",
            "red=55,yard yellow=9,9 turn=red",
            [2],
            "red=55,yard yellow=9,9 turn=yellow",
        ),
        ("blockades", "red=1,56 yellow=30,30 turn=red", [5], "red=1,56 yellow=30,30 turn=yellow"),
        (
            "blockades",
            "red=yard,56 yellow=26,26 turn=red",
            [6],
            "red=yard,56 yellow=26,26 turn=red sixes=1",
        ),
        ("blockades", "red=8,56 yellow=34,34 turn=red", [2], "red=10,56 yellow=34,34 turn=yellow"),
        (
            "no-safe-squares",
            "red=yard yellow=26 turn=red",
            [6],
            "red=0 yellow=yard turn=red sixes=1",
        ),
        ("capture-bonus", "red=1 yellow=30 turn=red sixes=2", [3], "red=4 yellow=yard turn=red"),
        ("goal-bonus", "red=55,1 yellow=9,9 turn=red", [1], "red=56,1 yellow=9,9 turn=red"),
        ("easy-finish", "red=55,1 yellow=9,9 turn=red", [4], "red=56,1 yellow=9,9 turn=yellow"),
        ("unlimited-sixes", "red=1 yellow=9 turn=red", [6, 6, 6, 6], "red=25 yellow=9 turn=red"),
    ],
)
def test_house_rules(rule, start, rolls, end):
    assert after(f"{start} rules={rule}", *rolls) == f"{end} rules={rule}"


def walked_moves(position, roll):
    """The rules again, square by square and with no tables, as an oracle."""
    rules, seat = position.rules, position.seat
    starts = [13 * ["red", "green", "yellow", "blue"].index(color) for color in position.colors]

    def rivals_at(step):
        return [
            (rival, number)
            for rival, own in enumerate(position.steps)
            for number, at in enumerate(own, 1)
            if rival != seat and not (rules.teams and abs(rival - seat) == 2)
            if 0 <= at <= 50 and step <= 50
            if (starts[rival] + at) % 52 == (starts[seat] + step) % 52
        ]

    for number, step in enumerate(position.steps[seat], 1):
        path = [0] if step == -1 else list(range(step + 1, step + roll + 1))
        if step == 56 or (roll == 6 and position.sixes == 2):
            continue
        if step == -1 and roll != 6 and not (roll == 1 and rules.enter_on_one):
            continue
        if path[-1] > 56 and not rules.easy_finish:
            continue
        stacks = ([rival for rival, _ in rivals_at(square)] for square in path)
        if rules.blockades and any(len(set(stack)) < len(stack) for stack in stacks):
            continue
        to = min(path[-1], 56)
        yield number, to, [] if to in SAFE and not rules.no_safe_squares else rivals_at(to)


def test_random_games_agree_with_the_oracle_and_keep_the_invariants():
    captures = 0
    for position, roll, move in random_rolls(seed=1, games=120):
        found = [(m.piece, m.to, [c[:2] for c in m.captures]) for m in legal_moves(position, roll)]
        assert found == list(walked_moves(position, roll)), (position, roll)
        reached = play(position, roll, move)
        assert Position.parse(str(reached)) == reached
        expected = [list(own) for own in position.steps]
        if move:
            expected[position.seat][move.piece - 1] = move.to
            for seat, number, _ in move.captures:
                expected[seat][number - 1] = -1
                captures += 1
        assert list(map(list, reached.steps)) == expected
        done = {seat for seat, own in enumerate(expected) if set(own) == {56}}
        if position.rules.teams:
            assert reached.is_over == (done >= {0, 2} or done >= {1, 3})
        else:
            assert reached.is_over == (len(done) == (len(expected) - 1) ** position.rules.play_on)
        waiting = [
            s % len(expected) for s in range(position.seat + 1, 9) if s % len(expected) not in done
        ]
        stays = {position.seat} if reached.is_over else {position.seat, waiting[0]} - done
        assert reached.seat in stays
    assert captures > 300


def test_events_tell_what_happened():
    def kinds(notation, roll):
        position = Position.parse(notation)
        found = outcome_of(position, roll, choose_move(position, roll)).events
        return [type(event).__name__ for event in found]

    assert kinds(EXAMPLE, 4) == ["Captured"]
    assert kinds(EXAMPLE, 5) == ["Threatened"]
    assert kinds(EXAMPLE, 6) == ["Entered", "RollsAgain"]
    assert kinds(f"{EXAMPLE} sixes=2", 6) == ["ThirdSix"]
    assert kinds("red=5 yellow=yard turn=red", 3) == ["ReachedSafety"]
    assert kinds("red=55 yellow=yard turn=red", 1) == ["ReachedGoal"]
    stuck = Position.parse("red=54,yard,1 yellow=30,30,2 turn=red rules=blockades")
    why = (events.Overshoots(1, 2), events.InYard(2), events.Blocked(3, 1, 4))
    assert outcome_of(stuck, 5, None).events == (events.NoMove(why),)


@pytest.mark.parametrize("roll", [0, 7, -1, 2.0, "3", None, True])
def test_a_bad_roll_is_refused(roll):
    for call in (legal_moves, choose_move, lambda position, roll: play(position, roll, None)):
        with pytest.raises(InvalidRollError):
            call(Position.parse(EXAMPLE), roll)


def test_an_illegal_move_is_refused():
    position, won = Position.parse(EXAMPLE), Position.parse("red=56 yellow=3 turn=red")
    for call in [(position, 3, None), (position, 3, legal_moves(position, 2)[0]), (won, 1, None)]:
        with pytest.raises(IllegalMoveError):
            play(*call)
    assert legal_moves(won, 6) == []


@pytest.mark.parametrize("change", [{"to": 21.0}, {"origin": 18.0}, {"piece": True}])
def test_a_move_is_made_of_whole_numbers(change):
    position = Position.parse(EXAMPLE)
    with pytest.raises(IllegalMoveError):
        play(position, 3, legal_moves(position, 3)[0]._replace(**change))


def test_a_blocked_entry_on_a_one_is_told_as_blocked():
    position = Position.parse("red=yard,56 yellow=26,26 turn=red rules=blockades,enter-on-one")
    assert outcome_of(position, 1, None).events[0] == events.NoMove((events.Blocked(1, 1, 0),))


def test_a_position_knows_who_has_finished():
    won, going = Position.parse("red=3 yellow=56 turn=red"), Position.parse(EXAMPLE)
    assert (won.finished, won.winners, won.is_over) == ((1,), (1,), True)
    assert (going.finished, going.winners, going.is_over) == ((), (), False)


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [
        ("red=1 green=1 yellow=30 blue=1 turn=red", 3, "red=4 green=1 yellow=30 blue=1 turn=green"),
        (
            "red=12 green=2 yellow=1 blue=28 turn=red",
            3,
            "red=15 green=yard yellow=1 blue=yard turn=green",
        ),
        (
            "red=50 green=56 yellow=1 blue=1 turn=red",
            6,
            "red=56 green=56 yellow=1 blue=1 turn=yellow",
        ),
        (
            "red=56 green=1 yellow=55 blue=1 turn=yellow",
            1,
            "red=56 green=1 yellow=56 blue=1 turn=yellow",
        ),
    ],
    ids=["partners share", "both rivals fall", "a finisher passes the turn", "the team wins"],
)
def test_teams(start, roll, end):
    assert after(f"{start} rules=teams", roll) == f"{end} rules=teams"
