import pickle
import sys

import pytest

from ludo_access import NotationError, Position
from ludo_access.engine.errors import Fault
from tests.support.program import EXAMPLE, said


@pytest.mark.parametrize(
    "typed",
    [
        "RED=18,53,Yard,YARD Yellow=48,yard,yard,yard TURN=Red",
        "turn=red  yellow=48, yard, yard, yard   red = 18 , 53,yard,yard\r\n",
        "\ufeffｒｅｄ＝１８，５３，ｙａｒｄ，ｙａｒｄ\u3000yellow=48、yard、yard、yard turn=red",
    ],
)
def test_notation_as_people_type_it(typed):
    assert str(Position.parse(typed)) == EXAMPLE


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("red=goal,1 yellow=0,0 turn=red", "red=56,1 yellow=0,0 turn=red"),
        ("red=1 yellow=56 turn=red sixes=1", "red=1 yellow=56 turn=yellow"),
        ("red=1 yellow=1 turn=red tries=1", "red=1 yellow=1 turn=red"),
        (
            "rules=unlimited-sixes, blockades sixes=2 red=1 yellow=1 turn=red",
            "red=1 yellow=1 turn=red rules=blockades,unlimited-sixes",
        ),
    ],
)
def test_output_has_one_form(typed, written):
    assert str(Position.parse(typed)) == written


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("", Fault.TABLE),
        ("red=1 green=1 turn=red", Fault.TABLE),
        ("red=1 pink=1 turn=red", Fault.FIELD),
        ("red=1 yellow turn=red", Fault.FIELD),
        ("red=1 red=2 yellow=1 turn=red", Fault.REPEATED),
        ("red=57 yellow=1 turn=red", Fault.STEP),
        ("red=-1 yellow=1 turn=red", Fault.STEP),
        ("red=1,,2 yellow=1,2,3 turn=red", Fault.STEP),
        ("red=1,2 yellow=1 turn=red", Fault.PIECE_COUNT),
        ("red=1,1,1,1,1 yellow=1,1,1,1,1 turn=red", Fault.PIECE_COUNT),
        ("red=1 yellow=1", Fault.TURN),
        ("red=1 yellow=1 turn=blue", Fault.TURN),
        ("red=1 yellow=1 turn=red sixes=3", Fault.COUNTER),
        ("red=1 yellow=1 turn=red rules=jokers", Fault.RULE),
        ("red=1 yellow=1 turn=red rules=teams", Fault.TEAMS_OF_FOUR),
        ("red=1 green=1 yellow=1 blue=1 turn=red rules=teams,play-on", Fault.TEAMS_PLAY_ON),
        ("red=56 yellow=56 turn=red rules=play-on", Fault.ALL_FINISHED),
        ("red=56 green=1 yellow=1 turn=red rules=play-on", Fault.FINISHED_TURN),
        ("red=14 green=1 yellow=2 blue=2 turn=red rules=teams", Fault.SHARED_SQUARE),
        ("red=1 yellow=27 turn=red", Fault.SHARED_SQUARE),
        ("red=0 yellow=26 turn=red rules=no-safe-squares", Fault.SHARED_SQUARE),
        ("red=56 yellow=56 turn=red", Fault.TWO_WINNERS),
        pytest.param("red=" + "1" * 10**6, Fault.TOO_LONG, id="too long"),
    ],
)
def test_impossible_positions_are_refused_with_the_reason(typed, fault):
    with pytest.raises(NotationError) as caught:
        Position.parse(typed)
    assert isinstance(caught.value, ValueError)
    assert pickle.loads(pickle.dumps(caught.value)).fault is fault


def test_a_position_is_an_immutable_value():
    position = Position.parse(EXAMPLE)
    assert {position: 1}[Position.parse(EXAMPLE.upper())] == 1
    with pytest.raises(AttributeError):
        position.seat = 1


def test_the_public_interface_loads_nothing_heavy():
    loaded = said(command=[sys.executable, "-c", "import ludo_access, sys; print(*sys.modules)"])
    heavy = {"prompt_toolkit", "numpy", "sqlite3", "pyttsx3", "miniaudio", "gettext"}
    assert heavy.isdisjoint(loaded.split())


@pytest.mark.parametrize(
    ("typed", "fault", "named"),
    [
        pytest.param(" " * 1001, Fault.TOO_LONG, "1000", id="too long"),
        ("red=1 pink=1", Fault.FIELD, "pink=1"),
        ("red=1 red=2", Fault.REPEATED, "red"),
        ("red=57 yellow=1 turn=red", Fault.STEP, "57"),
        ("yellow=1,1 turn=red red=1,", Fault.STEP, '""'),
        ("red=1 yellow=1 turn=red sixes=3", Fault.COUNTER, "sixes=3"),
        ("red=1 yellow=1 turn=red rules=fast", Fault.RULE, "fast"),
        ("red=1 yellow=1 turn=red rules=blockades,", Fault.RULE, '""'),
        ("red=1 yellow=27 turn=red", Fault.SHARED_SQUARE, "yellow=27"),
    ],
)
def test_a_refusal_names_what_is_wrong(typed, fault, named):
    with pytest.raises(NotationError) as refusal:
        Position.parse(typed)
    assert str(refusal.value) == fault.value.format(value=named) and named in str(refusal.value)


def test_a_position_shows_how_to_make_it():
    notation = "red=1 yellow=yard turn=red"
    assert repr(Position.parse(notation.ljust(1000))) == f"Position.parse('{notation}')"
