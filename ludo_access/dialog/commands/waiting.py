"""Commands by which nobody at a table of distant friends has to wait for one person."""

from typing import TYPE_CHECKING

from ludo_access.dialog.commands.registry import bare, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.session import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal

if TYPE_CHECKING:
    from ludo_access.playing.meeting.roster import Request


def can_start(context: Context) -> bool:
    meeting = context.open_games.meeting
    if not (meeting and meeting.sitting and context.session.is_waiting):
        return False
    is_held_up = any(peer.is_awaited for peer in meeting.peers)
    return (
        is_held_up and meeting.sitting.table.is_hosted_here and bool(meeting.sitting.roster.present)
    )


@command(
    mark("typed: start"),
    mark("start begins without the friends who have not joined. They can still take their seats."),
    cost=Cost.PLAY,
    only_when=lambda context: context.session.is_waiting,
)
def start(context: Context, _arguments: Arguments) -> Announcement:
    meeting = context.open_games.meeting
    if not meeting or not can_start(context):
        raise Refusal(tr("Whoever invited can start, once one friend has joined."))
    for peer in meeting.peers:
        peer.is_awaited = False
    return meeting.update()


def _called_seat(context: Context) -> int | None:
    """The seat on turn, if it is a distant friend's who is connected."""
    sitting, seat = context.open_games.sitting, context.game.position.seat
    if not sitting or context.session.awaits != Awaits.FRIEND or seat in sitting.absent_seats:
        return None
    return seat if context.game.seats[seat].is_remote and sitting.roster.present else None


def nudge_items(context: Context) -> list[MenuItem]:
    seat = _called_seat(context)
    if seat is None:
        return []
    return [MenuItem(tr("Call {who}", who=context.cast.who(seat)), bare("nudge"))]


@command(
    mark("typed: nudge"),
    mark("nudge calls the distant friend whose turn it is, with a sound."),
    cost=Cost.SLIGHT,
    accepts=ArgumentSpec(most=1, names=True),
)
def nudge(context: Context, _arguments: Arguments) -> Announcement:
    seat = _called_seat(context)
    if seat is None:
        raise Refusal(tr("That calls a distant friend who is connected, when it is their turn."))
    return lines(tr("You call {who}.", who=context.cast.who(seat))) + _ask("nudges", context)


def can_step_away(context: Context) -> bool:
    sitting = context.open_games.sitting
    if not sitting or context.game.is_over or not sitting.roster.present:
        return False
    return sitting.can_stand_in_for(sitting.table.own_seat)


def step_away(context: Context) -> Announcement:
    if not can_step_away(context):
        raise Refusal(tr("A computer can take over for a human, while another human stays."))
    return _ask("absences", context)


def is_away(context: Context) -> bool:
    return bool(
        context.session.sitting and context.session.sitting.is_away and not context.game.is_over
    )


def come_back(context: Context) -> Announcement:
    return _ask("returns", context)


def _ask(request: "Request", context: Context) -> Announcement:
    """Make a request of the table. What comes of it is told when the host has acted on it."""
    meeting, sitting = context.open_games.meeting, context.open_games.sitting
    assert meeting and sitting
    sitting.roster.ask(request)
    return meeting.update()
