"""A computer takes over the seat of someone who leaves, and hands it back."""

from functools import partial

from ludo_access.dialog.commands import waiting
from ludo_access.dialog.commands.playing import refuse_if_over
from ludo_access.dialog.commands.registry import Alias, command, command_named
from ludo_access.dialog.commands.seat_names import seat_called, seat_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, ResponseLike, ask_first
from ludo_access.language import current_language, mark, opening, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.session import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import COLOR_WORDS, spellings

_A_PLAYER = ArgumentSpec(most=1, known_words=lambda: COLOR_WORDS, names=True)
_OWN_TURN = (Awaits.ROLL, Awaits.CHOICE)


def replaceable_seats(context: Context) -> list[int]:
    """Those that a computer can take over. One person must stay. A host steps away instead."""
    game, sitting = context.game, context.open_games.sitting
    if game.is_over or not _controls_the_seats(context):
        return []
    if not sitting or not context.session.sitting:
        return list(game.local_seats) if len(game.local_seats) > 1 else []
    others = (index for index, seat in enumerate(game.seats) if seat.is_person)
    return [s for s in others if s != sitting.table.own_seat and sitting.can_stand_in_for(s)]


def returnable_seats(context: Context) -> list[int]:
    """Those that can be handed back here. A distant friend takes the seat back from there."""
    if not _controls_the_seats(context):
        return []
    sitting = context.open_games.sitting if context.session.sitting else None
    seats = enumerate(context.game.seats)
    return [i for i, s in seats if s.is_away and not (sitting and sitting.table.seats[i].is_remote)]


def _controls_the_seats(context: Context) -> bool:
    if context.session.sitting and (sitting := context.open_games.sitting):
        return sitting.table.is_hosted_here
    policy = context.mode.policy
    return not (policy.needs_meeting or policy.is_puzzle or context.session.is_waiting)


def take_over(seat: int, context: Context) -> Announcement:
    refuse_if_over(context)
    sitting = context.open_games.sitting if context.session.sitting else None
    if sitting and seat == sitting.table.own_seat:
        return waiting.step_away(context)
    if sitting and not sitting.table.is_hosted_here:
        raise Refusal(tr("Only whoever invited can do that. Type nudge to call your friend."))
    told = lines(tr("The computer plays for {who} now.", who=seat_called(context, seat)))
    if context.game.seats[seat].is_away:
        return told
    if seat not in replaceable_seats(context):
        raise Refusal(tr("A computer can take over for a human, while another human stays."))
    was_here = context.game.is_local(seat)
    context.game.take_over(seat, context.settings.level)
    if context.game.is_local(context.game.position.seat):
        context.session.save()
    else:
        told += context.mode.start_play()
    if was_here and len(context.game.local_seats) == 1 and context.session.awaits in _OWN_TURN:
        # From here on the prompt has no name, so say whom it means.
        told += lines(tr("{who}'s turn.", who=seat_called(context, context.viewer)))
    return told


def _ask_to_take_over(seat: int, context: Context) -> ResponseLike:
    way_back = tr("The menu can hand the seat back. After a short absence, the game still counts.")
    if not context.game.is_local(seat):
        way_back = tr("They get the seat back when they return.")
    return ask_first(
        partial(take_over, seat),
        tr("Let the computer play for {who}?", who=seat_called(context, seat)),
        way_back,
        is_about_the_game=True,
    )


def leaver_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(opening(seat_called(context, seat)), partial(_ask_to_take_over, seat))
        for seat in replaceable_seats(context)
        if context.game.is_local(seat)
    ]


def dropped_friend_items(context: Context) -> list[MenuItem]:
    sitting = context.open_games.sitting
    return [
        MenuItem(
            tr("The computer plays for {who}", who=seat_called(context, seat)),
            partial(_ask_to_take_over, seat),
        )
        for seat in replaceable_seats(context)
        if sitting and seat in [*sitting.absent_seats, *sitting.silent_seats]
    ]


def commands_while_waiting(context: Context) -> tuple[str, ...]:
    """The spellings of the commands that a pipe need not hold back until the player's turn."""
    if context.session.awaits != Awaits.FRIEND:
        return ()
    names = ["start"] if waiting.can_start(context) else []
    names += ["nudge"] if waiting.nudge_items(context) else []
    names += ["away"] if replaceable_seats(context) else []
    commands = (command_named(name).words for name in names)
    return (*names, *(word for each in commands for word in spellings(each, current_language())))


@command(
    mark("typed: away"),
    mark("away Ann lets the computer play for Ann. After a short absence, the game still counts."),
    cost=Cost.PLAY,
    accepts=_A_PLAYER._replace(fewest=1),
    aliases=[Alias("stepping away", when=lambda context: bool(context.session.sitting))],
)
def away(context: Context, arguments: Arguments) -> Announcement:
    if not arguments.words and context.session.sitting:
        return waiting.step_away(context)
    if not arguments.words:
        raise Refusal(tr("Say whom you mean. Type people for the list."))
    return take_over(seat_named(context, arguments.words), context)


def _hand_back(seat: int, context: Context) -> Announcement:
    context.game.hand_back(seat)
    context.session.save()
    return lines(tr("{who} is back in the game.", who=seat_called(context, seat)))


def absent_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("{who} is back", who=seat_called(context, seat)), partial(_hand_back, seat))
        for seat in returnable_seats(context)
    ]


@command(
    mark("typed: rejoin"),
    mark("rejoin Ann hands Ann's seat back to her."),
    cost=Cost.PLAY,
    accepts=_A_PLAYER,
)
def rejoin(context: Context, arguments: Arguments) -> Announcement:
    absent = returnable_seats(context)
    if waiting.is_away(context) and not absent:
        return waiting.come_back(context)
    if not arguments.words and not absent:
        raise Refusal(tr("The computer is not standing in for anybody."))
    seat = seat_named(context, arguments.words) if arguments.words else absent[0]
    if seat not in absent:
        raise Refusal(
            tr("The computer is not standing in for {who}.", who=seat_called(context, seat))
        )
    return _hand_back(seat, context)
