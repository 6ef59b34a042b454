"""A computer takes over the seat of someone who leaves, and hands it back."""

from functools import partial

from ludo_access.dialog.commands.playing import refuse_if_over
from ludo_access.dialog.commands.registry import command
from ludo_access.dialog.commands.seat_names import seat_called, seat_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.menu_sections import LIKELY, TABLE, WAY_BACK, Offered, sublist
from ludo_access.dialog.responses import Action, MenuItem, ResponseLike, ask_first
from ludo_access.language import mark, opening, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Awaits
from ludo_access.reading.arguments import Arguments, ArgumentSpec
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import COLOR_WORDS

_A_PLAYER = ArgumentSpec(most=1, known_words=lambda: COLOR_WORDS, names=True)


_OWN_TURN = (Awaits.ROLL, Awaits.CHOICE)


def _take_over(seat: int, context: Context) -> Announcement:
    refuse_if_over(context)
    told = lines(tr("The computer plays for {who} now.", who=seat_called(context, seat)))
    if context.game.seats[seat].is_away:
        return told
    if seat not in context.mode.replaceable_seats:
        raise Refusal(tr("A computer can take over for a human, while another human stays."))
    was_here = context.game.is_local(seat)
    told += context.mode.take_over(seat)
    if was_here and len(context.game.local_seats) == 1 and context.mode.awaits in _OWN_TURN:
        # From here on the prompt has no name, so say whom it means.
        told += lines(tr("{who}'s turn.", who=seat_called(context, context.viewer)))
    return told


def _ask_to_take_over(seat: int, context: Context) -> ResponseLike:
    way_back = tr("The menu can hand the seat back. After a short absence, the game still counts.")
    if not context.game.is_local(seat):
        way_back = tr("They get the seat back when they return.")
    return ask_first(
        partial(_take_over, seat),
        tr("Let the computer play for {who}?", who=seat_called(context, seat)),
        way_back,
    )


def _each_human(context: Context) -> list[MenuItem]:
    return [
        MenuItem(opening(seat_called(context, seat)), partial(_ask_to_take_over, seat))
        for seat in context.mode.replaceable_seats
        if context.game.is_local(seat)
    ]


def _each_dropped_friend(context: Context, _bare: Action) -> Offered:
    for seat in context.mode.replaceable_seats:
        if not context.game.is_local(seat):
            label = tr("The computer plays for {who}", who=seat_called(context, seat))
            yield LIKELY, MenuItem(label, partial(_ask_to_take_over, seat))


@command(
    mark("typed: away"),
    mark("away Ann lets the computer play for Ann. The game then stays out of her record."),
    cost=Cost.PLAY,
    accepts=_A_PLAYER._replace(fewest=1),
    menu=[
        sublist(
            TABLE, mark("Someone has to leave"), _each_human, when=lambda c: bool(_each_human(c))
        ),
        _each_dropped_friend,
    ],
)
def away(context: Context, arguments: Arguments) -> Announcement:
    if not arguments.words:
        raise Refusal(tr("Say whom you mean. Type people for the list."))
    return _take_over(seat_named(context, arguments.words), context)


def _hand_back(seat: int, context: Context) -> Announcement:
    context.mode.hand_back(seat)
    return lines(tr("{who} is back in the game.", who=seat_called(context, seat)))


def _each_absent(context: Context, _bare: Action) -> Offered:
    for seat in context.mode.returnable_seats:
        label = tr("{who} is back", who=seat_called(context, seat))
        yield WAY_BACK, MenuItem(label, partial(_hand_back, seat))


@command(
    mark("typed: rejoin"),
    mark("rejoin Ann hands Ann's seat back to her."),
    cost=Cost.PLAY,
    accepts=_A_PLAYER,
    menu=[_each_absent],
)
def rejoin(context: Context, arguments: Arguments) -> Announcement:
    absent = context.mode.returnable_seats
    if not arguments.words and not absent:
        raise Refusal(tr("The computer is not standing in for anybody."))
    seat = seat_named(context, arguments.words) if arguments.words else absent[0]
    if seat not in absent:
        raise Refusal(
            tr("The computer is not standing in for {who}.", who=seat_called(context, seat))
        )
    return _hand_back(seat, context)
