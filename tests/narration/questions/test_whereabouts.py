import re
from itertools import islice, pairwise

import pytest

from ludo_access import Position
from ludo_access.game.dice import chance_of_spread
from ludo_access.narration import records
from ludo_access.narration.announcement import DrawnRow, as_text, cells, fitted, is_drawn
from ludo_access.narration.picture import drawing
from ludo_access.narration.picture.geometry import cell_at
from ludo_access.narration.questions import whereabouts
from ludo_access.narration.sentences import about
from tests.support.games import crowded_positions
from tests.support.talk import Talk

BUSY = "red=18,53,8,yard green=2,yard,56,47 yellow=48,43,yard,yard blue=21,54,yard,yard turn=red"
CROWDED = Position.parse(
    "red=0,0,0,0 green=39,39,39,39 yellow=26,26,26,26 blue=13,13,13,13 turn=red"
)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        (
            "where 1",
            "Piece 1 is at 18, in danger. Yellow is 1 behind. Green is 3 behind. "
            "Yellow is 4 ahead. Next safe square in 3.",
        ),
        ("where green 3", "Green's piece 3 is in the goal."),
        (
            "board",
            "First: your piece 3, green and blue at 8, safe.\n"
            "7 further: green.\n2 further: yellow.\n"
            "1 further: your piece 1 at 18.\n4 further: yellow.\n"
            "Home column: your piece 2, 3 from the goal.\nHome column: blue, 2 from the goal.\n"
            "In the yard: 1 piece for you, 1 piece for green, 2 pieces for yellow, "
            "2 pieces for blue.\nIn the goal: 1 piece for green.",
        ),
        (
            "danger",
            "Piece 1 can be captured by yellow with a 1 or by green with a 3. Risk: about 2 in 5.",
        ),
        ("targets", "Piece 1 can capture yellow with a 4."),
        (
            "score",
            "Green leads by 14 steps.\nYou, red: 79 steps, 0 in the goal.\n"
            "Green, computer: 105 steps, 1 in the goal.\n"
            "Yellow, computer: 91 steps, 0 in the goal.\n"
            "Blue, computer: 75 steps, 0 in the goal.",
        ),
        ("turn", "Your turn. The die is not rolled yet."),
        ("position", BUSY),
    ],
)
def test_answers(command, answer):
    assert Talk(BUSY)(command) == answer


def test_pieces_of_a_rival_are_placed_by_what_they_are_near():
    nearest, other, last = Talk(BUSY)("pieces yellow").splitlines()
    assert nearest.startswith("Yellow's piece 2 is 1 behind your piece 1. It is 13 from the goal")
    assert other == "Yellow's piece 1 is 4 ahead of your piece 1. It is 8 from the goal, in danger."
    assert last == "Yellow's pieces 3 and 4 are in the yard."


def test_a_distance_that_cannot_matter_is_left_out():
    talk = Talk("red=0 green=3 yellow=20 turn=red")
    assert (
        talk("where 1")
        == "Piece 1 is at 0, safe on a start square. Yellow is 6 behind. Next safe square in 8."
    )


@pytest.mark.parametrize(
    ("position", "answer"),
    [
        ("red=0 yellow=42", "is 16 ahead of your piece 1. It is 14 from the goal, not safe."),
        ("red=8 yellow=34", "shares a square with your piece 1. It is 22 from the goal, safe on"),
        ("red=yard yellow=10", "is 46 from the goal, not safe."),
    ],
)
def test_a_rival_is_placed_by_its_distance_from_the_player_however_far(position, answer):
    assert Talk(f"{position} turn=red")("pieces yellow").startswith(f"Yellow's piece 1 {answer}")


def test_looking_back():
    talk = Talk("red=1 yellow=1 turn=red", dice=(1, 2, 3, 4, 5, 6, 1))
    plays = [talk("roll") for _ in range(3)]
    assert talk("score", "last") == plays[-1]
    assert talk("last 2").splitlines() == [
        f"{back} back: {line}" for back in (2, 1) for line in plays[-back].splitlines()
    ]
    assert talk("score") == talk("repeat")
    assert Talk(dice=(3,))("roll", "rolls") == "You rolled 3."
    assert talk("rolls").startswith("Latest turn first. Yellow rolled 6, 1. You rolled 5. Yellow ")


def test_risks_in_words():
    assert [about(risk) for risk in (43 / 216, 1 / 36, 0.52, 0.7)] == [
        "about 1 in 5", "about 1 in 36", "about 1 in 2", "about 2 in 3",
    ]  # fmt: skip


def test_every_path_on_the_drawing_is_unbroken():
    for color in range(4):
        path = [cell_at(color, step) for step in range(57)]
        assert len(set(path)) == 57
        assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(path))


def test_the_drawing_fits_and_shows_every_piece(language):
    rows = Talk(BUSY)("draw").splitlines()
    assert len(rows) <= 23
    assert max(map(cells, rows)) < 40
    shown = re.findall(r"[RGYB]\d+", as_text(drawing.draw(Position.parse(BUSY), False)))
    assert sorted(shown) == sorted(f"{letter}{n}" for letter in "RGYB" for n in range(1, 5))
    assert "".join(Talk(Position.opening(4))("draw").splitlines()[:15]).count("*") == 4


def test_stacks_are_told_within_40_columns(language):
    crowded = [CROWDED, *islice(crowded_positions(1), 200)]
    for position in crowded:
        rows = as_text(drawing.draw(position, with_legend=False)).splitlines()
        assert max(map(cells, rows)) < 40
        stacks = dict(re.findall(r"(\+\d)\s((?:[RGYB]\d+)+)", "\n".join(rows[15:])))
        for color, steps in enumerate(position.steps):
            for number, step in enumerate(steps, 1):
                row, column = cell_at(color, step, number)
                label = rows[row][2 * column : 2 * column + 2]
                assert re.search(rf"{'RGYB'[color]}\d*{number}", stacks.get(label, label))


@pytest.mark.parametrize("first", [["draw"], ["set drawing on", "roll", "1", "roll", "1"]])
def test_the_legend_is_told_once(first):
    talk = Talk(BUSY)
    assert "".join(map(talk, first)).count("* star") == 1
    assert "* star" not in talk("draw")


def test_drawing_each_turn_is_a_setting():
    talk = Talk()
    assert "#" not in talk("roll")
    assert "#" in talk("set drawing on", "1", "roll") + talk("1")


def test_one_odd_count_among_four_seats_is_ordinary():
    odd, even = [3, 5, 10, 12, 14, 16], [10] * 6
    assert 1 / 50 < chance_of_spread(odd) < 1 / 30
    counts = dict(zip(("red", "green", "yellow", "blue"), (odd, even, even, even), strict=True))
    assert "uneven" not in as_text(records.dice(Talk().game, counts))
    assert "very uneven" in as_text(records.dice(Talk().game, counts | {"red": [60, *[0] * 5]}))


def test_only_the_rows_of_a_drawing_are_drawn_and_a_narrow_screen_leaves_them_whole():
    position = Position.opening(4)
    drawn = drawing.draw(position, with_legend=True)
    assert all(map(is_drawn, drawn))
    assert not is_drawn(whereabouts.notation(position))
    row = [DrawnRow(".    .    R1    .")]
    assert fitted([*drawn, row], 5) == [*drawn, row]
