"""Sets the scene for a choice that the listener has not played up to."""

from ludo_access.coach.scene import Sighting, sightings
from ludo_access.engine.board import YARD
from ludo_access.game.game import Game
from ludo_access.language import noun, tr, trn
from ludo_access.narration import standing
from ludo_access.narration.announcement import Line, line
from ludo_access.narration.cast import Cast

_MOST_RIVALS = 4  # More cannot be kept in mind.


def own_color(game: Game) -> str:
    cast, seat = Cast.of(game), game.position.seat
    color, partner = cast.color(seat), game.position.partner(seat)
    if partner is None:
        return tr("You are {color}.", color=color)
    return tr(
        "You are {color}, with {partner} as partner.", color=color, partner=cast.color(partner)
    )


def scene(game: Game) -> Line:
    """Who leads, and the rivals that matter to the roll that waits."""
    assert game.pending
    cast, found = Cast.of(game), sightings(*game.pending)[:_MOST_RIVALS]
    said = [standing.lead(game)]
    valued = set()
    for each in sorted(found, key=lambda each: (each.own.number, each.gap)):
        tells_worth = each.is_prey and each.gap > 0 and each.rival not in valued
        if tells_worth:
            valued.add(each.rival)
        said.append(_sighting(cast, each, tells_worth))
    if not found:
        said.append(tr("No rival is near."))
    return line(*said)


def _sighting(cast: Cast, sighting: Sighting, tells_worth: bool) -> str:
    own, rival, gap, _ = sighting
    who = cast.who(rival.seat)
    if own.step == YARD:
        place = noun("{color}'s start", color=cast.color(own.seat))
        if cast.is_you(own.seat):
            place = noun("your start square")
    else:
        place = cast.mover(own.seat, own.number)
    if gap == 0 and own.step == YARD:
        return tr("{who} is on {place}.", who=who, place=place)
    if gap == 0:
        return tr("{who} shares a square with {place}.", who=who, place=place)
    if gap < 0:
        return tr("{who} is {gap} behind {place}.", who=who, gap=-gap, place=place)
    if not tells_worth:
        return tr("{who} is {gap} ahead of {place}.", who=who, gap=gap, place=place)
    return trn(
        "{who} is {gap} ahead of {place}, with {count} step to lose.",
        "{who} is {gap} ahead of {place}, with {count} steps to lose.",
        rival.step,
        who=who,
        gap=gap,
        place=place,
    )
