"""How the reason for a move is worded."""

import pytest

from ludo_access import Position
from ludo_access.coach import advice
from ludo_access.coach.facts.fact import FactKind
from ludo_access.coach.reasons import reason_for
from ludo_access.game.table import Seat
from ludo_access.language import SOURCE, using_language
from ludo_access.narration.announcement import as_text
from ludo_access.narration.cast import Cast
from ludo_access.narration.coaching import hints
from ludo_access.narration.coaching.reasons import reason
from tests.benchmarks.reasons import judged
from tests.support.talk import Talk

CAUSES = {
    "red=34,26,8,24 yellow=4,33,8,0 turn=red": (4, "it captures yellow, taking 4 steps"),
    "red=1,21 green=12,yard yellow=31,yard turn=red": (
        4,
        "yellow would lose 31 steps, and green only 12",
    ),
    "red=56,43 yellow=55,11 turn=yellow rules=easy-finish,goal-bonus": (
        2,
        "it earns one more roll",
    ),
    "red=yard,39,26,9 yellow=2,47,7,0 turn=red": (6, "it brings one more piece into play"),
    "red=56,55,52,0 yellow=51,56,50,26 turn=red": (
        4,
        "it reaches the goal, and needs no more rolls",
    ),
    "red=5,26,21,0 yellow=51,0,26,26 turn=red": (3, "it escapes a risk of about 1 in 5"),
    "red=47,54,0,33 yellow=39,5,25,13 turn=red": (
        5,
        "it cuts its risk from about 1 in 5 down to about 1 in 31",
    ),
    "red=34,26,8,17 yellow=0,31,8,0 turn=red": (3, "piece 2 would run a risk of about 1 in 5"),
    "red=56,21,45,26 yellow=51,36,12,46 turn=red": (
        2,
        "it gets away from yellow, which is 7 steps behind",
    ),
    "red=56,56,32,47 yellow=56,56,yard,38 turn=red": (
        3,
        "it gets away from where yellow may enter",
    ),
    "red=56,54,46,37 yellow=55,56,38,13 turn=yellow": (
        5,
        "piece 4 would stand in the open, 7 steps ahead of red",
    ),
    "red=25,4,0,yard yellow=25,14,yard,yard turn=red": (
        2,
        "piece 1 would stand in the open, near where yellow may enter",
    ),
    "red=0,50,34,21 yellow=26,47,8,13 turn=red": (
        6,
        "moving piece 2 would let 3 rolls in 6 force a piece into danger",
    ),
    "red=0,39,26,12 yellow=7,47,7,0 turn=red": (
        6,
        "it closes in on yellow, which is then 1 step ahead",
    ),
    "red=8,47,44,0 yellow=56,33,26,26 turn=yellow": (
        6,
        "piece 3 can keep hunting red, which is 8 steps ahead",
    ),
    "red=54,39,39,25 yellow=53,45,12,8 turn=yellow": (
        5,
        "it can wait on a safe square until red passes",
    ),
    "red=51,52,51,17 yellow=47,40,24,11 turn=yellow rules=easy-finish": (
        5,
        "piece 1 can wait on its safe square until red passes",
    ),
    "red=2,51,56,50 yellow=56,50,46,45 turn=yellow": (
        5,
        "it enters the home column, safe for good",
    ),
    "red=9,54,52,yard yellow=45,7,24,8 turn=yellow": (2, "it lands on a safe square"),
    "red=47,54,0,29 yellow=34,yard,25,13 turn=yellow": (
        3,
        "piece 4 is the one to keep on its safe square",
    ),
    "red=26,20,5,0 yellow=25,9,yard,yard turn=red "
    "rules=blockades,goal-bonus,no-safe-squares,three-tries": (6, "it makes a blockade"),
    "red=13,21,17 green=21,15,16 yellow=13,13,8 turn=yellow "
    "rules=blockades,enter-on-one,goal-bonus": (3, "piece 1 would break its blockade"),
    "red=56,56,29,51 yellow=56,56,42,56 turn=red": (4, "piece 4 would waste 4 steps of the roll"),
    "red=54,34 yellow=55,8 turn=yellow rules=easy-finish,goal-bonus": (
        3,
        "it keeps piece 1 as a spare move for a bad roll",
    ),
    "red=56,36,56,54 yellow=56,55,13,56 turn=red": (
        2,
        "it reaches the goal, and needs no more rolls, and safety pays with a lead of 22 steps",
    ),
    "red=43,56,53,8 yellow=56,52,49,46 turn=red": (
        5,
        "it closes in on yellow, which is then 7 steps ahead, "
        "and hunting pays when 43 steps behind",
    ),
}


def hint(notation, roll):
    position = Position.parse(notation)
    return as_text(hints.hint(Cast(position.colors, [position.seat]), position, roll, False))


