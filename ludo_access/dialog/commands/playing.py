"""Commands that play the game, and leave it."""

from collections.abc import Iterable, Sequence
from functools import partial

from ludo_access.dialog.commands import waiting
from ludo_access.dialog.commands.named_moves import EFFECTS, moves_with_effect
from ludo_access.dialog.commands.registry import Alias, bare, command
from ludo_access.dialog.commands.seat_names import A_PLAYER, seat_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.diagnostics import not_saved
from ludo_access.dialog.responses import (
    MenuItem,
    PromptEffect,
    Response,
    ResponseLike,
    ask_first,
    ask_to_leave_friends,
)
from ludo_access.engine.board import GOAL
from ludo_access.engine.events import obstacle
from ludo_access.engine.moves import Move, distinct
from ludo_access.engine.threats import pieces_of
from ludo_access.language import mark, noun, tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.play import choices
from ludo_access.narration.questions import status
from ludo_access.narration.sentences import hindrance
from ludo_access.playing.session import Awaits
from ludo_access.playing.telling import turns
from ludo_access.reading.arguments import (
    NOTHING,
    Arguments,
    ArgumentSpec,
    Numbers,
    Word,
    WordKind,
    is_bare_number,
    read_remainder,
)
from ludo_access.reading.key_words import matches_in_any_language, optional_words
from ludo_access.reading.parser import Cost
from ludo_access.reading.refusal import Refusal, SuggestedCommand, Suggestion
from ludo_access.reading.vocabulary import PIECE, is_number


def refuse_if_over(context: Context) -> None:
    if context.game.is_over:
        raise Refusal(tr("The game is over. Type new for another, or quit."))


def is_over(context: Context) -> bool:
    return context.game.is_over


def is_unfinished(context: Context) -> bool:
    return not context.game.is_over


def is_choice(context: Context) -> bool:
    return context.session.awaits == Awaits.CHOICE


def is_to_roll(context: Context) -> bool:
    return context.session.awaits == Awaits.ROLL


def is_to_roll_again(context: Context) -> bool:
    return is_to_roll(context) and context.session.has_rolled_this_turn


@command(
    mark("typed: roll r"),
    mark("roll, or r, rolls the die. So does Space."),
    cost=Cost.PLAY,
    aliases=[Alias("roll again", when=is_to_roll_again)],
)
def roll(context: Context, _arguments: Arguments) -> Announcement:
    refuse_if_over(context)
    if context.session.awaits == Awaits.RETURN:
        return waiting.come_back(context)
    if is_choice(context):
        return turns.choice(context.session)
    return context.mode.roll() if is_to_roll(context) else turns.whose_turn(context.session)


def move_items(context: Context) -> list[MenuItem]:
    game, wanted, items = context.game, context.wanted_piece, []
    if not game.pending or not is_choice(context):
        return []
    for each in sorted(distinct(game.pending_moves), key=lambda move: move.piece != wanted):
        told = choices.selection(context.cast, *game.pending, each)
        action = partial(move_piece, each.piece)
        items.append(MenuItem(told.text, action, spoken=told.spoken, piece=each.piece))
    return items


def piece_offers(numbers: Iterable[int]) -> list[SuggestedCommand]:
    return [
        SuggestedCommand(noun("piece {number}", number=each), f"move {each}") for each in numbers
    ]


def ask_which_piece(offers: Sequence[SuggestedCommand]) -> Suggestion:
    return Suggestion(offers, tr("{piece}?", piece=offers[0].words))


def _is_a_piece(words: Sequence[Word]) -> bool:
    numbers = [word for word in words if word.kind == WordKind.NUMBER]
    if len(numbers) != 1 or len(words) > 1 or not is_bare_number(numbers[0]):
        return bool(numbers)
    line = numbers[0].normalized
    if matches_in_any_language(line, "before a piece"):
        return True
    beside = optional_words("beside a bare number", line.languages)
    return not read_remainder(line, [numbers[0].span], NOTHING, beside, ()).unknown


def _the_one_of(moves: Sequence[Move], context: Context) -> Announcement:
    if not moves:
        raise no_such_move(context)
    if len(moves) > 1:
        raise ask_which_piece(piece_offers(move.piece for move in moves))
    return context.mode.choose(moves[0])


def _by_effect(name: str) -> Alias:
    return Alias(
        name,
        when=lambda context: is_choice(context) and bool(moves_with_effect(name, context.game)),
        run=lambda context, _: _the_one_of(moves_with_effect(name, context.game), context),
    )


