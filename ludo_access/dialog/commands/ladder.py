"""The command that plays the next rival."""

from functools import partial

from ludo_access.dialog.commands.people import known_names, name_in
from ludo_access.dialog.commands.playing import is_first_hearing
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, QuestionEffect, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.menu_sections import FIRST_GAME, LADDER, LESSON, LIKELY, Offered, offer
from ludo_access.dialog.responses import (
    Action,
    MenuItem,
    Response,
    ResponseLike,
    leave_it,
    replacing_the_game,
    yes_or_no,
)
from ludo_access.game.table import Seat
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines, quoted, sanitized
from ludo_access.narration.questions import status
from ludo_access.narration.records import place, rung_rivals
from ludo_access.playing.modes.ladder import LadderMode
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.seating import checked_name
from ludo_access.storage import games, people, totals


def _climb(climber: Seat, context: Context) -> Announcement:
    (climber,) = people.enrolled(context.database, (climber,))
    game, now = context.game, totals.ladder_standing(context.database, climber.name)
    if context.mode.climber == climber and not game.is_over:
        return lines(place(now)) + status.turn(game)
    return context.open_games.begin(now.next_game(climber))


def _who_climbs(context: Context) -> list[MenuItem]:
    items = [
        MenuItem(sanitized(name), partial(_climb, Seat(name=name)))
        for name in known_names(context.database)
    ]
    return [*items, MenuItem(tr("Me"), partial(_climb, Seat()))]


def _is_recommended(context: Context) -> bool:
    return context.mode.recommends_ladder


def _is_off_the_ladder(context: Context) -> bool:
    return context.mode.climber is None


def _next_rival(context: Context, bare: Action) -> Offered:
    """Offer the ladder, by the rival's name to a newcomer, and beside the roll to a climber."""
    if not _is_off_the_ladder(context) or _is_recommended(context):
        return
    action = replacing_the_game(bare)
    latest = games.summaries(context.database, 1) if context.is_between_games else []
    last = latest[0].table if latest else None
    if not context.is_between_games or (last and last.mode != LadderMode.name):
        yield LADDER, MenuItem(tr("Climb the ladder"), action)
    elif last:
        climber = Seat(name=last.seats[0].name)
        rivals = rung_rivals(totals.ladder_standing(context.database, climber.name))
        label = tr("Play {rivals}, on the ladder", rivals=rivals)
        yield LIKELY, MenuItem(label, replacing_the_game(partial(_climb, climber)))
    else:
        # After the voice's own items, so that none of those is a press further off.
        section = FIRST_GAME if is_first_hearing(context) else LADDER
        yield section, MenuItem(tr("Meet the puppy, on the ladder"), action)


@command(
    mark("typed: ladder"),
    mark("ladder plays the next rival. Two wins move you up. ladder Ann plays for Ann."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=ROOM_FOR_NAMES, names=True, new_names=True),
    question_effect=QuestionEffect.ENDS,
    menu=[
        offer(
            LESSON,
            mark("Meet the puppy, on the ladder"),
            when=_is_recommended,
            guard=replacing_the_game,
        ),
        _next_rival,
    ],
)
def climb(context: Context, arguments: Arguments) -> ResponseLike:
    if arguments.words:
        known = known_names(context.database)
        name = checked_name(name_in(arguments.words), known)
        if name in known:
            return _climb(Seat(name=name), context)
        question = yes_or_no(tr("Yes or no:"), partial(_climb, Seat(name=name)), leave_it)
        return Response(lines(tr("Is {name} a new person?", name=quoted(name))), question)
    humans = [seat for seat in context.open_games.own_game.table.seats if seat.is_local]
    if len(humans) == 1 or not any(seat.name for seat in humans):
        return _climb(humans[0], context)
    return Response([], sublist=MenuItem("", opens=_who_climbs, title=tr("Who plays")))
