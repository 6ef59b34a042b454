"""Works a reason out again, with none of the coach's own code for facts."""

from random import Random

from ludo_access import Position, choose_move, legal_moves, play
from ludo_access.ai.model import evaluate
from ludo_access.coach.facts.fact import FactKind
from ludo_access.engine.moves import Piece, after_move, distinct, passed_on
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import threats_to

FACES = range(1, 7)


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


def _gap(position, front, rear):
    ahead = position.square(front.seat, front.step) - position.square(rear.seat, max(rear.step, 0))
    return ahead % 52


def _forced_into_danger(position, seat):
    turn = position.fresh_turn(seat)

    def is_hunted(roll, move):
        return threats_to(play(turn, roll, move), Piece(seat, move.piece, move.to))

    choices = [(roll, legal_moves(turn, roll)) for roll in FACES]
    return sum(bool(moves) and all(is_hunted(r, m) for m in moves) for r, moves in choices)


def _wasted(position, roll, move):
    if position.rules.easy_finish:
        return max(0, move.origin + roll - 56)
    return len([step for step in range(move.origin, move.to) if step > 50]) * (move.to != 56)


def is_true(fact, position, roll, move, other):
    """By the rules: it is so, it differs between the moves, and its size is the one told."""
    seat = position.seat
    after, otherwise = play(position, roll, move), play(position, roll, other)
    here, there = (
        fact.piece._replace(step=each.steps[seat][fact.piece.number - 1])
        for each in (after, otherwise)
    )
    sizes = fact.size, fact.other_size
    match fact.kind:
        case FactKind.CAPTURES | FactKind.CAPTURES_MORE:
            taken = tuple(sum(victim.step for victim in each.captures) for each in (move, other))
            is_more = not other.captures or taken[0] > taken[1]
            return fact.rivals == move.captures != () and sizes == taken and is_more
        case FactKind.ROLLS_AGAIN:
            return after.seat == seat != otherwise.seat
        case FactKind.ENTERS:
            return (here.step, there.step) == (0, -1)
        case FactKind.REACHES_GOAL:
            return here.step == 56 != other.to
        case FactKind.ESCAPES | FactKind.AVOIDS_RISK:
            risk = capture_risk(after, here, QUICK_BUDGET)
            return sizes == (risk, capture_risk(otherwise, there, QUICK_BUDGET)) and risk < sizes[1]
        case FactKind.GETS_AWAY | FactKind.AVOIDS_PURSUIT:
            lead, other_lead = (_gap(position, each, fact.rivals[0]) for each in (here, there))
            is_out_of_reach = max(fact.rivals[0].step, 0) + lead > 50
            is_better = position.is_safe(here.step) or lead > other_lead or is_out_of_reach
            return not position.is_safe(there.step) and fact.other_size == other_lead and is_better
        case FactKind.AVOIDS_FORCING:
            forced = tuple(_forced_into_danger(each, seat) for each in (after, otherwise))
            return sizes == forced and forced[0] < forced[1]
        case FactKind.CHASES:
            return fact.size == _gap(position, fact.rivals[0], here) <= 50 - here.step
        case FactKind.LIES_IN_WAIT:
            will_pass = fact.rivals[0].step + _gap(position, here, fact.rivals[0]) <= 50
            return position.is_safe(here.step) and here.step <= 50 and will_pass
        case FactKind.TURNS_HOME:
            return there.step <= 50 < here.step < 56
        case FactKind.LANDS_SAFE | FactKind.KEEPS_SHELTER:
            return position.is_safe(here.step) and not position.is_safe(there.step)
        case FactKind.BLOCKS:
            stacks = [each.steps[seat].count(here.step) for each in (after, otherwise)]
            return position.rules.blockades and stacks[0] > max(stacks[1], 1)
        case FactKind.USES_WHOLE_ROLL:
            wasted = tuple(_wasted(position, roll, each) for each in (move, other))
            return sizes == wasted and wasted[0] < wasted[1]
        case FactKind.KEEPS_SPARE:
            return here.step < there.step and there.step > 50
        case FactKind.IS_AHEAD | FactKind.IS_BEHIND:
            steps = [
                sum(
                    max(step, 0)
                    for member in position.side(each)
                    for step in position.steps[member]
                )
                for each in range(len(position.steps))
            ]
            rivals = [
                steps[each] for each in position.rivals(seat) if each not in position.finished
            ]
            lead = steps[seat] - max(rivals)
            return lead == (fact.size if fact.kind == FactKind.IS_AHEAD else -fact.size)


def _looking_ahead(position, seat, ignored_pairs):
    """The chance to win by the real rules for one roll, with no capture in an ignored pair."""
    if position.is_over or (position.rules.play_on and seat in position.finished):
        return float(seat in position.finished)

    def spared(move):
        mover = position.seat, move.piece
        pairs = [{(mover, victim[:2]), (victim[:2], mover)} for victim in move.captures]
        return move._replace(captures=()) if any(pair & ignored_pairs for pair in pairs) else move

    chance = 0
    for roll in FACES:
        moves = [spared(move) for move in distinct(legal_moves(position, roll))] or [None]
        reached = [after_move(position, roll, move) for move in moves]
        chances = evaluate(reached, [ignored_pairs] * len(reached))
        chance += chances[chances[:, position.seat].argmax(), seat] / 6
    return float(chance)


def _with_changes(position, changed, original):
    """The position, changed in each way that `changed` differs from `original`."""
    steps = tuple(
        tuple(new if new != old else now for now, new, old in zip(*of_a_seat, strict=True))
        for of_a_seat in zip(position.steps, changed.steps, original.steps, strict=True)
    )
    position = position._replace(steps=steps)
    return passed_on(position) if changed.seat != original.seat else position


def worth_again(facts, seat):
    """What these facts are worth, by a search of one roll and not by the network alone.

    Facts that start from one world are taken away together, so that no gain counts twice.
    """
    worth = 0
    for scenario in {fact.with_it for fact in facts}:
        better, other, ignored_pairs = scenario
        for fact in facts:
            if fact.with_it == scenario:
                better = _with_changes(better, fact.without_it.better, scenario.better)
                other = _with_changes(other, fact.without_it.other, scenario.other)
                ignored_pairs |= fact.without_it.ignored_pairs
        worth += _looking_ahead(scenario.better, seat, scenario.ignored_pairs)
        worth -= _looking_ahead(scenario.other, seat, scenario.ignored_pairs)
        worth -= _looking_ahead(better, seat, ignored_pairs) - _looking_ahead(
            other, seat, ignored_pairs
        )
    return worth