def _capture(context: Context, arguments: Arguments) -> Announcement:
    seat = seat_named(context, arguments.words)
    moves = distinct(context.game.pending_moves)
    return _the_one_of([m for m in moves if seat in (each.seat for each in m.captures)], context)


def is_puzzle(context: Context) -> bool:
    return context.mode.policy.is_puzzle


def _skip_puzzle(context: Context, arguments: Arguments) -> Announcement:
    return context.mode.begin() if arguments.is_plain else status.turn(context.game)


def _skip_turn(context: Context, _arguments: Arguments) -> Announcement:
    if is_puzzle(context):
        return context.mode.begin()
    return lines(tr("If you can move, you must.")) + status.turn(context.game)


@command(
    mark("typed: move piece"),
    mark("move 2, piece 2 or just 2 moves that piece, after a roll."),
    cost=Cost.PLAY,
    accepts=ArgumentSpec(most=2, fewest=1, known_words=lambda: [PIECE], numbers=Numbers.PICKS),
    is_implied_by=_is_a_piece,
    aliases=[
        *map(_by_effect, EFFECTS),
        Alias(
            "capture a player", when=is_choice, run=_capture, accepts=A_PLAYER._replace(fewest=1)
        ),
        # Free, so that in a puzzle it outranks "next" as a question about the turn.
        Alias("skip a puzzle", when=is_puzzle, run=_skip_puzzle, cost=Cost.FREE),
        Alias("skip a turn", run=_skip_turn, cost=Cost.SLIGHT),
    ],
)
def move(context: Context, arguments: Arguments) -> Announcement:
    _require_pending_roll(context)
    numbers = list(dict.fromkeys(word for word in arguments.words if word.kind != WordKind.KNOWN))
    if len(numbers) != 1:
        raise Refusal(tr("Give one piece's number."), _choose_from(context))
    if numbers[0].kind != WordKind.NUMBER or not is_number(numbers[0]):
        raise Refusal(tr("There is no such piece."), _choose_from(context))
    return move_piece(int(numbers[0]), context)


def move_piece(number: int, context: Context) -> Announcement:
    roll, position, cast = _require_pending_roll(context), context.game.position, context.cast
    for each in context.game.pending_moves:
        if each.piece == number:
            return context.mode.choose(each)
    own = pieces_of(position, position.seat)
    if not 1 <= number <= len(own):
        raise Refusal(tr("There is no such piece."), _choose_from(context))
    piece, name = own[number - 1], cast.mover(position.seat, number)
    if piece.step == GOAL:
        cause = tr("{piece} is already in the goal.", piece=name)
    else:
        reason = hindrance(cast, position, obstacle(position, roll, piece))
        cause = tr("{piece} cannot move: {reason}.", piece=name, reason=reason)
    raise Refusal(cause, _choose_from(context))


def _require_pending_roll(context: Context) -> int:
    """The roll that waits for a choice. Without one, a move is refused."""
    refuse_if_over(context)
    if not is_choice(context) and not is_to_roll(context):
        raise Refusal(*(each.text for told in turns.whose_turn(context.session) for each in told))
    if context.game.pending_roll is None:
        raise Refusal(tr("Nothing to choose yet."), context.services.how_to_roll()[0].text)
    return context.game.pending_roll


def no_such_move(context: Context) -> Refusal:
    _require_pending_roll(context)
    return Refusal(tr("No move does that with this roll."), _choose_from(context))


def _choose_from(context: Context) -> str:
    numbers = (move.piece for move in distinct(context.game.pending_moves))
    return tr("Choose {piece}.", piece=context.cast.mover(context.viewer, *numbers))


def can_undo(context: Context) -> bool:
    return not context.mode.policy.undo_refusal and context.game.last_choice is not None


def ask_to_undo(_context: Context) -> Response:
    warning = tr("Take back your last choice? The game then stays practice, and is not counted.")
    return ask_first(bare("undo"), warning, is_about_the_game=True)


@command(
    mark("typed: undo"),
    mark("undo takes back your last choice. The same dice follow, and the game becomes practice."),
    cost=Cost.HIGH,
)
def undo(context: Context, _arguments: Arguments) -> Announcement:
    session = context.session
    return session.undo().told(session.cast, session.verbosity) + turns.drawing(session)


def can_resign(context: Context) -> bool:
    session = context.session
    is_alone_with_it = session.policy.needs_meeting and (
        not session.sitting or session.sitting.absent_seats
    )
    return session.is_under_way and context.game.can_be_given_up and not is_alone_with_it


