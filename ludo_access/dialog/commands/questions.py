"""Commands that ask about the game and never change it."""

from collections.abc import Sequence
from functools import partial

from ludo_access.dialog.answers import Item, Then
from ludo_access.dialog.commands.playing import is_choice
from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.context import Context
from ludo_access.dialog.places import LESSON, PAST, QUESTIONS, offer, question, sublist
from ludo_access.engine.threats import pieces_of
from ludo_access.language import mark, one_of, opening, tr, trn
from ludo_access.narration import board, dangers, drawing, rulebook, standing
from ludo_access.narration.announcement import FULL, Announcement, line, lines
from ludo_access.playing.history import HISTORY, Passage
from ludo_access.playing.modes.ordinary import Mode
from ludo_access.reading import vocabulary
from ludo_access.reading.arguments import Arguments
from ludo_access.reading.vocabulary import COLOR_WORDS, PIECE, as_heard, find, number_in


def _named(context: Context, words: Sequence[str]) -> int | None:
    names = ["".join(as_heard(seat.name).split()) for seat in context.game.seats]
    wanted = "".join(map(as_heard, words))
    return names.index(wanted) if wanted in names else None


def seat_named(context: Context, words: Sequence[str]) -> int:
    """The seat that a color or a human's name stands for; with no words, the asker's."""
    if not words:
        return context.viewer
    colors = context.cast.colors
    # A name outranks a color that only sounds like it.
    search = find if _named(context, words) is None else vocabulary.find_exact
    message = search(" ".join(words), vocabulary.COLOR_WORDS)
    if message and vocabulary.meaning(message) in colors:
        return colors.index(vocabulary.meaning(message))
    if (seat := _named(context, words)) is not None:
        return seat
    in_play = map(context.cast.color, range(len(colors)))
    raise vocabulary.not_among(" ".join(words), one_of(in_play))


def _pieces_of(seat: int, context: Context) -> Announcement:
    return board.pieces(context.cast, context.game.position, seat)


def _one_piece(seat: int, number: int, context: Context) -> Announcement:
    position = context.game.position
    return [board.where(context.cast, position, pieces_of(position, seat)[number - 1])]


def _others(context: Context) -> list[Item]:
    return [
        Item(
            tr("{who}'s pieces", who=context.cast.who(seat)),
            partial(_pieces_of, seat),
            Then.ASK_AGAIN,
        )
        for seat in range(len(context.game.seats))
        if seat != context.viewer
    ]


def _each_piece(context: Context) -> list[Item]:
    position = context.game.position
    return [
        Item(
            opening(context.cast.mover(seat, piece.number)),
            partial(_one_piece, seat, piece.number),
            Then.ASK_AGAIN,
        )
        for seat in position.turn_order(context.viewer)
        for piece in pieces_of(position, seat)
    ]


def _locate(context: Context, arguments: Arguments) -> Announcement:
    """One piece if the words end in its number, and else all of one player's."""
    words = [word for word in arguments.words if not find(word, [PIECE])]
    name_ends_in_a_digit = len(words) > 1 and _named(context, words) is not None
    if not words or not words[-1].isdecimal() or name_ends_in_a_digit:
        return _pieces_of(seat_named(context, words), context)
    seat = seat_named(context, words[:-1])
    numbers = range(1, len(context.game.position.steps[seat]) + 1)
    return _one_piece(seat, number_in(words[-1], numbers), context)


def going_back(mode: Mode, distance: int) -> Announcement:
    """An earlier announcement, marked with its age. It stays silent, and is no news."""
    marker = line(trn("{count} back:", "{count} back:", distance))
    told = mode.retell(distance)
    return [marker + line(*(each.text for each in past)) for past in told]


@command(
    mark("typed: moves m"),
    mark("moves, or m, lists the legal moves for your roll again."),
    menu=[question(PAST, mark("The moves on offer"), when=is_choice)],
)
def moves(context: Context, _arguments: Arguments) -> Announcement:
    if context.game.is_over:
        return standing.turn(context.game)
    return context.mode.choice() or lines(
        tr("There are no moves before the roll. Type whatif to look ahead.")
    )


@command(
    mark("typed: pieces p"),
    mark("pieces, or p, tells where your pieces are. pieces green tells green's."),
    most_arguments=9,
    then=COLOR_WORDS,
    menu=[
        question(QUESTIONS, mark("My pieces")),
        sublist(QUESTIONS, mark("Other pieces"), _others),
    ],
)
def pieces(context: Context, arguments: Arguments) -> Announcement:
    return _locate(context, arguments)


@command(
    mark("typed: where w"),
    mark("where 2 tells all about your piece 2. where green 2 tells of green's."),
    most_arguments=9,
    then=COLOR_WORDS,
    menu=[sublist(QUESTIONS, mark("One piece"), _each_piece)],
)
def where(context: Context, arguments: Arguments) -> Announcement:
    return _locate(context, arguments)


