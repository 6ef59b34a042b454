import re
from collections import Counter
from itertools import chain, islice, permutations

from ludo_access import Position, legal_moves
from ludo_access.coach.reasons import Why, reason_for
from ludo_access.engine.moves import distinct
from ludo_access.narration.cast import Cast
from ludo_access.narration.reasons import reason
from tests.benchmarks.reasons import explained
from tests.support.games import random_rolls
from tests.support.reasons import holds, standard

RARE = [
    ("red=50,54 yellow=56,55 turn=red", 1),
    ("red=51,53 yellow=56,55 turn=red", 2),
    ("red=1,21 green=12,yard yellow=31,yard turn=red", 4),
    ("red=51,55 yellow=56,47 turn=red rules=easy-finish", 5),
    ("red=10,14 yellow=37,yard turn=red rules=blockades", 4),
]


def test_every_reason_differs_has_its_size_and_favors_the_move(language):
    seen = Counter()
    usual = islice(random_rolls(seed=9, games=8, house_rules=False), 0, None, 3)
    rolls = chain(usual, islice(random_rolls(seed=9, games=16), 0, None, 17))
    for position, roll, *_ in chain(rolls, ((Position.parse(p), roll) for p, roll in RARE)):
        for move, other in islice(permutations(distinct(legal_moves(position, roll)), 2), 3):
            if found := reason_for(position, roll, move, other):
                assert holds(found, position, roll, move, other), (found, position, roll, move)
                if not seen[found.why]:
                    words = reason(Cast(position.colors, (0,)), position, roll, move, other)
                    assert re.search(r"\d", words) or found.why == Why.ROLLS_AGAIN, words
                seen[found.why] += 1
    assert set(seen) == set(Why)


def test_a_risk_that_remains_is_told_as_cut_not_as_escaped():
    position = Position.parse("red=30,56,2 yellow=3,2,0 turn=red")
    better, other = legal_moves(position, 5)
    told = reason(Cast(position.colors, [0]), position, 5, better, other)
    assert re.fullmatch(r"it cuts its risk from about \d in \d down to about 1 in \d", told)


def test_with_no_fact_to_tell_it_says_so():
    position = Position.parse("red=1,2 yellow=56,55 turn=red")
    told = reason(Cast(position.colors, [0]), position, 3, *legal_moves(position, 3))
    assert told.startswith("no one fact explains it")


def test_most_hints_that_matter_have_a_reason():
    found = explained(4, standard(2))
    assert found["false"] == 0 and found[None] < 0.15 * found.total()


def test_another_roll_is_a_reason_only_where_the_other_move_earns_none():
    position = Position.parse("red=52,20 yellow=yard,yard turn=red rules=goal-bonus")
    assert reason_for(position, 4, *legal_moves(position, 4)).why == Why.ROLLS_AGAIN
    position = Position.parse("red=50,20 yellow=yard,yard turn=red rules=goal-bonus")
    assert reason_for(position, 6, *legal_moves(position, 6)).why != Why.ROLLS_AGAIN


def test_a_shorter_open_road_is_told_by_the_steps_saved():
    position = Position.parse("red=20,51 yellow=56,55 turn=red")
    told = reason(Cast(position.colors, [0]), position, 3, *legal_moves(position, 3))
    assert told == "it leaves 3 steps less to go where rivals can capture"
