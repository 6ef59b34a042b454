import json
import subprocess

import pytest

from tests.support.program import LUDO

CROWDED = (
    "red=3,11,14,18 green=3,9,7,48 yellow=36,38,49,41 blue=12,32,26,14 turn=red "
    "rules=capture-bonus,goal-bonus,no-safe-squares,unlimited-sixes"
)


def analyzed_moves(notation):
    output = subprocess.check_output([*LUDO, "analyze", notation, "--json"], timeout=120)
    return [move for face in json.loads(output)["rolls"] for move in face["moves"]]


@pytest.mark.soak
def test_bounds_stand_beside_a_risk_that_the_budget_leaves_open():
    left_open = [move for move in analyzed_moves(CROWDED) if "capture_risk_bounds" in move]
    assert left_open
    for move in left_open:
        low, high = move["capture_risk_bounds"]
        assert 0 < low <= move["capture_risk"] <= high <= 1
        assert high - low > 0.001


def test_a_settled_risk_has_no_bounds():
    moves = analyzed_moves("red=18,30 yellow=40,2 turn=red rules=capture-bonus,unlimited-sixes")
    assert any(move["capture_risk"] > 0.1 for move in moves)
    assert not any("capture_risk_bounds" in move for move in moves)
