"""Narrates a game under way: its prompt, whose turn it is, and the play between two prompts."""

from dataclasses import replace

from ludo_access.coach import story
from ludo_access.language import tr
from ludo_access.narration import friends, sentences
from ludo_access.narration.announcement import (
    MINIMAL,
    NORMAL,
    TERSE,
    Announcement,
    Sentence,
    line,
    lines,
)
from ludo_access.narration.picture.drawing import draw
from ludo_access.narration.play import choices, remarks
from ludo_access.narration.play.story import new_lead
from ludo_access.narration.questions import status
from ludo_access.playing.history import Passage
from ludo_access.playing.services import how_to_scan
from ludo_access.playing.session import Awaits, Session
from ludo_access.settings.values import BOARD


def prompt(session: Session) -> Sentence:
    game, for_keys, sitting = session.game, session.services.for_keys, session.sitting
    cast, seat, has_keys = session.cast, game.position.seat, session.services.has_keys
    match session.awaits:
        case Awaits.ROLL:
            return choices.roll_prompt(cast, session.verbosity, seat, session.has_rolled_this_turn)
        case Awaits.CHOICE if session.is_answered and not has_keys:
            text = tr("Type next to go on:")
        case Awaits.CHOICE if session.is_answered:
            text = for_keys(tr("Down and Enter to go on:"), tr("To go on, Space for menu:"))
        case Awaits.CHOICE:
            return choices.choice_prompt(cast, session.verbosity, seat)
        case Awaits.NEW_GAME if not has_keys:
            text = tr("Game over. Type new or quit:")
        case Awaits.NEW_GAME:
            text = for_keys(tr("Game over. Down for menu:"), tr("Game over. Space for menu:"))
        case Awaits.RETURN:
            text = tr("Away. Down for menu:") if has_keys else tr("Away. Type rejoin:")
        case Awaits.COMMAND:
            text = for_keys(tr("Not connected. Down for menu:"), tr("Not connected. Press Space:"))
        case _ if not sitting or seat in sitting.absent_seats or not sitting.can_play:
            text = for_keys(tr("Waiting. Down for menu:"), tr("Waiting. Space for menu:"))
        case _:
            theirs = choices.friends_prompt(cast, seat)
            is_news = game.seats[seat].is_person and not session.has_rolled_this_turn
            return theirs if is_news else replace(theirs, spoken="")
    return Sentence(text)


def whose_turn(session: Session) -> Announcement:
    if session.tell_wait:
        return session.tell_wait()
    if session.awaits == Awaits.COMMAND:
        return lines(how_to_meet())
    told = status.turn(session.game)
    absent = session.sitting.absent_seats if session.sitting else []
    awaited = [session.cast.who(seat) for seat in absent if not session.game.seats[seat].level]
    if awaited and session.awaits == Awaits.FRIEND:
        told += lines(friends.waiting_for(awaited))
    return told


def stand_ins(session: Session) -> Announcement:
    """Say for whom a computer plays, since it plays under their name."""
    seats = enumerate(session.game.seats)
    return friends.stand_ins(session.cast.who(index) for index, seat in seats if seat.is_away)


def how_to_meet() -> str:
    return tr("To go on, choose Play with your friend in the menu, or type invite and the name.")


def choice(session: Session) -> Announcement:
    """Tell the roll that waits, and its moves."""
    return Passage(choice=session.game.pending).told(session.cast, session.verbosity)


def past_play(session: Session, distance: int) -> Announcement:
    """Tell past play again. It is asked for to hear what was missed, so it has every roll."""
    verbosity = NORMAL if session.verbosity in TERSE else session.verbosity
    return session.history[-distance].retold(session.cast, verbosity)


def play(session: Session, passage: Passage) -> Announcement:
    """Tell the rolls, with each remark after its turn, any change of lead, and any choice."""
    game, cast, verbosity = session.game, session.cast, session.verbosity
    if game.resigned_by is not None:
        who = cast.who(game.resigned_by)
        text = (
            tr("You give up.") if cast.is_you(game.resigned_by) else tr("{who} gives up.", who=who)
        )
        return [[*line(text), sentences.victory(cast, game.winners)]]
    told, first = passage.told(cast, verbosity), len(game.plays) - len(passage.plays)

    def insert(asides: Announcement, after_plays: int) -> None:
        if asides:
            before = passage._replace(plays=passage.plays[:after_plays], choice=None)
            place = len(before.told(cast, verbosity))
            told[place:place] = asides

    # From the last to the first, so that none moves the place of another.
    if verbosity != MINIMAL and (lead := story.new_lead(game, first)):
        insert([new_lead(cast, lead)], len(passage.plays))
    if not game.is_over:
        for end, remark in reversed(remarks.in_play(game, session.rival_scores, first)):
            insert(aloud(session, [remark]), end - first)
    return told


def aloud(session: Session, said: list[remarks.Remark]) -> Announcement:
    return [] if session.verbosity in TERSE else [[remark.told()] for remark in said]


def drawing(session: Session) -> Announcement:
    if not session.services.settings.drawing:
        return []
    drawn = draw(session.game.position, session.services.is_first_time("legend"))
    return [[replace(row, spoken="")] for (row,) in drawn]


def tips(session: Session) -> Announcement:
    """At the first choices, tell the keys. In a long wait to enter, mention autoroll."""
    game, services = session.game, session.services
    if not game.pending_roll:
        is_useful = not (session.autorolls or game.is_shared) and story.has_waited_long(game)
        if not is_useful or not services.is_first_time("autoroll"):
            return []
        return [line(tr("Autoroll can do the waiting."), tr("It is in the menu, under Settings."))]
    if session.verbosity in TERSE or services.settings.view == BOARD:
        return []
    if not services.take_reminder():
        return []
    if services.scans:
        return lines(how_to_scan())
    if session.cast.is_you(session.viewer):
        return lines(tr("Press a piece's number, or Down and then Enter."))
    who = session.cast.who(session.viewer)
    return lines(tr("{who}, press a piece's number, or Down and then Enter.", who=who))
