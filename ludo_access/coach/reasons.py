"""Why one move beats another: the network weighs each fact by what would change without it."""

from typing import NamedTuple

from ludo_access.coach.advice import HARDLY_MATTERS, gap_between_moves
from ludo_access.coach.facts.fact import Fact, FactKind, MovePair
from ludo_access.coach.facts.gains import immediate_gains, square_gains
from ludo_access.coach.facts.meetings import meetings
from ludo_access.coach.facts.race import CALLS_FOR, race
from ludo_access.engine.board import FACES
from ludo_access.engine.moves import Move, Piece, after_move, moves_for
from ludo_access.engine.position import Position
from ludo_access.engine.risk import QUICK_BUDGET, capture_risk
from ludo_access.engine.threats import pieces_of, threats_to

# Shares of the gap between the two moves.
ENOUGH = 0.5
_MIN_SHARE_OF_GAP = 0.15
# Of the chance to win. Less than this is within the network's own error.
_MIN_WEIGHT = 0.003
_MIN_GAP_FOR_THE_RACE = 0.015


class Weighed(NamedTuple):
    fact: Fact
    weight: float  # A share of the chance to win.


class Reason(NamedTuple):
    """One fact or two, the weightier first."""

    facts: tuple[Weighed, ...]
    is_whole: bool  # They account for half of the gap. Otherwise they are only part of it.
    race: Weighed | None  # The state of the race, if the move would have no lead in a level one.

    @property
    def kind(self) -> FactKind:
        return self.facts[0].fact.kind


def reason_for(position: Position, roll: int, move: Move, other: Move) -> Reason | None:
    """The cause of one move's lead over another. None if it has no lead, or no fact weighs."""
    gap = gap_between_moves(position, roll, move, other)
    if gap < HARDLY_MATTERS:
        return None
    pair = MovePair.of(position, roll, move, other)
    facts = [*immediate_gains(pair), *meetings(pair), *square_gains(pair)]
    least = max(_MIN_WEIGHT, _MIN_SHARE_OF_GAP * gap)
    significant = [each for each in _weighed(facts, position.seat) if each.weight >= least]
    if not significant:
        return None
    significant.sort(key=lambda each: each.weight, reverse=True)
    first, *rest = significant
    # Two facts of one kind, such as two chases, may be one gain that is counted twice.
    second = next((each for each in rest if each.fact.kind != first.fact.kind), None)
    for told in [(first,), (first, second)] if second else [(first,)]:
        if sum(each.weight for each in told) >= ENOUGH * gap:
            return Reason(told, is_whole=True, race=_race_behind(pair, told, gap))
    return Reason((first,), is_whole=False, race=None)


def _race_behind(pair: MovePair, told: tuple[Weighed, ...], gap: float) -> Weighed | None:
    """Return the state of the race, if the move would have no advantage in a level one."""
    if gap < _MIN_GAP_FOR_THE_RACE:
        return None
    involved = {pair.mover, pair.other_mover, *pair.other.captures}
    involved.update(pair.move.captures, *(each.fact.rivals for each in told))
    states = [each for each in race(pair, involved) if told[0].fact.kind in CALLS_FOR[each.kind]]
    weighed = _weighed(states, pair.position.seat)
    return next((each for each in weighed if gap - each.weight < HARDLY_MATTERS), None)


def _weighed(facts: list[Fact], seat: int) -> list[Weighed]:
    from ludo_access.ai.model import evaluate  # numpy loads only when it is needed.

    scenarios = list(
        dict.fromkeys(each for fact in facts for each in (fact.with_it, fact.without_it))
    )
    if not scenarios:
        return []
    ignored_pairs = [scenario.ignored_pairs for scenario in scenarios]
    better = evaluate([scenario.better for scenario in scenarios], ignored_pairs)[:, seat]
    other = evaluate([scenario.other for scenario in scenarios], ignored_pairs)[:, seat]
    gaps = dict(zip(scenarios, (better - other).tolist(), strict=True))
    return [Weighed(fact, gaps[fact.with_it] - gaps[fact.without_it]) for fact in facts]


class Drawback(NamedTuple):
    piece: Piece
    risk: float  # If it stays where it is.
    saving_rolls: int  # The faces of an extra roll that can take it out of danger.


def drawback_of(position: Position, roll: int, move: Move, other: Move) -> Drawback | None:
    """The furthest piece that only this move leaves in danger, if there is one."""
    after, otherwise = after_move(position, roll, move), after_move(position, roll, other)
    left_in_danger = [
        piece
        for piece in pieces_of(after, position.seat)
        if threats_to(after, piece) and not _is_in_danger(otherwise, piece)
    ]
    if not left_in_danger:
        return None
    piece = max(left_in_danger, key=lambda each: each.step)
    saving = []
    if after.seat == position.seat:
        saving = [face for face in FACES if _can_save(after, face, piece)]
    return Drawback(piece, capture_risk(after, piece, QUICK_BUDGET), len(saving))


def _is_in_danger(position: Position, piece: Piece) -> bool:
    """Whether a piece is threatened, wherever it stands in this position."""
    return bool(threats_to(position, pieces_of(position, piece.seat)[piece.number - 1]))


def _can_save(position: Position, roll: int, piece: Piece) -> bool:
    reached = (after_move(position, roll, move) for move in moves_for(position, roll))
    return not all(_is_in_danger(each, piece) for each in reached)
