import subprocess
import sys
from functools import cache
from itertools import islice
from random import Random

import pytest

from ludo_access import Position, legal_moves, play
from ludo_access.engine import long_turns
from ludo_access.engine.risk import capture_risk, risk_bounds
from ludo_access.engine.rules import Rules
from ludo_access.engine.threats import pieces_of
from tests.support.games import THE_NINE, crowded_positions

HEAVIEST = (
    "red=10,11,2,4 green=14,45,46,4 yellow=29,2,26,38 blue=27,1,32,39 turn=blue rules="
    + ",".join(THE_NINE)
)


def solved(start):
    """The true risk by step, from every line of every rival's turn, through the public rules."""
    victim = start.seat

    @cache
    def chances(position):
        rolls = []
        for roll in range(1, 7):
            best = {}
            for move in legal_moves(position, roll) or [None]:
                reached = play(position, roll, move)
                if reached == position:
                    break  # An unlimited 6 with no move is as good as not rolled.
                if reached.seat == position.seat and not reached.is_over:
                    in_order = tuple(tuple(sorted(own)) for own in reached.steps)
                    for step, chance in chances(reached._replace(steps=in_order)).items():
                        best[step] = max(chance, best.get(step, 0))
                best |= {p.step: 1 for p in (move.captures if move else ()) if p.seat == victim}
            else:
                rolls.append(best)
        return {s: sum(best.get(s, 0) for best in rolls) / len(rolls) for s in start.steps[victim]}

    escapes = dict.fromkeys(start.steps[victim], 1)
    for rival in start.rivals(victim):
        for step, chance in chances(start.fresh_turn(rival)).items():
            escapes[step] *= 1 - chance
    return {step: 1 - escape for step, escape in escapes.items()}


def assert_true_risks(position, tolerance):
    true, pieces = solved(position), pieces_of(position, position.seat)
    risks = {piece.step: capture_risk(position, piece) for piece in pieces}
    assert risks == pytest.approx(true, abs=tolerance), position
    for piece in pieces:
        for budget in (300, 2000):  # So small that much is cut.
            low, high = risk_bounds(position, piece, budget)
            assert low - 1e-12 <= true[piece.step] <= high + 1e-12, (budget, position)


@pytest.mark.parametrize("count", [25, pytest.param(300, marks=pytest.mark.soak)])
def test_two_pieces_each_under_any_rules(count):
    for position in islice(crowded_positions(seed=5, pieces=2), count):
        if not (position.rules.blockades and position.rules.three_tries):  # Tries without end.
            assert_true_risks(position, 1e-5)


@pytest.mark.parametrize("ending", ["teams", "play-on"])
@pytest.mark.soak
def test_two_pieces_each_with_partners_or_a_color_that_has_finished(ending):
    for index, position in enumerate(islice(crowded_positions(seed=6, pieces=2), 16)):
        steps, rules = [*position.steps], {*position.rules.names, ending} - {"three-tries"}
        if index % 2:
            steps[position.seat - 1] = (56, 56)
        assert_true_risks(Position(tuple(steps), position.seat, rules=Rules.named(rules)), 1e-6)


def test_tries_and_sixes_without_a_move():
    rng, names = Random(1), [name for name in THE_NINE if name != "blockades"]
    for _ in range(40):
        rules = Rules.named(name for name in names if rng.random() < 0.6)
        prey = tuple(rng.sample(range(26, 42), 3))
        hunter = (-1, *rng.choices((-1, 44, 50, 53, 56), k=2))
        assert_true_risks(Position((prey, hunter), rules=rules), 1e-6)


@pytest.mark.soak
def test_four_pieces_each_under_the_capture_bonus():
    position = Position.parse(
        "red=15,yard,10,38 green=47,52,9,3 yellow=20,54,52,13 blue=22,40,16,1 "
        "turn=red rules=capture-bonus,three-tries"
    )
    assert_true_risks(position, 1e-4)


def test_a_larger_budget_narrows_the_bounds_on_the_heaviest_board():
    turn, targets = Position.parse(HEAVIEST).fresh_turn(0), [14, 19, 26, 40]
    loose, close = (long_turns.bounds(turn, targets, budget) for budget in (3000, 100_000))
    for (lowest, highest), (low, high) in zip(loose, close, strict=True):
        assert lowest < low <= high < highest
        assert low > 0.01


def test_the_search_keeps_to_its_budget():
    hunt = long_turns._Hunt(Position.parse(HEAVIEST).fresh_turn(0), [14, 19, 26, 40])
    for budget in (1000, 30_000):
        looked_at = sum(len(layer.states) for layer in long_turns._explore(hunt, budget))
        assert 0 < looked_at <= budget


def test_standard_rules_do_not_load_numpy():
    code = (
        "import sys; from ludo_access.engine.risk import *;"
        "assert capture_risk(Position.parse('red=30 yellow=1 turn=red'), Piece(0, 1, 30));"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
