"""What the better move does at once. Without the fact, the deed is taken back."""

from collections.abc import Iterator

from ludo_access.coach.facts.fact import Fact, FactKind, MovePair, placed
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.moves import passed_on


def deeds(pair: MovePair) -> Iterator[Fact]:
    position, _, move, other, scenario = pair
    mover = pair.mover
    if move.captures:
        yield from _capture(pair)
    elif move.origin == YARD:
        still_in_the_yard = scenario._replace(better=placed(scenario.better, mover))
        yield Fact(FactKind.ENTERS, scenario, still_in_the_yard, mover)
    elif move.to == GOAL and other.to != GOAL:
        one_short = scenario._replace(better=placed(scenario.better, mover._replace(step=GOAL - 1)))
        yield Fact(FactKind.REACHES_GOAL, scenario, one_short, mover)
    if scenario.better.seat == position.seat and scenario.other.seat != position.seat:
        yield Fact(
            FactKind.ROLLS_AGAIN,
            scenario,
            scenario._replace(better=passed_on(scenario.better)),
            mover,
        )


def _capture(pair: MovePair) -> Iterator[Fact]:
    """The fact of a capture. Without it, the victims of both moves are back on their squares."""
    victims, others = pair.move.captures, pair.other.captures
    taken = sum(victim.step for victim in victims)
    other_taken = sum(victim.step for victim in others)
    if others and taken <= other_taken:
        return
    # Rivals never share an open square, so the network can rate that only for strangers.
    strangers = pair.apart([pair.mover], list(victims)).strangers
    strangers |= pair.apart([pair.other_mover], list(others)).strangers
    spared = pair.scenario._replace(
        better=placed(pair.scenario.better, *victims),
        other=placed(pair.scenario.other, *others),
        strangers=strangers,
    )
    kind = FactKind.CAPTURES_MORE if others else FactKind.CAPTURES
    yield Fact(kind, pair.scenario, spared, pair.mover, taken, other_taken, victims)
