import pytest

from ludo_access import choose_move, legal_moves
from ludo_access.coach import puzzles
from ludo_access.coach.reasons import reason_for
from ludo_access.engine.moves import distinct


@pytest.mark.parametrize("seed", range(8, 16))
def test_a_hard_puzzle_can_explain_its_answer_against_every_wrong_one(seed):
    position, roll = puzzles.from_self_play(seed, puzzles.HARDEST)
    best = choose_move(position, roll, "expert")
    wrong = [move for move in distinct(legal_moves(position, roll)) if move != best]
    assert len(wrong) >= 2
    assert all(reason_for(position, roll, best, move) for move in wrong)
