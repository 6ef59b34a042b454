"""Introduces a game that begins, or that is resumed."""

from ludo_access.language import tr
from ludo_access.narration.announcement import TERSE, Announcement, Line, line, lines
from ludo_access.narration.play import remarks
from ludo_access.narration.questions import status
from ludo_access.narration.questions.rulebook import HOUSE_RULES
from ludo_access.playing.session import Awaits, Session
from ludo_access.playing.telling import turns
from ludo_access.storage import games


def new_game(session: Session, taught_rule: str = "") -> Announcement:
    """Introduce the table. A rule that it teaches is explained, in place of the rules' names."""
    game, is_new = session.game, _is_a_new_table(session)
    opening = status.seating(game, with_rules=not taught_rule and (is_new or not game.quick))
    if game.is_over:
        return [opening, *status.turn(game)]
    if taught_rule and is_new:
        opening += line(*status.running_start(game.start), tr(HOUSE_RULES[taught_rule].effect))
    if not taught_rule:
        opening += line(*status.how_to_enter(game.start, session.verbosity in TERSE or not is_new))
    if game.start.seat != 0 and not game.practice:
        cast, seat = session.cast, game.start.seat
        is_friend = game.seats[seat].is_remote
        opening += line(
            tr("{color} starts.", color=cast.who(seat) if is_friend else cast.color(seat))
        )
    opening += line(*remarks.introductions(game, session.rival_scores))
    opening += _what_a_short_game_changes(session) + session.services.how_to_roll()
    return [opening, *turns.aloud(session, remarks.greeting(game, session.rival_scores))]


def resumed_game(session: Session) -> Announcement:
    game, number = session.game, session.saved.number
    if game.is_over:  # Another window has finished it.
        return status.turn(game)
    if number is None:
        opening = line(tr("Back to your game."))
    else:
        opening = line(tr("Resuming game {number}.", number=number))
    # Rules that were chosen are always told. Those of a fixed table soon wear out.
    is_fixed = session.climber or game.quick
    opening += status.seating(game, with_rules=not is_fixed or _is_a_new_table(session))
    if game.rolls:
        opening += line(status.lead(game))
    if session.awaits == Awaits.ROLL:
        opening += session.services.how_to_roll()
    if session.awaits == Awaits.COMMAND:
        return [opening, *lines(turns.how_to_meet())]
    return [opening, *turns.choice(session), *turns.drawing(session)]


def _is_a_new_table(session: Session) -> bool:
    limit = remarks.FIRST_MEETINGS
    return games.times_at_its_table(session.services.database, session.game, limit) < limit


def _what_a_short_game_changes(session: Session) -> Line:
    """Say how a short game differs, the first time that one is played."""
    settings = session.services.settings
    if not session.game.quick or settings.knows_short_games:
        return []
    settings.remember(knows_short_games=True)
    if session.autorolls:
        return line(tr("A short game says less, and rolls on until you have a choice."))
    return line(tr("A short game says less."))
