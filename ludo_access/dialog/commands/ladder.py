"""The command that plays the next rival."""

from functools import partial

from ludo_access.dialog.commands.people import known_names, name_in, person_items
from ludo_access.dialog.commands.playing import is_first_hearing
from ludo_access.dialog.commands.registry import ROOM_FOR_NAMES, bare, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import (
    MenuItem,
    PromptEffect,
    Response,
    ResponseLike,
    ask_first,
    replacing_the_game,
)
from ludo_access.game.game import PLAYING_ON, RETRY
from ludo_access.game.ladder import LADDER
from ludo_access.game.table import Seat
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines, quoted
from ludo_access.narration.questions import status
from ludo_access.narration.records import place, rung_rivals
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.seating import checked_name
from ludo_access.storage import games, people, stats


def begin_next_game(climber: Seat, context: Context) -> Announcement:
    progress = stats.ladder_progress(context.database, climber.person)
    return context.open_games.begin(progress.next_game(climber))


def _climb(climber: Seat, context: Context) -> Announcement:
    (climber,) = people.current(context.database, (climber,))
    if context.session.climber != climber or context.game.is_over:
        return begin_next_game(climber, context)
    progress = stats.ladder_progress(context.database, climber.person)
    return lines(place(progress)) + status.turn(context.game)


def _who_climbs(context: Context) -> list[MenuItem]:
    return [*person_items(_climb, context), MenuItem(tr("Me"), partial(_climb, Seat()))]


def is_recommended(context: Context) -> bool:
    return context.mode.guidance.recommends_ladder


def last_climber(context: Context) -> Seat | None:
    """Who played the last game, if it was a finished one on the ladder."""
    for last in games.summaries(context.database, 3):
        if last.table.mode not in (RETRY, PLAYING_ON):  # These belong to the game before them.
            return last.table.seats[0] if last.is_over and last.table.mode == LADDER else None
    return None


def _is_first_game(context: Context) -> bool:
    is_unbegun = context.is_between_games and not context.session.climber
    return is_unbegun and not games.recent_numbers(context.database, 1)


def is_first_game_heard(context: Context) -> bool:
    return is_first_hearing(context) and _is_first_game(context)


def next_rung_items(context: Context) -> list[MenuItem]:
    """Before a game off the ladder, offer the next rivals to whoever climbed last."""
    climber = last_climber(context) if context.is_between_games else None
    if not climber or context.session.climber:
        return []
    rivals = rung_rivals(stats.ladder_progress(context.database, climber.person))
    label = tr("Play {rivals}, on the ladder", rivals=rivals)
    return [MenuItem(label, replacing_the_game(partial(_climb, climber)))]


def ladder_items(context: Context) -> list[MenuItem]:
    """Offer the ladder, unless it is in play or is offered further up the menu."""
    is_offered = is_recommended(context) or is_first_game_heard(context) or next_rung_items(context)
    if is_offered or context.session.climber:
        return []
    if _is_first_game(context):
        return [MenuItem(tr("Meet the puppy, on the ladder"), CLIMB)]
    return [MenuItem(tr("Climb the ladder"), CLIMB)]


@command(
    mark("typed: ladder"),
    mark("ladder plays the next rival. Two wins move you up. ladder Ann plays for Ann."),
    cost=Cost.HIGH,
    accepts=ArgumentSpec(most=ROOM_FOR_NAMES, names=True, new_names=True),
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def climb(context: Context, arguments: Arguments) -> ResponseLike:
    if arguments.words:
        known = known_names(context.database)
        name = checked_name(name_in(arguments.words), known)
        if name in known:
            return _climb(Seat(name=name), context)
        question = tr("Is {name} a new person?", name=quoted(name))
        return ask_first(partial(_climb, Seat(name=name)), question)
    humans = [seat for seat in context.open_games.own_game.table.seats if seat.is_local]
    if len(humans) == 1 or not any(seat.name for seat in humans):
        return _climb(humans[0], context)
    return Response([], sublist=MenuItem("", opens=_who_climbs, title=tr("Who plays")))


CLIMB = replacing_the_game(bare("ladder"))
