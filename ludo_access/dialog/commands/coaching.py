"""Commands that ask the coach."""

from ludo_access.coach import analysis
from ludo_access.dialog.commands.playing import is_to_roll, refuse_if_over
from ludo_access.dialog.commands.questions import seat_named
from ludo_access.dialog.commands.registry import command
from ludo_access.dialog.menu import COACH, LIKELY, Item, Then, offer, question, sublist
from ludo_access.dialog.session import Session
from ludo_access.engine.board import FACES
from ludo_access.language import mark, tr
from ludo_access.narration import coach, standing
from ludo_access.narration.announcement import Announcement
from ludo_access.reading.vocabulary import COLOR_WORDS, Refusal, choose, number_in

_MORE = mark("typed: more all")


def _is_choice(session: Session) -> bool:
    return session.game.pending_roll is not None


def _computers(session: Session, name: str) -> list[Item]:
    return [
        Item(tr("Why {who} moved", who=session.cast.who(seat)), f"{name} {color}", Then.ASK_AGAIN)
        for seat, color in enumerate(session.cast.colors)
        if not session.game.is_human(seat)
    ]


def _faces(_session: Session, name: str) -> list[Item]:
    return [Item(tr("{roll} on the die", roll=n), f"{name} {n}", Then.ASK_AGAIN) for n in FACES]


@command(
    mark("typed: hint"),
    mark("hint gives the best move and why. hint more rates every move."),
    1,
    then=[_MORE],
    menu=[
        offer(LIKELY, mark("Hint"), when=_is_choice),
        question(COACH, mark("Rate every move"), "more", _is_choice),
    ],
)
def hint(session: Session, words: list[str]) -> Announcement:
    refuse_if_over(session)
    more, game = bool(words and choose(words[0], [_MORE])), session.game
    if game.pending_roll is None:
        raise Refusal(tr("A hint needs a choice. Roll first, or type whatif to look ahead."))
    session.note_help()
    return coach.hint(session.cast, game.position, game.pending_roll, more)


@command(
    mark("typed: why"),
    mark("why explains the computer's last move. why green explains green's."),
    1,
    then=COLOR_WORDS,
    menu=[
        question(COACH, mark("Why the computer moved")),
        sublist(
            COACH,
            mark("Why one color moved"),
            _computers,
            lambda s: len(s.game.seats) - len(s.game.humans) > 1,
        ),
    ],
)
def why(session: Session, words: list[str]) -> Announcement:
    game = session.game
    seats = [seat_named(session, words)] if words else range(len(game.start.steps))
    if words and game.is_human(seats[0]):
        text = mark("{who} is played by a human. Type why alone for the computer's last move.")
        raise Refusal(tr(text, who=session.cast.color(seats[0])))
    for play in reversed(game.plays):
        if play.move and play.before.seat in seats and not game.is_human(play.before.seat):
            return coach.why(session.cast, play)
    raise Refusal(tr("There is no computer's move to explain yet."))


@command(
    mark("typed: whatif"),
    mark(
        "whatif, before rolling, tells which roll to hope for and what each would do. "
        "whatif 6 gives every move for a 6."
    ),
    1,
    menu=[
        question(COACH, mark("Rolls to hope for"), when=is_to_roll),
        sublist(COACH, mark("What one roll would do"), _faces, lambda s: not s.game.is_over),
    ],
)
def whatif(session: Session, words: list[str]) -> Announcement:
    refuse_if_over(session)
    position = session.game.position
    if words:
        face = analysis.faces(position)[number_in(words[0], range(1, 7)) - 1]
        return [coach.face_in_full(session.cast, position, face)]
    if session.game.pending_roll:
        raise Refusal(tr("The die is already rolled. Type moves or hint."))
    return coach.whatif(session.cast, position)


@command(
    mark("typed: odds"),
    mark("odds tells each color's chance to win."),
    menu=[question(COACH, mark("Odds"))],
)
def odds(session: Session, _words: list[str]) -> Announcement:
    if session.game.is_over and session.game.start.rules.play_on:
        return standing.turn(session.game)
    return coach.odds(session.cast, session.game.position, session.game.pending_roll)
