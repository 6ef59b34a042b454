import json
import re

import pytest

from ludo_access import Position, choose_move, legal_moves
from ludo_access.engine.moves import distinct
from ludo_access.narration.announcement import as_text
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching import hints
from tests.support.program import BLUNDER, EXAMPLE, said
from tests.support.reasons import self_play, standard
from tests.support.talk import Talk


def test_whatif_in_the_worked_example():
    hope, *faces = Talk()("whatif").splitlines()
    assert hope == "Best is a 4."
    assert [face[:9] for face in faces] == [f"With a {roll}:" for roll in range(1, 7)]
    assert Talk()("whatif 5").endswith("Risk: about 1 in 5.")


def test_a_hint_names_the_experts_move_a_reason_and_the_margin():
    assert choose_move(Position.parse(BLUNDER), 4, "expert").piece == 1
    talk = Talk(BLUNDER, dice=(4,))
    assert re.fullmatch(
        r"Piece 1 is best: it captures yellow, taking 48 steps\. "
        r"Piece 1 wins 66 times in 100, against 8 with piece 2\.",
        talk("roll", "hint"),
    )
    assert re.findall(r"(\d+) in 100\.$", talk("hint more"), re.MULTILINE) == ["66", "8"]
    assert "Piece 1 is about as good." in Talk(
        "red=1,2,56,56 yellow=55,56,56,56 turn=red", dice=(1,)
    )("roll", "hint")


def test_the_tutor_objects_once():
    talk = Talk(BLUNDER, dice=(4,))
    assert "Piece 1 is better: it captures yellow, taking 48 steps." in talk(
        "set tutor on", "roll", "2"
    )
    assert talk.game.plays == []
    assert talk("2").startswith("You reach 34")
    assert Talk(BLUNDER, dice=(4,))("roll", "1").startswith("You capture yellow")


def test_a_hint_sets_two_captures_side_by_side():
    talk = Talk("red=1,21 green=12,yard yellow=31,yard turn=red", dice=(4,))
    assert talk("roll", "hint").startswith(
        "Piece 1 is best: yellow would lose 31 steps, and green only 12. Piece 1 wins "
    )


def test_a_hint_always_names_the_capture_or_goal_that_it_declines():
    declined = 0
    for position, roll in self_play(1, 6, standard(2)):
        best, cast = choose_move(position, roll, "expert"), Cast(position.colors, [position.seat])
        for move in distinct(legal_moves(position, roll)):
            if move != best and (move.captures or move.to == 56):
                declined += 1
                told = as_text(hints.hint(cast, position, roll, more=False))
                assert re.search(rf"(?i)piece {move.piece} (capturing|reaching the goal)", told)
    assert declined > 5


@pytest.mark.parametrize(
    ("level", "explanation"),
    [
        ("classic", "Classic captures whenever"),
        ("expert", "The expert rated that best: it captures your piece 1, taking 48 steps."),
    ],
)
def test_why_speaks_at_the_computers_own_level(level, explanation):
    talk = Talk("red=48,56,56,56 yellow=18,30,56,56 turn=yellow", dice=(4,), level=level)
    assert talk("set level easy", "why").startswith(
        f"Yellow moved piece 1 with its 4. {explanation}"
    )


def test_odds():
    assert re.fullmatch(r"To win: you at 6\d percent, yellow at 3\d percent\.", Talk()("odds"))


def test_the_coach_neither_sees_nor_changes_the_dice():
    questions = ["hint", "hint more", "odds", "danger", "review", "why", "whatif 2"]
    advice = [
        [Talk(dice=(3,), seed=seed)("roll", question) for question in questions] for seed in (1, 2)
    ]
    assert advice[0] == advice[1]
    asked, silent = Talk(seed=5, level="easy"), Talk(seed=5, level="easy")
    for _ in range(25):
        asked(*questions)
        assert asked("roll", "1", "2", "position") == silent("roll", "1", "2", "position")


def test_analyze_as_json_and_in_sentences():
    table = json.loads(said("analyze", EXAMPLE, "--json"))
    assert table["position"] == EXAMPLE
    assert [(row["roll"], row["choice"]) for row in table["rolls"]] == list(
        enumerate([2, 2, 2, 1, 1, 3], 1)
    )
    assert table["rolls"][3]["moves"] == [
        {
            "piece": 1,
            "from": 18,
            "to": 22,
            "captures": [{"color": "yellow", "piece": 1}],
            "safe": False,
            "threatened": False,
            "capture_risk": 0.0,
        }
    ]
    (risky,), entry = table["rolls"][4]["moves"], table["rolls"][5]["moves"][1]
    assert (risky["threatened"], risky["capture_risk"]) == (True, pytest.approx(43 / 216))
    assert (entry["from"], entry["safe"]) == ("yard", True)
    assert "With a 4: Piece 1 captures yellow at 22. Classic picks piece 1." in said(
        "analyze", *EXAMPLE.split()
    )
    won = json.loads(said("analyze", "red=56 yellow=1 turn=red", "--json", "--level", "expert"))
    assert [(row["choice"], row["moves"]) for row in won["rolls"]] == [(None, [])] * 6


def test_a_review_without_choices_says_so():
    assert "There was no choice to make." in Talk("red=1 yellow=1 turn=red")("roll", "review")


def test_odds_count_the_roll_that_is_already_made():
    talk = Talk(BLUNDER, dice=(4,))
    before, after = (
        int(re.search(r"\d+", talk(*asked))[0]) for asked in (["odds"], ["roll", "odds"])
    )
    assert after > before + 20


def test_a_winning_six_earns_no_roll():
    assert "another roll" not in said("analyze", "red=50 yellow=1 turn=red")
    assert "another roll" in said("analyze", "red=49 yellow=1 turn=red")
