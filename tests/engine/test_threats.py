from functools import cache
from itertools import islice
from math import prod

import pytest

from ludo_access import Position, legal_moves, play
from ludo_access.engine.risk import BUDGET, QUICK_BUDGET, Bounds, capture_risk
from ludo_access.engine.threats import pieces_of, threats_to
from tests.support.games import crowded_positions, random_rolls


def first_piece(notation):
    position = Position.parse(notation)
    return position, pieces_of(position, 0)[0]


@cache
def brute_force(position, victim, rolls_left=14):
    """Every roll and every move, through the public rules."""
    total = 0.0
    for roll in range(1, 7):
        best = 0.0
        for move in legal_moves(position, roll) or [None]:
            reached = play(position, roll, move)
            if move and victim in move.captures:
                best = 1.0
            elif reached.seat == position.seat and not reached.is_over and rolls_left > 1:
                best = max(best, brute_force(reached, victim, rolls_left - 1))
        total += best / 6
    return total


def true_risk(position, piece):
    turns = map(position.fresh_turn, position.rivals(piece.seat))
    return 1 - prod(1 - brute_force(turn, piece) for turn in turns)


def test_risk_in_the_worked_example():
    position, piece = first_piece("red=23,53,yard,yard yellow=48,yard,yard,yard turn=yellow")
    assert capture_risk(position, piece) == pytest.approx(43 / 216)


def test_a_rival_that_turns_home_first_is_no_threat():
    position, piece = first_piece("red=25 yellow=48 turn=red")
    assert (threats_to(position, piece), capture_risk(position, piece)) == ([], 0)


def test_threats_match_what_rivals_could_really_play():
    found = 0
    for position, _, _ in islice(random_rolls(seed=2, games=60), 0, None, 7):
        for piece in pieces_of(position, position.seat):
            expected = {
                (rival, roll)
                for rival in position.rivals(position.seat)
                for roll in range(1, 7)
                for move in legal_moves(position.fresh_turn(rival), roll)
                if piece in move.captures
            }
            assert {(t.attacker.seat, t.roll) for t in threats_to(position, piece)} == expected
            found += len(expected)
    assert found > 200


@pytest.mark.soak
def test_risk_matches_brute_force_under_any_rules():
    at_risk = 0
    for position, _, _ in islice(random_rolls(seed=3, games=80), 0, None, 67):
        rules = position.rules
        bonus = rules.capture_bonus or rules.goal_bonus
        if (rules.unlimited_sixes or bonus) and sum(map(len, position.steps)) > 8:
            continue  # Too many ways to try them all in a quick test.
        piece = max(pieces_of(position, position.seat), key=lambda p: not position.is_safe(p.step))
        risk = true_risk(position, piece)
        tolerance = 1e-4 if rules.unlimited_sixes or bonus else 1e-12
        for budget in (BUDGET, QUICK_BUDGET):
            assert capture_risk(position, piece, budget) == pytest.approx(risk, abs=tolerance)
        at_risk += risk > 0.05
    assert at_risk > 20


@pytest.mark.parametrize("count", [3, pytest.param(25, marks=pytest.mark.soak)])
def test_risk_matches_brute_force_under_the_heavy_rules(count):
    boards = crowded_positions(seed=4, pieces=2)
    heavy = (each for each in boards if each.rules.capture_bonus and each.rules.unlimited_sixes)
    for position in islice(heavy, count):
        for piece in pieces_of(position, position.seat):
            risk = true_risk(position, piece)
            assert capture_risk(position, piece) == pytest.approx(risk, abs=1e-3), position
        brute_force.cache_clear()


def test_risk_on_a_crowded_ring_with_the_capture_bonus():
    position = Position.parse(
        "red=37,24,6,0 green=5,12,0,yard yellow=16,9,0,yard blue=12,11,7,0 "
        "turn=red rules=capture-bonus"
    )
    risks = [capture_risk(position, piece) for piece in pieces_of(position, 0)]
    # From trying every move for 12 rolls, which takes too long to repeat here.
    assert risks == pytest.approx([0.32636, 0.16678, 0.07015, 0], abs=1e-3)


def test_a_partner_does_not_hunt():
    notation = "red=30 green=yard yellow=2 blue=yard turn=red"
    assert capture_risk(*first_piece(notation)) > 0.1
    assert capture_risk(*first_piece(f"{notation} rules=teams")) == 0


def test_a_rival_that_can_try_for_ever_at_a_blocked_start_is_no_risk():
    position, piece = first_piece(
        "red=30,26,26 yellow=yard,yard,yard turn=red rules=blockades,three-tries"
    )
    assert capture_risk(position, piece) == 0


def test_bounds_are_tight_only_within_a_thousandth():
    assert Bounds(0.2, 0.2009).is_tight
    assert not Bounds(0.2, 0.2011).is_tight
