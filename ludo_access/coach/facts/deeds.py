"""What the better move does at once. Without the fact, the deed is taken back."""

from collections.abc import Iterator

from ludo_access.coach.facts.fact import Contrast, Fact, Why, placed
from ludo_access.engine.board import GOAL, YARD
from ludo_access.engine.moves import passed_on


def deeds(contrast: Contrast) -> Iterator[Fact]:
    position, _, move, other, world = contrast
    mover = contrast.mover
    if move.captures:
        yield from _capture(contrast)
    elif move.origin == YARD:
        still_in_the_yard = world._replace(better=placed(world.better, mover))
        yield Fact(Why.ENTERS, world, still_in_the_yard, mover)
    elif move.to == GOAL and other.to != GOAL:
        one_short = world._replace(better=placed(world.better, mover._replace(step=GOAL - 1)))
        yield Fact(Why.REACHES_GOAL, world, one_short, mover)
    if world.better.seat == position.seat and world.other.seat != position.seat:
        yield Fact(Why.ROLLS_AGAIN, world, world._replace(better=passed_on(world.better)), mover)


def _capture(contrast: Contrast) -> Iterator[Fact]:
    """The fact of a capture. Without it, the victims of both moves are back on their squares."""
    victims, others = contrast.move.captures, contrast.other.captures
    taken = sum(victim.step for victim in victims)
    other_taken = sum(victim.step for victim in others)
    if others and taken <= other_taken:
        return
    # Rivals never share an open square, so the network can rate that only for strangers.
    strangers = contrast.apart([contrast.mover], list(victims)).strangers
    strangers |= contrast.apart([contrast.other_mover], list(others)).strangers
    spared = contrast.world._replace(
        better=placed(contrast.world.better, *victims),
        other=placed(contrast.world.other, *others),
        strangers=strangers,
    )
    why = Why.CAPTURES_MORE if others else Why.CAPTURES
    yield Fact(why, contrast.world, spared, contrast.mover, taken, other_taken, victims)
