import subprocess
import sys
from functools import cache
from itertools import islice
from random import Random

import pytest

from ludo_access import Position, legal_moves, play
from ludo_access.engine import risk
from ludo_access.engine.long_turns import bounds
from ludo_access.engine.risk import Depth, capture_risk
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
    for depth in (Depth.PROVEN, Depth.FINE):
        risks = {piece.step: capture_risk(position, piece, depth) for piece in pieces}
        assert risks == pytest.approx(true, abs=tolerance), (depth, position)


@pytest.mark.parametrize("count", [25, pytest.param(300, marks=pytest.mark.soak)])
def test_two_pieces_each_under_any_rules(count):
    for position in islice(crowded_positions(seed=5, pieces=2), count):
        if not (position.rules.blockades and position.rules.three_tries):  # Tries without end.
            assert_true_risks(position, 1e-5)


@pytest.mark.parametrize("ending", ["teams", "play-on"])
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


@pytest.mark.soak
def test_crowded_risks_match_a_far_deeper_search(monkeypatch):
    heavy = (each for each in crowded_positions(seed=1) if each.rules.capture_bonus)
    search = risk.risks_by_step.__wrapped__  # Past the cache.
    positions = [Position.parse(HEAVIEST), *islice(heavy, 6)]
    found = {each: {depth: search(each, depth) for depth in Depth} for each in positions}
    monkeypatch.setattr(risk, "TOLERANCE", 1e-4)
    for position, by_depth in found.items():
        true = search(position, Depth.PROVEN)
        for depth, risks in by_depth.items():
            tolerance = 0.01 if depth == Depth.ROUGH else 0.001
            assert risks == pytest.approx(true, abs=tolerance), (depth, position)


@pytest.mark.soak
def test_the_bounds_hold_on_the_heaviest_board():
    turn, targets = Position.parse(HEAVIEST).fresh_turn(0), [14, 19, 26, 40]
    low, high = bounds(turn, targets, 1e-11)
    assert high == pytest.approx(low, abs=2e-4)
    assert min(low) > 0.01
    for floor in (1e-3, 1e-5, 1e-7):
        for figures in zip(*bounds(turn, targets, floor), low, high, strict=True):
            assert figures[0] <= figures[2] <= figures[3] <= figures[1]


def test_standard_rules_do_not_load_numpy():
    code = (
        "import sys; from ludo_access.engine.risk import *;"
        "assert capture_risk(Position.parse('red=30 yellow=1 turn=red'), Piece(0, 1, 30));"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
