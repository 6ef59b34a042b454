"""Lines that once misled a listener, or wore on one, as they are said now."""

import re
from itertools import islice

import pytest

from ludo_access import Position
from ludo_access.coach.facts.fact import Fact, FactKind
from ludo_access.engine.moves import Move, Piece
from ludo_access.game.table import Seat
from ludo_access.language import using_language
from ludo_access.narration.announcement import VERBOSITIES, written
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching.reasons import fact_in_words
from ludo_access.narration.play import choices
from ludo_access.narration.sentences import duration
from tests.support.games import random_rolls
from tests.support.talk import Talk


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_no_two_moves_differ_only_in_their_number(language, verbosity):
    for position, roll, _ in islice(random_rolls(seed=3, games=4), 0, None, 3):
        offered = choices.offers(Cast(position.colors, [position.seat]), verbosity, position, roll)
        sounds = [text.replace(str(piece), "", 1) for piece, text in offered]
        assert len(set(sounds)) == len(sounds), offered


def test_moves_that_are_alike_say_where_they_land():
    position = Position.parse("red=2,28,15 yellow=32,6,56 turn=red")
    told = ["Piece 1 chases yellow from 3.", "Piece 2 chases yellow from 29."]
    offered = choices.options(Cast(position.colors, [0]), "brief", position, 1)
    assert [written(each[:1]) for each in offered[:2]] == told


@pytest.mark.parametrize(
    ("code", "verbosity", "position", "dice", "line"),
    [
        ("en", "brief", "red=1 yellow=yard", (1, 6, 5), "Yellow enters."),
        ("es", "brief", "red=1 yellow=1", (1, 2), "El amarillo avanza 2."),
        ("ja", "brief", "red=1 yellow=1", (1, 6, 3), "黄色は9マス進みました。"),
        ("es", "normal", "red=28 yellow=3", (1,), "al amarillo en la 29. El amarillo pierde 3"),
        ("es", "brief", "red=28 yellow=1", (1, 2), "te come la ficha 1. Pierdes 29 casillas."),
        ("es", "normal", "red=28,1 yellow=3,yard", (1,), "La ficha 1 se come al amarillo"),
        (
            "ja",
            "normal",
            "red=28 yellow=3",
            (1,),
            "黄色のコマを取りました。黄色のコマは3マス戻って、ふりだしです。",
        ),
    ],
)
def test_a_round(code, verbosity, position, dice, line):
    with using_language(code):
        talk = Talk(f"{position} turn=red", dice=dice)
    assert line in talk(f"set verbosity {verbosity}", "roll")


def test_a_roll_that_is_certain_is_no_fraction():
    fact = Fact(FactKind.AVOIDS_FORCING, None, None, Piece(0, 1, 5), other_size=6)
    told = fact_in_words(Cast(("red", "yellow"), [0]), fact, Move(1, 5, 6, ()), Move(2, 9, 10, ()))
    assert told == "moving piece 2 would let every roll force a piece into danger"


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("en", ["half a second", "a second and a half", "2 seconds", "0.35 seconds"]),
        ("es", ["medio segundo", "un segundo y medio", "2 segundos", "0,35 segundos"]),
        ("ja", ["0.5秒", "1秒半", "2秒", "0.35秒"]),
    ],
)
def test_a_time_is_told_in_seconds(code, told):
    with using_language(code):
        assert [duration(each) for each in (500, 1500, 2000, 350)] == told
        assert told[1] in Talk()("set scan 1500")


def test_a_house_rule_is_told_by_what_it_does():
    talk = Talk()
    told = talk("new 2 1 head-start easy-finish")
    assert "Piece 1 is out already." in told and "A roll larger than needed also" in told
    assert not re.search("head-start|easy-finish|new standard", told)
    assert "Type new standard" in talk("new 2 1")


def test_a_short_games_rules_wear_out():
    talk, openings = Talk(), []
    for _ in range(3):
        openings.append(talk("new quick"))
        talk("roll")
    assert ["larger than needed" in each for each in openings] == [True, True, False]


def test_a_japanese_hint_says_which_move_has_which_chance():
    with using_language("ja"):
        told = Talk("red=18,30 yellow=48,55 turn=red", dice=(4,))("roll", "hint")
    assert re.search(r"勝てるのは、1番なら100回中\d+回、\d番なら\d+回です。", told)


def test_no_house_rule_is_none():
    with using_language("ja"):
        talk = Talk()
    talk.pick("新しいゲーム", "人数とルール", "長い", "2人", "自分だけ", "中級")
    assert "ハウスルール、なし" in talk.menu


def test_a_rival_speaks_straight_after_the_turn_that_it_speaks_of():
    seats = (Seat(), Seat("fox"), Seat("classic"))
    talk = Talk("red=14,56 green=0,56 yellow=5,56 turn=red", dice=(1, 2, 1), seats=seats)
    _, capture, remark, after = talk("roll").splitlines()
    assert "captures" in capture and remark.startswith("The fox says") and "Yellow" in after


def test_a_hint_gives_the_best_moves_chance_once():
    table = "red=15,30,50,yard green=21,yard,yard,yard yellow=10,yard,yard,56 turn=red"
    told = Talk(table, dice=(6,))("roll", "hint")
    assert told.count("times in 100") == 1
    assert re.search(r"With piece 3 reaching the goal, it is \d+\.", told)


def test_a_chase_that_every_move_gives_is_not_said():
    told = Talk("red=10,20 yellow=41,50 turn=red", dice=(1,))("roll")
    assert "Piece 2" in told and "Chases" not in told


def test_one_person_without_a_name_is_not_several():
    talk = Talk("red=1 yellow=1 turn=red", seats=(Seat(), Seat(name="Ann")))
    assert talk.opening.startswith("Ann is yellow. Another person is red.")