@command(
    mark("typed: board v"),
    mark("board, or v, tells every piece in track order, with the gaps between."),
    menu=[question(QUESTIONS, mark("Board"))],
)
def whole_board(context: Context, _arguments: Arguments) -> Announcement:
    return board.board(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: danger d"),
    mark("danger, or d, tells which of your pieces can be captured, and the risk."),
    menu=[
        offer(LESSON, mark("Danger"), when=lambda context: context.mode.wants_danger_asked),
        question(QUESTIONS, mark("Danger")),
    ],
)
def danger(context: Context, _arguments: Arguments) -> Announcement:
    if context.game.is_over:
        return standing.turn(context.game)
    told = dangers.danger(context.cast, context.game.position, context.viewer)
    return told + context.mode.after_danger_is_asked()


@command(
    mark("typed: targets"),
    mark("targets tells what you could capture, and with what roll."),
    menu=[question(QUESTIONS, mark("Targets"))],
)
def targets(context: Context, _arguments: Arguments) -> Announcement:
    return dangers.targets(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: safe"),
    mark("safe tells which of your pieces are safe, and where the safe squares are."),
    menu=[question(QUESTIONS, mark("Safe squares"))],
)
def safe(context: Context, _arguments: Arguments) -> Announcement:
    return board.safe(context.cast, context.game.position, context.viewer)


@command(
    mark("typed: score s"),
    mark("score, or s, tells who leads, and each color's pieces in the goal."),
    menu=[question(QUESTIONS, mark("Score"))],
)
def score(context: Context, _arguments: Arguments) -> Announcement:
    return standing.score(context.game)


@command(
    mark("typed: turn t"),
    mark("turn, or t, tells whose turn it is and what is wanted."),
    menu=[question(PAST, mark("Whose turn"))],
)
def turn(context: Context, _arguments: Arguments) -> Announcement:
    return standing.turn(context.game)


@command(
    mark("typed: rolls"),
    mark("rolls tells the recent rolls."),
    menu=[question(PAST, mark("Recent rolls"))],
)
def rolls(context: Context, _arguments: Arguments) -> Announcement:
    return standing.recent_rolls(context.game)


@command(
    mark("typed: repeat"),
    mark("repeat says the last reply again. So does Enter on an empty line."),
    question=OpenQuestion.STAYS,
    menu=[question(PAST, mark("Repeat the last reply"))],
)
def repeat(context: Context, _arguments: Arguments) -> Announcement:
    if context.latest or not context.mode.history:
        return context.latest
    return context.mode.retell(1)  # At minimal, the next prompt may have been a move's only answer.


def _last_plays(count: int, context: Context) -> Announcement:
    count = min(count, len(context.mode.history))
    if count == 0:
        return lines(tr("Nobody has rolled yet."))
    if count == 1:
        return context.mode.retell(1)
    distances = range(count, 0, -1)
    return [told for distance in distances for told in going_back(context.mode, distance)]


@command(
    mark("typed: last l"),
    mark("last, or l, retells the last play. last 5 retells the last five."),
    most_arguments=1,
    menu=[
        question(PAST, mark("Last play")),
        question(PAST, mark("Last five plays"), deed=partial(_last_plays, 5)),
    ],
)
def last(context: Context, arguments: Arguments) -> Announcement:
    count = number_in(arguments.text, range(1, HISTORY + 1)) if arguments.words else 1
    return _last_plays(count, context)


@command(
    mark("typed: details"),
    mark("details retells the last round in full."),
    menu=[question(PAST, mark("Last round in full"))],
)
def details(context: Context, _arguments: Arguments) -> Announcement:
    game, turns = context.game, context.game.turns()
    count = len(game.seats)
    if turns and turns[-1][0].before.seat == game.position.seat:
        count += 1  # A whole round, and the turn that is under way.
    plays = [play for turn in turns[-count:] for play in turn]
    return Passage(tuple(plays)).told(context.cast, FULL) or lines(tr("No move has been made yet."))


@command(
    mark("typed: position"),
    mark("position gives the position in the notation that ludo analyze reads."),
    menu=[question(PAST, mark("Position in notation"))],
)
def position(context: Context, _arguments: Arguments) -> Announcement:
    return [board.notation(context.game.position)]


@command(
    mark("typed: rules"),
    mark("rules tells the rules of this game."),
    menu=[question(PAST, mark("Rules of this game"))],
)
def rules(context: Context, _arguments: Arguments) -> Announcement:
    return rulebook.rules(context.game.position)


@command(
    mark("typed: draw"),
    mark("draw prints the board as a picture. set drawing on prints it each turn."),
    menu=[question(PAST, mark("Draw the board"))],
)
def draw(context: Context, _arguments: Arguments) -> Announcement:
    return drawing.draw(context.game.position)
