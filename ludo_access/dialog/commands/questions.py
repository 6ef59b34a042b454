"""Commands that ask about the game and never change it."""

from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.history import HISTORY, Passage
from ludo_access.dialog.menu import PAST, QUESTIONS, Item, Then, question, sublist
from ludo_access.dialog.session import Session
from ludo_access.engine.threats import pieces_of
from ludo_access.language import mark, one_of, opening, tr, trn
from ludo_access.narration import board, dangers, drawing, rulebook, standing
from ludo_access.narration.announcement import FULL, Announcement, line, lines
from ludo_access.reading import vocabulary
from ludo_access.reading.vocabulary import COLOR_WORDS, PIECE, as_heard, find, number_in


def _named(session: Session, words: list[str]) -> int | None:
    names = ["".join(as_heard(seat.name).split()) for seat in session.game.seats]
    wanted = "".join(map(as_heard, words))
    return names.index(wanted) if wanted in names else None


def seat_named(session: Session, words: list[str]) -> int:
    """The seat that a color or a human's name stands for; with no words, the asker's."""
    if not words:
        return session.viewer
    colors = session.cast.colors
    # A name outranks a color that only sounds like it.
    search = find if _named(session, words) is None else vocabulary.find_exact
    message = search(" ".join(words), vocabulary.COLOR_WORDS)
    if message and vocabulary.meaning(message) in colors:
        return colors.index(vocabulary.meaning(message))
    if (seat := _named(session, words)) is not None:
        return seat
    in_play = map(session.cast.color, range(len(colors)))
    raise vocabulary.not_among(" ".join(words), one_of(in_play))


def _others(session: Session, name: str) -> list[Item]:
    cast = session.cast
    return [
        Item(tr("{who}'s pieces", who=cast.who(seat)), f"{name} {color}", Then.ASK_AGAIN)
        for seat, color in enumerate(cast.colors)
        if seat != session.viewer
    ]


def _each_piece(session: Session, name: str) -> list[Item]:
    cast, position = session.cast, session.game.position
    return [
        Item(
            opening(cast.mover(seat, piece.number)),
            f"{name} {cast.colors[seat]} {piece.number}",
            Then.ASK_AGAIN,
        )
        for seat in sorted(range(len(cast.colors)), key=lambda seat: seat != session.viewer)
        for piece in pieces_of(position, seat)
    ]


def going_back(session: Session, distance: int) -> Announcement:
    """An earlier announcement, marked with its age. It stays silent, and is no news."""
    marker = line(trn("{count} back:", "{count} back:", distance))
    told = session.retell(distance)
    return [marker + line(*(each.text for each in past)) for past in told]


@command(
    mark("typed: moves m"),
    mark("moves, or m, lists the legal moves for your roll again."),
    menu=[question(PAST, mark("The moves on offer"), when=lambda s: s.game.pending_roll)],
)
def moves(session: Session, _words: list[str]) -> Announcement:
    if session.game.is_over:
        return standing.turn(session.game)
    return session.choice() or lines(
        tr("There are no moves before the roll. Type whatif to look ahead.")
    )


@command(
    mark("typed: pieces p"),
    mark("pieces, or p, tells where your pieces are. pieces green tells green's."),
    9,
    then=COLOR_WORDS,
    menu=[
        question(QUESTIONS, mark("My pieces")),
        sublist(QUESTIONS, mark("Other pieces"), _others),
    ],
)
def pieces(session: Session, words: list[str]) -> Announcement:
    if len(words) == 1 and words[0].isdecimal():
        return where(session, words)
    return board.pieces(session.cast, session.game.position, seat_named(session, words))


@command(
    mark("typed: where w"),
    mark("where 2 tells all about your piece 2. where green 2 tells of green's."),
    9,
    then=COLOR_WORDS,
    menu=[sublist(QUESTIONS, mark("One piece"), _each_piece)],
)
def where(session: Session, words: list[str]) -> Announcement:
    words = [word for word in words if not find(word, [PIECE])]
    if not words or not words[-1].isdecimal() or (words[1:] and _named(session, words) is not None):
        return pieces(session, words)
    position = session.game.position
    own = pieces_of(position, seat_named(session, words[:-1]))
    piece = own[number_in(words[-1], range(1, len(own) + 1)) - 1]
    return [board.where(session.cast, position, piece)]