def test_each_kind_of_cause_is_told_and_holds_when_worked_out_again(language):
    seen = set()
    for notation, (roll, english) in CAUSES.items():
        position = Position.parse(notation)
        found = advice.hint(position, roll)[0]
        asked = position, roll, found.better, found.other
        cast = Cast(position.colors, [position.seat])
        with using_language(SOURCE):
            assert reason(cast, *asked) == english
        assert (reason(cast, *asked) == english) == (language == SOURCE)
        assert judged(position, roll, found) == "explained", notation
        cause = reason_for(*asked)
        seen |= {each.fact.kind for each in (*cause.facts, cause.race) if each}
    assert seen == set(FactKind)


@pytest.mark.parametrize("step", [53, 54])
def test_a_wasted_step_that_makes_no_difference_is_not_the_reason(step):
    told = hint(f"red={step},14 yellow=47,45 turn=red rules=easy-finish", 3)
    assert told.startswith(
        "Piece 2 is best: it closes in on yellow, which is then 2 steps ahead. Piece 2 wins"
    )


def test_two_facts_are_told_where_neither_is_enough():
    assert hint("red=56,48,26,26 yellow=31,56,39,0 turn=red", 6) == (
        "Piece 3 is best: moving piece 2 would let 4 rolls in 6 force a piece into danger, "
        "and piece 2 would waste 3 steps of the roll. "
        "Piece 3 wins 71 times in 100, against 64 with piece 2. "
        "Piece 3 is then in danger, but any extra roll can save it.\n"
    )


def test_a_smaller_fact_is_told_as_a_part_and_with_none_it_says_so():
    assert hint("red=56,38,0,56 yellow=55,56,56,54 turn=yellow", 1).startswith(
        "Piece 1 is best: partly because it reaches the goal"
    )
    assert hint("red=56,24,56,56 yellow=39,56,41,56 turn=yellow", 2).startswith(
        "Piece 3 is best: no single fact explains it. Piece 3 wins"
    )


def test_the_obvious_objection_is_answered():
    assert hint("red=46,yard,yard,yard yellow=17,yard,yard,yard turn=red", 6).endswith(
        "Piece 1 is then in danger, but the extra roll can save it 4 times in 6.\n"
    )
    assert hint("red=18,2,56,56 yellow=48,45,56,56 turn=red", 4).endswith(
        "The risk to piece 1, about 1 in 5, is worth taking.\n"
    )
    assert "risk to" not in hint("red=18,30,56,56 yellow=48,56,56,56 turn=red", 4)


def test_the_chance_is_for_the_next_place_once_the_first_is_taken():
    told = hint("red=18,30 green=56,56 yellow=48,56 turn=red rules=play-on", 4)
    assert "Piece 1 finishes next" in told and "wins" not in told


def test_a_capture_that_is_passed_over_is_named():
    told = hint("red=49,12,56,56 yellow=41,22,20,yard turn=red", 3)
    assert told.startswith("Piece 1 is best") and "with piece 2 capturing yellow." in told


@pytest.mark.parametrize(
    ("rival", "own", "other", "roll", "piece", "because"),
    [
        ("puppy", "18,30", "48,yard", 4, 2, "could have captured"),
        ("puppy", "18,19", "48,49", 4, None, "had to"),
        ("puppy", "18,30", "yard,yard", 4, None, "wanders"),
        ("hare", "18,30", "48,yard", 4, 1, "captures whenever"),
        ("hare", "18,yard,yard,56", "yard,yard,yard,yard", 6, 2, "two pieces running"),
        ("hare", "18,yard", "yard,yard", 6, 1, "races its leading piece"),
        ("hare", "5,26,yard", "2,yard,yard", 6, 2, "races its leading piece"),
        ("tortoise", "5,26", "2,yard", 4, 1, "little in danger"),
        ("tortoise", "5,21", "yard,yard", 4, 1, "in shelter"),
        ("tortoise", "18,31", "48,yard", 4, 1, "captures only when"),
        ("tortoise", "5,20", "yard,yard", 4, 2, "No move was safer"),
        ("fox", "18,30", "48,yard", 4, 1, "captures whenever"),
        ("fox", "18,yard", "yard,yard", 6, 2, "another hunter"),
        ("fox", "14,31", "48,yard", 4, 1, "gives chase"),
        ("fox", "14,31", "47,yard", 4, 2, "its foremost"),  # On a star, red is no prey.
        ("fox", "5,27", "yard,2", 4, 1, "smaller risk"),
        ("fox", "5,21", "yard,yard", 4, 1, "lies in wait"),
        ("fox", "5,20", "yard,yard", 4, 2, "its foremost"),
        ("owl", "18,30,56,56", "48,56,56,56", 4, 1, "owl weighed every move"),
    ],
)
def test_why_gives_a_rivals_own_reason(rival, own, other, roll, piece, because):
    seats = (Seat(), Seat(rival))

    talk = Talk(f"red={other} yellow={own} turn=yellow", dice=(roll, 1), seats=seats)
    del talk.game.plays[1:]  # After a 6 it has moved again.
    assert piece in (None, talk.game.plays[0].move.piece)
    assert because in talk("why")
