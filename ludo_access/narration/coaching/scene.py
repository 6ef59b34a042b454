"""Sets the scene for a choice that the listener has not played up to."""

from ludo_access.coach.nearby import NearbyRival, nearby_rivals, rivals_in_reasons
from ludo_access.engine.board import YARD
from ludo_access.game.game import Game
from ludo_access.language import mark, noun, tr, trn
from ludo_access.narration.announcement import Line, line
from ludo_access.narration.cast import Cast
from ludo_access.narration.questions import status
from ludo_access.narration.sentences import relative_place

_MOST_RIVALS = 4  # More cannot be kept in mind.


def scene(game: Game) -> Line:
    """Who leads, and then the rivals that matter."""
    return line(status.lead(game), *_rivals(game))


def own_color(game: Game) -> str:
    """Which color the listener has, for a position that is new to them."""
    cast, seat = Cast.of(game), game.position.seat
    partner = game.position.partner(seat)
    if partner is None:
        return tr("You are {color}.", color=cast.color(seat))
    text = mark("You are {color}, with {partner} as partner.")
    return tr(text, color=cast.color(seat), partner=cast.color(partner))


def _rivals(game: Game) -> list[str]:
    """Tell the rivals that matter to the roll that waits, a sentence for each."""
    assert game.pending
    cast, near = Cast.of(game), nearby_rivals(*game.pending)
    # Whatever the answer will name is told, and the nearest of the others fill the room left.
    needed = {_place_of(each): each for each in rivals_in_reasons(*game.pending)}
    needed |= {_place_of(each): each for each in reversed(near) if _place_of(each) in needed}
    others = [each for each in near if each not in needed.values()]
    found = [*needed.values(), *others[: max(_MOST_RIVALS - len(needed), 0)]]
    said = []
    valued, colors_near = set(), set()
    for each in sorted(found, key=lambda each: (each.own.number, each.gap)):
        tells_worth = each.is_prey and each.gap > 0 and each.rival not in valued
        if tells_worth:
            valued.add(each.rival)
        who = cast.who(each.rival.seat)
        if (each.own, each.rival.seat) in colors_near:
            who = noun("another of {who}'s pieces", who=who)
        colors_near.add((each.own, each.rival.seat))
        said.append(_nearby_rival(cast, each, who, tells_worth))
    return said or [tr("No rival is near.")]


def _place_of(nearby: NearbyRival) -> tuple[int, int]:
    return nearby.rival.seat, nearby.rival.step


def _nearby_rival(cast: Cast, nearby: NearbyRival, who: str, tells_worth: bool) -> str:
    own, rival, gap, _ = nearby
    if own.step == YARD:
        place = noun("{color}'s start", color=cast.color(own.seat))
        if cast.is_you(own.seat):
            place = noun("your start square")
    else:
        place = cast.mover(own.seat, own.number)
    if rival.step == YARD:
        text = (
            mark("{who} may enter {gap} behind {place}.")
            if gap < 0
            else mark("{who} may enter near {place}.")
        )
        return tr(text, who=cast.who(rival.seat), gap=-gap, place=place)
    if gap == 0 and own.step == YARD:
        return tr("{who} is on {place}.", who=who, place=place)
    if gap <= 0 or not tells_worth:
        return relative_place(who, gap, place)
    return trn(
        "{who} is {gap} ahead of {place}, with {count} step to lose.",
        "{who} is {gap} ahead of {place}, with {count} steps to lose.",
        rival.step,
        who=who,
        gap=gap,
        place=place,
    )