@command(
    mark("typed: board v"),
    mark("board, or v, tells every piece in track order, with the gaps between."),
    menu=[question(QUESTIONS, mark("Board"))],
)
def whole_board(session: Session, _words: list[str]) -> Announcement:
    return board.board(session.cast, session.game.position, session.viewer)


@command(
    mark("typed: danger d"),
    mark("danger, or d, tells which of your pieces can be captured, and the risk."),
    menu=[question(QUESTIONS, mark("Danger"))],
)
def danger(session: Session, _words: list[str]) -> Announcement:
    if session.game.is_over:
        return standing.turn(session.game)
    return dangers.danger(session.cast, session.game.position, session.viewer)


@command(
    mark("typed: targets"),
    mark("targets tells what you could capture, and with what roll."),
    menu=[question(QUESTIONS, mark("Targets"))],
)
def targets(session: Session, _words: list[str]) -> Announcement:
    return dangers.targets(session.cast, session.game.position, session.viewer)


@command(
    mark("typed: safe"),
    mark("safe tells which of your pieces are safe, and where the safe squares are."),
    menu=[question(QUESTIONS, mark("Safe squares"))],
)
def safe(session: Session, _words: list[str]) -> Announcement:
    return board.safe(session.cast, session.game.position, session.viewer)


@command(
    mark("typed: score s"),
    mark("score, or s, tells who leads, and each color's pieces in the goal."),
    menu=[question(QUESTIONS, mark("Score"))],
)
def score(session: Session, _words: list[str]) -> Announcement:
    return standing.score(session.game)


@command(
    mark("typed: turn t"),
    mark("turn, or t, tells whose turn it is and what is wanted."),
    menu=[question(PAST, mark("Whose turn"))],
)
def turn(session: Session, _words: list[str]) -> Announcement:
    return standing.turn(session.game)


@command(
    mark("typed: rolls"),
    mark("rolls tells the recent rolls."),
    menu=[question(PAST, mark("Recent rolls"))],
)
def rolls(session: Session, _words: list[str]) -> Announcement:
    return standing.recent_rolls(session.game)


@command(
    mark("typed: repeat"),
    mark("repeat says the last reply again. So does Enter on an empty line."),
    question=OpenQuestion.STAYS,
    menu=[question(PAST, mark("Repeat the last reply"))],
)
def repeat(session: Session, _words: list[str]) -> Announcement:
    return session.repeated()


@command(
    mark("typed: last l"),
    mark("last, or l, retells the last play. last 5 retells the last five."),
    1,
    menu=[question(PAST, mark("Last play")), question(PAST, mark("Last five plays"), "5")],
)
def last(session: Session, words: list[str]) -> Announcement:
    count = min(number_in(words[0], range(1, HISTORY + 1)) if words else 1, len(session.history))
    if count == 1:
        return session.retell(1)
    told = [each for distance in range(count, 0, -1) for each in going_back(session, distance)]
    return told or lines(tr("Nobody has rolled yet."))


@command(
    mark("typed: details"),
    mark("details retells the last round in full."),
    menu=[question(PAST, mark("Last round in full"))],
)
def details(session: Session, _words: list[str]) -> Announcement:
    game, turns = session.game, session.game.turns()
    unfinished = bool(turns) and turns[-1][0].before.seat == game.position.seat
    plays = [play for turn in turns[-len(game.start.steps) - unfinished :] for play in turn]
    return Passage(tuple(plays)).told(session.cast, FULL) or lines(tr("No move has been made yet."))


@command(
    mark("typed: position"),
    mark("position gives the position in the notation that ludo analyze reads."),
    menu=[question(PAST, mark("Position in notation"))],
)
def position(session: Session, _words: list[str]) -> Announcement:
    return [board.notation(session.game.position)]


@command(
    mark("typed: rules"),
    mark("rules tells the rules of this game."),
    menu=[question(PAST, mark("Rules of this game"))],
)
def rules(session: Session, _words: list[str]) -> Announcement:
    return rulebook.rules(session.game.position)


@command(
    mark("typed: draw"),
    mark("draw prints the board as a picture. set drawing on prints it each turn."),
    menu=[question(PAST, mark("Draw the board"))],
)
def draw(session: Session, _words: list[str]) -> Announcement:
    return drawing.draw(session.game.position)
