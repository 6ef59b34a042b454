"""At every level, a choice tells what sets its moves apart."""

import re
from itertools import islice

import pytest

from ludo_access import Position, legal_moves
from ludo_access.coach.options import options
from ludo_access.engine.moves import distinct
from ludo_access.narration.announcement import VERBOSITIES, as_text, cells, written
from ludo_access.narration.cast import Cast
from ludo_access.narration.play import choices
from tests.benchmarks.choices import told_apart
from tests.support.games import finished_game, random_rolls
from tests.support.reasons import standard
from tests.support.talk import Talk


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize(
    ("position", "roll", "pattern"),
    [
        ("red=24,0,yard,yard yellow=47,yard,yard,yard turn=red", 1, "Piece 1 escapes"),
        ("red=8,30 yellow=26,55 turn=red", 1, "Piece 1 leaves safety"),
        ("red=12,2 yellow=36,yard turn=red", 3, "Piece 1(, still danger| stays in danger)"),
        ("red=14,10 yellow=38,yard turn=red", 2, "Piece 1.*\nPiece 2 captures yellow"),
        (
            "red=1,21 green=12,yard yellow=31,yard turn=red",
            4,
            "taking 31 steps.*\n.*taking 12 steps",
        ),
        ("red=1,30 yellow=35,yard turn=red", 3, "Piece 1.* [Cc]has"),
        ("red=10,14 yellow=37,yard turn=red rules=blockades", 4, "Piece 1.* Makes a blockade"),
        (
            "red=10,10,30 yellow=yard,55,55 turn=red rules=blockades",
            2,
            "Piece 1.* Breaks a blockade",
        ),
        ("red=1,30 yellow=36,36 turn=red rules=blockades", 4, "Piece 1.* behind yellow's blockade"),
        ("red=9,2,30 yellow=36,36,55 turn=red rules=blockades", 3, "Piece 1 is blocked by yellow"),
        ("red=51,55 yellow=56,40 turn=red rules=easy-finish", 5, "Piece 2 .*wasting 4 steps"),
        (
            "red=14,10,40 yellow=38,55,55 turn=red",
            2,
            "Piece 3.* Leaves piece 1 in|^Piece 1 escapes",
        ),
    ],
)
def test_what_decides_is_said(verbosity, position, roll, pattern):
    told = Talk(position, dice=(roll,))(f"set verbosity {verbosity}", "roll")
    assert re.search(pattern, told, re.M), told


def test_normal_says_which_piece_a_move_leaves_in_danger():
    told = Talk("red=24,0,yard,yard yellow=47,yard,yard,yard turn=red", dice=(1,))("roll")
    assert told.endswith(
        "Piece 1 escapes, reaching 25.\nPiece 2 reaches 1. Leaves piece 1 in danger."
    )


def test_what_is_true_of_every_move_is_said_once():
    told = Talk("red=8,21 yellow=32,45 turn=red", dice=(1,))("set verbosity minimal", "roll")
    assert told == "Rolled 1.\nPiece 1 reaches 9.\nPiece 2 reaches 22.\nAll risk capture."


@pytest.mark.parametrize("verbosity", VERBOSITIES)
def test_each_place_is_offered_by_its_first_piece(language, verbosity):
    captures = {"en": "captures", "ja": "を取", "es": "come "}[language]
    for position, roll, _ in islice(random_rolls(seed=10, games=6), 0, None, 7):
        moves = distinct(legal_moves(position, roll))
        offered = choices.options(Cast(position.colors, [position.seat]), verbosity, position, roll)
        assert len(offered) >= len(moves), as_text(offered)
        for (first, *_), move in zip(offered, moves, strict=False):
            piece, *numbers = re.findall(r"\d+", first.text)
            assert piece == str(move.piece) and len(numbers) <= 1 + len(move.captures[1:2])
            assert (captures in first.text) == bool(move.captures), written([first])


def test_choices_that_matter_differ_in_a_fact():
    count, shares = told_apart(3, standard(2))
    assert count > 40 and min(best_two for _, best_two in shares.values()) >= 0.9


def test_threats_are_counted_only_for_the_move_that_meets_more_of_them():
    told = Talk("red=5,20,yard yellow=30,29,45 turn=red", dice=(2,))("roll")
    assert "Piece 1 reaches 7. There it has 2 threats.\nPiece 2 reaches 22.\n" in told


def test_turning_home_is_told_apart_from_moving_within_the_home_column():
    told = Talk("red=49,51 yellow=yard,55 turn=red", dice=(3,))("roll").splitlines()
    assert "home" in told[1] and "home" not in told[2]


def test_a_capture_that_also_escapes_says_so():
    told = Talk("red=10,30 yellow=31,40 turn=red", dice=(4,))("roll")
    assert re.search(r"Piece 1 captures .* Escapes too\.", told)


def test_leaving_safety_is_not_mentioned_with_no_rival_near():
    assert "safety" not in Talk("red=8,30 yellow=yard,55 turn=red", dice=(1,))("roll")


def test_a_menu_item_never_drops_a_warning_and_fits_a_braille_line(language):
    warning, warned = {"en": "danger|risks", "es": "peligr", "ja": "危険"}[language], 0
    for seed in range(6):
        for play in finished_game(seed, Position.opening(4)).plays:
            cast = Cast(play.before.colors, [play.before.seat])
            for each in options(play.before, play.roll) if len(play.options) > 1 else ():
                label = choices.selection(cast, play.before, play.roll, each.move).text
                assert cells(label) < choices.SELECTION_CELLS, label
                if each.hunters or each.exposed:
                    warned += 1
                    assert re.search(warning, label), label
    assert warned > 100
