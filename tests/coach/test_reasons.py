from itertools import islice, permutations

import pytest

from ludo_access import Position, legal_moves, win_chances
from ludo_access.ai.model import evaluate
from ludo_access.coach import advice
from ludo_access.coach.facts.fact import MovePair
from ludo_access.coach.facts.gains import immediate_gains, square_gains
from ludo_access.coach.facts.meetings import meetings
from ludo_access.coach.reasons import reason_for
from ludo_access.engine.moves import distinct
from tests.benchmarks.reasons import explained
from tests.support.games import random_rolls
from tests.support.reasons import is_true, self_play, standard


def test_every_fact_that_is_weighed_is_true():
    count = 0
    for position, roll, *_ in islice(random_rolls(seed=9, games=16), 0, None, 17):
        for moves in islice(permutations(distinct(legal_moves(position, roll)), 2), 3):
            pair = MovePair.of(position, roll, *moves)
            for fact in (*immediate_gains(pair), *meetings(pair), *square_gains(pair)):
                assert is_true(fact, position, roll, *moves), (fact.kind, position, roll, moves)
                count += 1
    assert count > 300


def test_a_cause_has_half_of_the_gap_and_a_fact_worth_nothing_is_never_told():
    kinds = set()
    for position, roll in self_play(2, 3, standard(2)):
        found = advice.hint(position, roll)[0]
        cause = reason_for(position, roll, found.better, found.other)
        assert reason_for(position, roll, found.other, found.better) is None
        if cause:
            worths = [each.weight for each in cause.facts]
            assert cause.is_whole == (sum(worths) >= found.gap / 2)
            assert min(worths) >= 0.003 and (len(worths) == 1 or worths[0] < found.gap / 2)
            kinds.add((len(worths), cause.is_whole))
    assert kinds == {(1, True), (2, True), (1, False)}


@pytest.mark.soak
def test_most_hints_that_matter_have_a_cause():
    found = explained(4, standard(2))
    assert found["false"] == 0 and found["explained"] >= 0.7 * found.total()


def test_a_piece_that_can_meet_no_hunter_is_rated_as_safe_from_it():
    hunted = Position.parse("red=45,56,56,56 yellow=16,56,56,56 turn=yellow")
    captured = Position.parse("red=yard,56,56,56 yellow=19,56,56,56 turn=red")
    as_it_is, if_ignored = evaluate([hunted, hunted], [[], [((0, 1), (1, 1))]])[:, 0]
    assert as_it_is == evaluate([hunted])[0, 0]
    at_stake = if_ignored - win_chances(captured)["red"]
    assert if_ignored - as_it_is == pytest.approx(at_stake / 4, abs=0.08)
