"""Commands that ask the coach."""

from collections.abc import Sequence
from functools import partial

from ludo_access.coach import analysis
from ludo_access.dialog.commands.playing import is_choice, is_to_roll, refuse_if_over
from ludo_access.dialog.commands.registry import command
from ludo_access.dialog.commands.seat_names import A_PLAYER, seat_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, Then
from ludo_access.engine.board import FACES
from ludo_access.engine.position import Position
from ludo_access.language import mark, tr
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.coaching import hints
from ludo_access.narration.questions import status
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import choose, number_in

_MORE = mark("typed: more all")


def give_hint(context: Context, more: bool) -> Announcement:
    refuse_if_over(context)
    pending = context.game.pending
    if not pending:
        how = [context.services.how_to_roll()[0].text] if is_to_roll(context) else []
        raise Refusal(tr("A hint needs a roll first."), *how)
    context.session.has_hinted = True
    context.session.note_help(names_a_move=True)
    return hints.hint(context.cast, *pending, more)


@command(
    mark("typed: hint"),
    mark("hint gives the best move and why. hint more rates every move."),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=1, known_words=lambda: [_MORE]),
)
def hint(context: Context, arguments: Arguments) -> Announcement:
    more = bool(arguments.words) and choose(arguments.text, [_MORE]) == "more"
    return give_hint(context, more)


def has_several_computers(context: Context) -> bool:
    return len(context.game.computer_seats) > 1


def _why(seats: Sequence[int], context: Context) -> Announcement:
    for play in reversed(context.game.plays):
        if play.move and play.before.seat in seats:
            context.session.note_help(names_a_move=False)
            return hints.why(context.cast, play)
    raise Refusal(tr("There is no computer's move to explain yet."))


def why_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(
            tr("Why {who} moved", who=context.cast.who(seat)), partial(_why, [seat]), Then.ASK_AGAIN
        )
        for seat in context.game.computer_seats
    ]


@command(
    mark("typed: why"),
    mark("why explains the computer's last move. why green explains green's."),
    cost=Cost.FREE,
    accepts=A_PLAYER,
)
def why(context: Context, arguments: Arguments) -> Announcement:
    if context.session.is_answered:  # In a review, it asks about the better move.
        return give_hint(context, more=False)
    if not arguments.words:
        return _why(context.game.computer_seats, context)
    seat = seat_named(context, arguments.words)
    if seat not in context.game.computer_seats:
        text = mark("{who} is played by a human. Type why alone for the computer's last move.")
        raise Refusal(tr(text, who=context.cast.color(seat)))
    return _why([seat], context)


def _own_turn(context: Context) -> Position:
    """The position with the asker to roll, even while a friend is."""
    position = context.game.position
    return position if position.seat == context.viewer else position.fresh_turn(context.viewer)


def _with_face(roll: int, context: Context) -> Announcement:
    refuse_if_over(context)
    context.session.note_help(names_a_move=True)
    position = _own_turn(context)
    return [hints.face_in_full(context.cast, position, analysis.faces(position)[roll - 1])]


def face_items(_context: Context) -> list[MenuItem]:
    return [
        MenuItem(tr("{roll} on the die", roll=roll), partial(_with_face, roll), Then.ASK_AGAIN)
        for roll in FACES
    ]


@command(
    mark("typed: whatif"),
    mark(
        "whatif, before rolling, tells which roll to hope for and what each would do. "
        "whatif 6 gives every move for a 6."
    ),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=1, numbers=Numbers.PICKS),
)
def whatif(context: Context, arguments: Arguments) -> Announcement:
    refuse_if_over(context)
    if arguments.words:
        return _with_face(number_in(arguments.text, range(1, 7)), context)
    if is_choice(context):
        raise Refusal(tr("The die is already rolled. Type moves or hint."))
    context.session.note_help(names_a_move=True)
    return hints.whatif(context.cast, _own_turn(context))


@command(
    mark("typed: odds"),
    mark("odds tells each color's chance to win."),
    cost=Cost.FREE,
)
def odds(context: Context, _arguments: Arguments) -> Announcement:
    game = context.game
    if game.resigned_by is not None or (game.is_over and game.start.rules.play_on):
        return status.turn(game)
    context.session.note_help(names_a_move=False)
    return hints.odds(context.cast, game.position, game.pending_roll)
