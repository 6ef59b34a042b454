"""Commands that play the game."""

from ludo_access.dialog.commands.registry import OpenQuestion, command
from ludo_access.dialog.history import Passage
from ludo_access.dialog.menu import HELP, LEAVING, LIKELY, NOW, PAST, Item, Offered, offer
from ludo_access.dialog.notices import not_saved
from ludo_access.dialog.session import Session
from ludo_access.dialog.tutorial import Tutorial
from ludo_access.engine.board import GOAL
from ludo_access.engine.events import obstacle
from ludo_access.engine.moves import distinct
from ludo_access.engine.threats import pieces_of
from ludo_access.language import mark, tr
from ludo_access.narration import choices
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.moments import hindrance
from ludo_access.reading.vocabulary import PIECE, Refusal, find, number_in


def refuse_if_over(session: Session) -> None:
    if session.game.is_over:
        raise Refusal(tr("The game is over. Type new for another, or quit."))


def is_to_roll(session: Session) -> bool:
    return not session.game.is_over and not session.game.pending_roll


def _moves(session: Session, name: str) -> Offered:
    game = session.game
    for each in distinct(game.pending_moves):
        told = choices.selection(session.cast, game.position, game.pending_roll or 0, each)
        yield NOW, Item(told.text, f"{name} {each.piece}", spoken=told.spoken, is_move=True)


def _choose_from(session: Session) -> str:
    numbers = (move.piece for move in distinct(session.game.pending_moves))
    return tr("Choose {piece}.", piece=session.cast.mover(session.viewer, *numbers))


@command(
    mark("typed: roll r"),
    mark("roll, or r, rolls the die. So does Space."),
    menu=[offer(NOW, mark("Roll the die"), when=is_to_roll)],
)
def roll(session: Session, _words: list[str]) -> Announcement:
    refuse_if_over(session)
    if session.game.pending_roll:
        return session.choice()
    session.mode.vet_roll()
    return session.act(session.game.roll)


@command(
    mark("typed: move piece"),
    mark("move 2, piece 2 or just 2 moves that piece, after a roll."),
    2,
    menu=[_moves],
)
def move(session: Session, words: list[str]) -> Announcement:
    refuse_if_over(session)
    game, cast, position = session.game, session.cast, session.game.position
    if game.pending_roll is None:
        raise Refusal(tr("Nothing to choose yet."), session.how_to_roll()[0].text)
    numbers = [word for word in words if not find(word, [PIECE])]
    if len(numbers) != 1:
        raise Refusal(tr("Give one piece's number."), _choose_from(session))
    own = pieces_of(position, position.seat)
    try:
        piece = own[number_in(numbers[0], range(1, len(own) + 1)) - 1]
    except Refusal:
        raise Refusal(tr("There is no such piece."), _choose_from(session)) from None
    chosen = next((each for each in game.pending_moves if each.piece == piece.number), None)
    if chosen is None:
        name = cast.mover(piece.seat, piece.number)
        if piece.step == GOAL:
            raise Refusal(tr("{piece} is already in the goal.", piece=name), _choose_from(session))
        reason = hindrance(cast, position, obstacle(position, game.pending_roll, piece))
        cause = tr("{piece} cannot move: {reason}.", piece=name, reason=reason)
        raise Refusal(cause, _choose_from(session))
    return session.mode.choose(session, chosen)


@command(
    mark("typed: undo"),
    mark("undo takes back your last choice. The same dice follow, and the game becomes practice."),
    menu=[offer(PAST, mark("Undo my last choice"))],
)
def undo(session: Session, _words: list[str]) -> Announcement:
    session.mode.vet_undo()
    if not session.game.undo():
        raise Refusal(tr("There is no choice to take back yet."))
    session.save()
    session.history.append(Passage(choice=session.game.pending, is_undo=True))
    return session.tell(session.history[-1]) + session.drawing()


@command(
    mark("typed: tutorial"),
    mark("tutorial starts a guided game of about three minutes."),
    menu=[
        offer(
            LIKELY,
            mark("Tutorial"),
            when=lambda s: s.is_first_run and s.mode.is_stored and not s.game.plays,
        ),
        offer(HELP, mark("Tutorial")),
    ],
)
def start_tutorial(session: Session, _words: list[str]) -> Announcement:
    waiting = session.in_hand[-1]
    return Tutorial(waiting if waiting.mode.is_stored else None).teach(session)


@command(
    mark("typed: quit q exit"),
    mark("quit, or q, leaves. The game is saved, and ludo resumes it."),
    question=OpenQuestion.ENDS,
    menu=[offer(LEAVING, mark("Quit"))],
)
def quit_game(session: Session, _words: list[str]) -> Announcement:
    session.is_ending = True
    if not session.saver.finish():
        return not_saved() + lines(tr("Goodbye."))
    is_resumable = any(
        each.mode.is_stored and not each.saved.game.is_over for each in session.in_hand
    )
    return lines(tr("Game saved. Goodbye.") if is_resumable else tr("Goodbye."))
