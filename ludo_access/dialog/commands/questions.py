"""Commands that ask about the game and never change it."""

from collections.abc import Sequence
from functools import partial

from ludo_access.dialog.commands.playing import is_choice
from ludo_access.dialog.commands.registry import Alias, command
from ludo_access.dialog.commands.seat_names import seat_named
from ludo_access.dialog.context import Context
from ludo_access.dialog.responses import MenuItem, PromptEffect, Then
from ludo_access.engine.threats import pieces_of
from ludo_access.language import mark, opening, tr
from ludo_access.narration.announcement import FULL, Announcement, lines
from ludo_access.narration.picture import drawing
from ludo_access.narration.questions import dangers, rulebook, status, whereabouts
from ludo_access.playing.history import HISTORY, Passage, marked_as_past
from ludo_access.playing.session import Awaits
from ludo_access.playing.telling import turns
from ludo_access.reading.arguments import Arguments, ArgumentSpec, Numbers, Word, WordKind
from ludo_access.reading.parser import Cost
from ludo_access.reading.vocabulary import (
    COLOR_WORDS,
    PIECE,
    RIVAL_WORDS,
    find,
    find_exact,
    number_in,
)


def _pieces_of(seat: int, context: Context) -> Announcement:
    return whereabouts.pieces(context.cast, context.game.position, seat)


def _one_piece(seat: int, number: int, context: Context) -> Announcement:
    position = context.game.position
    return [whereabouts.where(context.cast, position, pieces_of(position, seat)[number - 1])]


def other_player_items(context: Context) -> list[MenuItem]:
    return [
        MenuItem(
            tr("{who}'s pieces", who=context.cast.who(seat)),
            partial(_pieces_of, seat),
            Then.ASK_AGAIN,
        )
        for seat in range(len(context.game.seats))
        if seat != context.viewer
    ]


def piece_items(context: Context) -> list[MenuItem]:
    position = context.game.position
    return [
        MenuItem(
            opening(context.cast.mover(seat, piece.number)),
            partial(_one_piece, seat, piece.number),
            Then.ASK_AGAIN,
        )
        for seat in position.turn_order(context.viewer)
        for piece in pieces_of(position, seat)
    ]


_A_PIECE = ArgumentSpec(
    most=9,
    known_words=lambda: (*COLOR_WORDS, *RIVAL_WORDS, PIECE),
    numbers=Numbers.PICKS,
    names=True,
)


def is_a_friends_turn(context: Context) -> bool:
    return context.mode.policy.is_stored and context.session.awaits == Awaits.FRIEND


def _is_a_color(words: Sequence[Word]) -> bool:
    return len(words) == 1 and bool(find(words[0], COLOR_WORDS))


@command(
    mark("typed: moves m"),
    mark("moves, or m, lists the legal moves for your roll, with the size of each danger."),
    cost=Cost.FREE,
)
def moves(context: Context, _arguments: Arguments) -> Announcement:
    if context.game.is_over:
        return status.turn(context.game)
    if not is_choice(context):
        return lines(tr("There are no moves before the roll. Type whatif to look ahead."))
    choice = Passage(choice=context.game.pending, with_risks=True)
    return choice.told(context.cast, context.session.verbosity)


@command(
    mark("typed: pieces p"),
    mark("pieces, or p, tells where your pieces are. pieces green tells green's."),
    cost=Cost.FREE,
    accepts=_A_PIECE,
    is_implied_by=_is_a_color,
    aliases=[Alias("one piece")],
)
@command(
    mark("typed: where w"),
    mark("where 2 tells all about your piece 2. where green 2 tells of green's."),
    cost=Cost.FREE,
    accepts=_A_PIECE,
)
def locate(context: Context, arguments: Arguments) -> Announcement:
    """Tell where one piece is, or with no number, all of one player's."""
    numbers = arguments.of_kind(WordKind.NUMBER)
    whose = [w for w in arguments.words if w.kind != WordKind.NUMBER and not find_exact(w, [PIECE])]
    seat = seat_named(context, whose[:1])
    if not numbers:
        return _pieces_of(seat, context)
    own = range(1, len(context.game.position.steps[seat]) + 1)
    return _one_piece(seat, number_in(numbers[0], own), context)


@command(
    mark("typed: board v"),
    mark("board, or v, tells every piece in track order, with the gaps between."),
    cost=Cost.FREE,
)
def whole_board(context: Context, _arguments: Arguments) -> Announcement:
    return whereabouts.board(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: danger d"),
    mark("danger, or d, tells which of your pieces can be captured, and the risk."),
    cost=Cost.FREE,
)
def danger(context: Context, _arguments: Arguments) -> Announcement:
    if context.game.is_over:
        return status.turn(context.game)
    told = dangers.danger(context.cast, context.game.position, context.viewer)
    return told + (context.mode.after_play() if context.mode.guidance.asks_danger else [])