@command(
    mark("typed: resign"),
    mark("resign gives up the game, after asking. It counts as a loss."),
    cost=Cost.HIGH,
)
def resign(context: Context, arguments: Arguments) -> ResponseLike:
    if not context.mode.policy.is_stored:
        return cancel(context, arguments)
    refuse_if_over(context)
    if not context.game.can_be_given_up:
        advice = tr("The computer can take over a seat, or quit keeps the game for later.")
        raise Refusal(tr("Others are playing too, so the game goes on."), advice)
    if not context.game.rolls:
        raise Refusal(tr("Nobody has rolled yet."))
    if not can_resign(context):
        raise Refusal(tr("A game with a friend can be given up while you are both here."))
    if context.game.practice:
        record = tr("Practice game, not counted.")
    else:
        record = tr("It counts as a loss in your record.")
    return ask_first(_give_up, tr("Give up this game?"), record, is_about_the_game=True)


def _give_up(context: Context) -> Announcement:
    meeting, sitting = context.open_games.meeting, context.open_games.sitting
    if meeting and sitting:  # The copy whose turn it is ends the game.
        sitting.roster.change(gives_up=sitting.table.shared.games_begun - 1)
        return meeting.update()
    return context.mode.tell(context.session.resign(context.game.local_seats[0]))


def is_first_hearing(context: Context) -> bool:
    """Whether a newcomer hears the game speak, and may want its speed or a first game."""
    return context.settings.is_newcomer and context.settings.speech


def _is_a_newcomers_game(context: Context) -> bool:
    policy = context.mode.policy
    return context.settings.is_newcomer and policy.is_stored and not policy.needs_meeting


def is_new_before_a_roll(context: Context) -> bool:
    return _is_a_newcomers_game(context) and not context.game.rolls


def is_new_after_a_roll(context: Context) -> bool:
    return _is_a_newcomers_game(context) and bool(context.game.rolls)


@command(
    mark("typed: tutorial"),
    mark("tutorial starts a guided game of about three minutes."),
    cost=Cost.HIGH,
)
def start_tutorial(context: Context, _arguments: Arguments) -> Announcement:
    return context.open_games.start_tutorial()


def _has_something_to_leave(context: Context) -> bool:
    return context.is_asking or not context.mode.policy.is_stored


def way_out_items(context: Context) -> list[MenuItem]:
    label = context.mode.policy.way_out
    return [MenuItem(tr(label), bare("cancel"))] if label else []


@command(
    mark("typed: cancel"),
    mark("cancel leaves a question unanswered."),
    cost=Cost.PLAY,
    aliases=[Alias("leave an activity", when=_has_something_to_leave, cost=Cost.SLIGHT)],
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def cancel(context: Context, _arguments: Arguments) -> Announcement:
    if not context.is_asking and context.session.is_waiting:
        return lines(tr("You have stopped waiting.")) + context.open_games.end_meeting()
    if not context.is_asking and not context.mode.policy.is_stored:
        return context.open_games.leave() or status.turn(context.game)
    sitting = context.open_games.sitting
    if sitting and sitting.roster.has_wish and not context.is_asking:
        sitting.roster.change(wish=-1)
        sitting.share()
        return lines(tr("You no longer ask for a new game."))
    if context.game.is_over:
        return status.turn(context.game)
    return lines(tr("The game goes on as it was."))


def ask_to_quit(_context: Context) -> Response:
    return ask_first(leave_the_program, tr("Quit? The next start resumes your game."))


@command(
    mark("typed: quit q exit"),
    mark("quit, or q, leaves. The game is saved, and ludo resumes it."),
    cost=Cost.HIGH,
    prompt_effect=PromptEffect.CLOSES_ALL,
)
def quit_game(context: Context, _arguments: Arguments) -> Response:
    sitting = context.open_games.sitting
    if sitting and sitting.roster.present and context.services.has_keys:
        return ask_to_leave_friends(leave_the_program)
    return leave_the_program(context)


def leave_the_program(context: Context) -> Response:
    own = context.open_games.sessions[0]
    if not context.services.saver.finish():
        told = not_saved() + lines(tr("Goodbye."))
    elif own.policy.is_stored and not own.game.is_over:
        told = lines(tr("Game saved. Goodbye."))
    else:
        told = lines(tr("Goodbye."))
    return Response(told, is_last=True)
