"""Why one move beats another: the network weighs each fact by what would change without it."""

from typing import NamedTuple

from ludo_access.coach.advice import HARDLY_MATTERS, gap_between_moves
from ludo_access.coach.facts.deeds import deeds
from ludo_access.coach.facts.fact import Contrast, Fact, Why
from ludo_access.coach.facts.meetings import meetings
from ludo_access.coach.facts.race import CALLS_FOR, race
from ludo_access.coach.facts.track import track
from ludo_access.engine.moves import Move
from ludo_access.engine.position import Position

# Shares of the gap between the two moves.
ENOUGH = 0.5
_WORTH_TELLING = 0.15
# Of the chance to win. Less than this is within the network's own error.
_LEAST_WORTH = 0.003
_LEAST_GAP_FOR_THE_RACE = 0.015


class Weighed(NamedTuple):
    fact: Fact
    worth: float  # Of the chance to win.


class Reason(NamedTuple):
    """One fact or two, the weightier first."""

    facts: tuple[Weighed, ...]
    is_whole: bool  # They account for half of the gap. Otherwise they are only part of it.
    race: Weighed | None  # The state of the race, if the move would have no lead in a level one.

    @property
    def why(self) -> Why:
        return self.facts[0].fact.why


def reason_for(position: Position, roll: int, move: Move, other: Move) -> Reason | None:
    """The cause of one move's lead over another. None if it has no lead, or no fact weighs."""
    gap = gap_between_moves(position, roll, move, other)
    if gap < HARDLY_MATTERS:
        return None
    contrast = Contrast.of(position, roll, move, other)
    facts = [*deeds(contrast), *meetings(contrast), *track(contrast)]
    least = max(_LEAST_WORTH, _WORTH_TELLING * gap)
    telling = [each for each in _weighed(facts, position.seat) if each.worth >= least]
    if not telling:
        return None
    telling.sort(key=lambda each: each.worth, reverse=True)
    first, *rest = telling
    # Two facts of one kind, such as two chases, may be one gain that is counted twice.
    second = next((each for each in rest if each.fact.why != first.fact.why), None)
    for told in [(first,), (first, second)] if second else [(first,)]:
        if sum(each.worth for each in told) >= ENOUGH * gap:
            return Reason(told, is_whole=True, race=_race_behind(contrast, told, gap))
    return Reason((first,), is_whole=False, race=None)


def _race_behind(contrast: Contrast, told: tuple[Weighed, ...], gap: float) -> Weighed | None:
    """The state of the race, if that is what makes the first fact count."""
    if gap < _LEAST_GAP_FOR_THE_RACE:
        return None
    involved = {contrast.mover, contrast.other_mover, *contrast.other.captures}
    involved.update(contrast.move.captures, *(each.fact.rivals for each in told))
    states = [each for each in race(contrast, involved) if told[0].fact.why in CALLS_FOR[each.why]]
    weighed = _weighed(states, contrast.position.seat)
    return next((each for each in weighed if gap - each.worth < HARDLY_MATTERS), None)


def _weighed(facts: list[Fact], seat: int) -> list[Weighed]:
    from ludo_access.ai.model import evaluate  # numpy loads only when it is needed.

    worlds = list(dict.fromkeys(each for fact in facts for each in (fact.with_it, fact.without_it)))
    if not worlds:
        return []
    strangers = [world.strangers for world in worlds]
    better = evaluate([world.better for world in worlds], strangers)[:, seat]
    other = evaluate([world.other for world in worlds], strangers)[:, seat]
    gaps = dict(zip(worlds, (better - other).tolist(), strict=True))
    return [Weighed(fact, gaps[fact.with_it] - gaps[fact.without_it]) for fact in facts]