@command(
    mark("typed: targets"),
    mark("targets tells what you could capture, and with what roll."),
    cost=Cost.FREE,
)
def targets(context: Context, _arguments: Arguments) -> Announcement:
    return dangers.targets(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: safe"),
    mark("safe tells which of your pieces are safe, and where the safe squares are."),
    cost=Cost.FREE,
)
def safe(context: Context, _arguments: Arguments) -> Announcement:
    return whereabouts.safe(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: score s"),
    mark("score, or s, tells who leads, and each color's pieces in the goal."),
    cost=Cost.FREE,
)
def score(context: Context, _arguments: Arguments) -> Announcement:
    return status.score(context.game)


@command(
    mark("typed: turn t"),
    mark("turn, or t, tells whose turn it is and what is wanted."),
    cost=Cost.FREE,
    aliases=[Alias("seating", run=lambda c, _: [status.seating(c.game)])],
)
def turn(context: Context, _arguments: Arguments) -> Announcement:
    return turns.whose_turn(context.session)


@command(
    mark("typed: rolls"),
    mark("rolls tells the recent rolls."),
    cost=Cost.FREE,
)
def rolls(context: Context, _arguments: Arguments) -> Announcement:
    return status.recent_rolls(context.game)


@command(
    mark("typed: repeat"),
    mark("repeat says the last reply again. So does Enter on an empty line."),
    cost=Cost.FREE,
    prompt_effect=PromptEffect.KEEPS_ALL,
)
def repeat(context: Context, _arguments: Arguments) -> Announcement:
    if context.latest or not context.session.history:
        return context.latest or turns.whose_turn(context.session)
    # At minimal, the next prompt may have been a move's only answer.
    return turns.past_play(context.session, 1)


def last_plays(count: int, context: Context) -> Announcement:
    session, history = context.session, context.session.history
    count = min(count, len(history))
    if count == 0:
        return lines(tr("Nobody has rolled yet."))
    if count == 1:
        is_only_a_choice = len(history) > 1 and not (history[-1].plays or history[-1].is_undo)
        before = turns.past_play(session, 2) if is_only_a_choice else []
        return before + turns.past_play(session, 1)
    told = []
    for distance in range(count, 0, -1):
        told += marked_as_past(turns.past_play(session, distance), distance)
    return told


@command(
    mark("typed: last l"),
    mark("last, or l, retells the last play. last 5 retells the last five."),
    cost=Cost.FREE,
    accepts=ArgumentSpec(most=1, numbers=Numbers.ANY),
)
def last(context: Context, arguments: Arguments) -> Announcement:
    count = number_in(arguments.text, range(1, HISTORY + 1)) if arguments.words else 1
    return last_plays(count, context)


@command(
    mark("typed: details"),
    mark("details retells the last round in full."),
    cost=Cost.FREE,
)
def details(context: Context, _arguments: Arguments) -> Announcement:
    game, played = context.game, context.game.turns()
    count = len(game.seats)
    if played and played[-1][0].before.seat == game.position.seat:
        count += 1  # A whole round, and the turn that is under way.
    plays = [play for turn in played[-count:] for play in turn]
    return Passage(tuple(plays)).told(context.cast, FULL) or lines(tr("No move has been made yet."))


@command(
    mark("typed: position"),
    mark("position gives the position in the notation that ludo analyze reads."),
    cost=Cost.FREE,
)
def position(context: Context, _arguments: Arguments) -> Announcement:
    return [whereabouts.notation(context.game.position)]


def _unlike_parchis(_context: Context, _arguments: Arguments) -> Announcement:
    return lines(*map(tr, rulebook.UNLIKE_PARCHIS))


@command(
    mark("typed: rules"),
    mark("rules tells the rules of this game."),
    cost=Cost.FREE,
    aliases=[Alias("parchis", run=_unlike_parchis)],
)
def rules(context: Context, _arguments: Arguments) -> Announcement:
    return rulebook.rules(context.game.position)


@command(
    mark("typed: draw"),
    mark("draw prints the board as a picture. set drawing on prints it each turn."),
    cost=Cost.FREE,
)
def draw(context: Context, _arguments: Arguments) -> Announcement:
    return drawing.draw(context.game.position, context.services.is_first_time("legend"))
