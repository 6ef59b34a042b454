"""Checks a reason against the public rules, with none of the coach's own weighing."""

from random import Random

from ludo_access import Position, choose_move, legal_moves, play
from ludo_access.coach.reasons import Why
from ludo_access.engine.moves import Piece, distinct
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk

SAFE = (0, 8, 13, 21, 26, 34, 39, 47)


def self_play(seed, games, opening):
    """The position and the roll of each choice. `opening` makes a start from a Random."""
    rng = Random(seed)
    for _ in range(games):
        position = opening(rng)
        while not position.is_over:
            roll = rng.randint(1, 6)
            if distinct(legal_moves(position, roll))[1:]:
                yield position, roll
            position = play(position, roll, choose_move(position, roll, "expert"))


def standard(players):
    return lambda _rng: Position.opening(players)


def measure(reason, position, roll, move):
    """The quantity that the reason speaks of, after a move. More is better."""
    seat, after = position.seat, play(position, roll, move)
    own, rules = after.steps[seat], position.rules
    following = [legal_moves(after.fresh_turn(seat), face) for face in range(1, 7)]
    catches = [[m.captures for m in moves if m.captures] for moves in following]
    ours = [Piece(s, n, at) for s in position.side(seat) for n, at in enumerate(after.steps[s], 1)]
    match reason.why:
        case Why.CAPTURES | Why.CAPTURES_MORE:
            return sum(victim.step for victim in move.captures) + bool(move.captures) / 2
        case Why.ROLLS_AGAIN:
            return after.seat == seat
        case Why.ESCAPES | Why.CUTS_RISK | Why.AVOIDS_RISK:
            (piece,) = (each for each in ours if each[:2] == reason.pieces[0][:2])
            return -capture_risk(after, piece, QUICK_BUDGET)
        case Why.RISKS_LESS:
            return -sum(p.step for p in ours if capture_risk(after, p, QUICK_BUDGET) >= 0.01)
        case Why.ENTERS:
            return sum(0 <= step < 56 for step in own)
        case Why.CHASES:
            return sum(map(bool, catches))
        case Why.CHASES_BIGGER:
            return max((sum(v.step for v in c) for each in catches for c in each), default=0)
        case Why.KEEPS_ROLLS:
            return sum(map(bool, following))
        case Why.USES_WHOLE_ROLL:
            return min(0, 56 - move.origin - roll)
        case Why.REACHES_GOAL:
            return -sum(step != 56 for step in own)
        case Why.SHORTENS_OPEN_ROAD:
            return -sum(51 - step for step in own if step < 51)
        case Why.BLOCKS:
            return len({s for s in own if 0 <= s <= 50 and own.count(s) > 1}) * rules.blockades
        case Why.TURNS_HOME | Why.LANDS_SAFE | Why.KEEPS_SHELTER:
            return sum(s for s in own if s > 50 or (s in SAFE and not rules.no_safe_squares))


def holds(reason, position, roll, move, other):
    """It differs between the moves, favors the first, and its size is the true one."""
    mine, theirs = (measure(reason, position, roll, each) for each in (move, other))
    if reason.why in (Why.TURNS_HOME, Why.LANDS_SAFE, Why.KEEPS_SHELTER):
        step = other.origin if reason.why == Why.KEEPS_SHELTER else move.to
        return mine > theirs and reason.size == step and (step > 50 or step in SAFE)
    slack = 0.5 if reason.why in (Why.CAPTURES, Why.CAPTURES_MORE) else 0.01
    told = zip((mine, theirs), (reason.size, reason.other_size), strict=True)
    return mine > theirs and all(abs(abs(true) - size) <= slack for true, size in told)
