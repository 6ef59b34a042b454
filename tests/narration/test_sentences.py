"""Lines that were obscure or misleading, each in the place where it is met."""

import re

import pytest

from ludo_access import Position, legal_moves, play
from ludo_access.dialog.completion import as_taught
from ludo_access.engine.moves import Piece
from ludo_access.engine.risk import capture_risk
from ludo_access.language import using_language, writing
from ludo_access.narration.announcement import VERBOSITIES, cells, fitted, lines, written
from ludo_access.narration.sentences import about
from tests.support.talk import Talk

TWO_HUNTED = "red=5,20,yard yellow=30,29,45 turn=red"
FOUR = "red=10,yard green=47,yard yellow=yard,yard blue=21,yard turn=red"


@pytest.mark.parametrize(
    ("rules", "dice", "told"),
    [
        ("", (6, 6, 3), "Yellow enters 2 pieces, then moves 3."),
        ("", (6, 6, 6), "Yellow enters 2 pieces. A third six ends the turn."),
        (" rules=enter-on-one", (6, 1), "Yellow enters 2 pieces, the last on a 1."),
    ],
)
def test_entries_in_a_row_share_a_sentence(rules, dice, told):
    talk = Talk("red=1,56,56 yellow=yard,yard,56 turn=red" + rules, dice=(2, *dice))
    assert talk("roll").splitlines()[-1] == told


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_that_every_move_leaves_safety_is_said_once(verbosity):
    talk = Talk("red=8,13 yellow=31,55 turn=red", dice=(4,))
    told = talk(f"set verbosity {verbosity}", "roll")
    assert told.endswith("\nAll leave safety.") and told.count("safety") == 1


def test_when_either_piece_could_escape_each_move_names_the_one_that_it_leaves():
    talk = Talk("red=5,20 yellow=26,41 turn=red", dice=(4,))
    assert talk("set verbosity minimal", "roll").splitlines()[1:] == [
        "Piece 1 chases. Leaves piece 2 in danger.",
        "Piece 2 reaches 24. Leaves piece 1 in danger.",
    ]


def test_a_computers_goal_never_has_the_words_of_the_players_own(language):
    talk = Talk("red=55,1,56 yellow=55,yard,56 turn=red", dice=(1, 1))
    own, theirs = talk("set verbosity brief", "roll", "1").splitlines()[:2]
    assert own not in writing().sentences(theirs)


@pytest.mark.parametrize(
    ("position", "humans", "first"),
    [
        ("red=yard yellow=26 turn=red", 1, "First, on your start: yellow, safe."),
        ("red=yard yellow=29 turn=red", 1, "First, 3 past your start: yellow."),
        ("red=yard yellow=26 turn=red", 2, "First, on Ann's start: yellow's piece 1, safe."),
    ],
)
def test_the_board_begins_from_the_askers_own_start(position, humans, first):
    talk = Talk(position, humans=humans, names=["Ann"])
    assert talk("board").splitlines()[0] == first


def test_a_stack_in_the_home_column_is_told_once():
    told = Talk("red=1,1 yellow=55,55 turn=red")("board")
    assert told.count("Home column") == 1 and "2 yellow pieces, 1 from the goal" in told


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("en", "Green and blue are 2 behind."),
        ("ja", "2マス後ろに、緑と青がいます。"),
        ("es", "El verde y el azul están a 2 por detrás."),
    ],
)
def test_rivals_equally_far_behind_share_a_sentence(code, told):
    with using_language(code):
        assert told in Talk(FOUR)("where 1")


def test_four_pieces_are_not_listed_one_by_one():
    assert Talk(Position.opening(2))("pieces") == "All your pieces are in the yard."
    talk = Talk("red=1,2,3,4 yellow=55,55,55,55 turn=red", dice=(1,))
    assert talk("roll", "7").endswith("Choose a piece from 1 to 4.")


def test_the_only_piece_is_not_first_in_the_goal_when_its_owner_comes_second():
    talk = Talk("red=55 green=56 yellow=1 turn=red rules=play-on", dice=(1,))
    assert talk("roll").startswith("You roll 1. Piece 1 reaches the goal.\nYou finish second.")


def test_spanish_says_who_eats_whose_piece():
    with using_language("es"):
        talk = Talk("red=14,10 yellow=38,yard turn=red", dice=(2,))
        assert talk("peligro").startswith("El amarillo con un 2 puede comerte la ficha 1.")
        assert talk("tirar", "2").startswith("Te comes una ficha del amarillo.")
        talk = Talk("red=14,56 yellow=38,yard turn=red", dice=(1, 3))
        assert "El amarillo avanza 3 y te come la ficha 1." in talk("tirar")
        talk = Talk("red=1 green=yard yellow=6 blue=yard turn=red", dice=(1, 2, 3, 5))
        assert "El verde y el azul sacan un 2 y un 5, y no salen." in talk("tirar")


def test_the_rules_of_a_team_game_open_with_the_team(language):
    word = {"en": "team", "ja": "チーム", "es": "pareja"}[language]
    assert word in Talk(FOUR + " rules=teams")("rules").splitlines()[0]
    assert word not in Talk(FOUR)("rules")


def test_tab_reads_out_japanese_words_as_they_are_taught():
    with using_language("ja"):
        assert as_taught("せ") == ["成績", "設定", "接続状況"]


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_moves_tells_the_size_of_each_danger_and_the_roll_does_not(language, verbosity):
    talk, position = Talk(TWO_HUNTED, dice=(2,)), Position.parse(TWO_HUNTED)
    rolled = talk(f"set verbosity {verbosity}", "roll")
    sizes = []
    for move, line in zip(legal_moves(position, 2), talk("moves").splitlines()[1:], strict=False):
        size = about(capture_risk(play(position, 2, move), Piece(0, move.piece, move.to)))
        sizes.append(size.forms.get("bare", size))
        assert sizes[-1] in line and sizes[-1] not in rolled
    assert len(set(sizes)) == 2


def test_moves_sizes_the_danger_of_a_piece_that_is_left_behind_and_the_menu_has_it():
    talk = Talk("red=24,0,yard,yard yellow=47,yard,yard,yard turn=red", dice=(1,))
    told = talk("set verbosity minimal", "roll", "moves")
    assert told.endswith("Piece 1 escapes.\nPiece 2 moves. Leaves piece 1 in danger: about 1 in 5.")
    assert talk.pick("Questions", "Moves and their risks") == told


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Short. Words: " + ", ".join(["overshoots"] * 9) + "."),
        ("ja", "短い文。用語は、" + "、".join(["ゴール前の列"] * 9) + "です。"),
    ],
)
def test_a_sentence_longer_than_the_screen_is_broken_between_words(code, text):
    with using_language(code):
        rows = [written(row) for row in fitted(lines(text), 30)]
    assert max(map(cells, rows)) <= 30
    words = [word for row in rows for word in re.findall(r"\w+", row)]
    assert words == re.findall(r"\w+", text)


def test_one_blockade_and_one_owner_are_each_named_once():
    talk = Talk("red=11,12,54 yellow=39,39,yard turn=red rules=blockades", dice=(4,))
    blocked = "You roll 4. No move: pieces 1 and 2 are blocked by yellow, piece 3 needs a 2."
    assert talk("roll").startswith(blocked)
    assert "ふさがれています。3番の" in talk("set language ja", "last")
    start = "red=3,5 green=55,55 yellow=21,55 turn=green"
    talk = Talk(start, dice=(2, 6, 1), humans=2, names=["Ann", "Ben"])
    assert "Yellow threatens Ann's pieces 1 and 2." in talk("set verbosity brief", "roll")
