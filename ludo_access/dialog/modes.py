"""How a kind of play differs. This is the ordinary game; other kinds override it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ludo_access.coach import advice, puzzles
from ludo_access.coach.skill import choices, unaided
from ludo_access.dialog.menu import Item
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game
from ludo_access.game.people import key_of
from ludo_access.game.results import Skill, result_of
from ludo_access.language import tr
from ludo_access.narration import coach, endings, records, skill, standing
from ludo_access.narration.announcement import TERSE, Announcement, lines
from ludo_access.reading.vocabulary import Refusal
from ludo_access.storage import people, totals, training

if TYPE_CHECKING:
    from ludo_access.dialog.session import InHand, Session


class Mode:
    is_stored = True
    has_fixed_level = False
    waiting: "InHand | None" = None  # What a puzzle or lesson has set aside.

    def __init__(self) -> None:
        self._tutor_has_spoken = False

    def verbosity(self, session: "Session") -> str:
        return session.settings.verbosity

    def autorolls(self, session: "Session") -> bool:
        return session.settings.autoroll

    def offered(self, session: "Session", items: list[Item]) -> list[Item]:
        """The top of the menu."""
        return items

    def rematch(self, session: "Session") -> Game:
        return session.game.rematch()

    def vet_roll(self) -> None:
        """Raise a Refusal to hold a roll back."""

    def vet_undo(self) -> None:
        """Raise a Refusal to hold an undo back."""

    def objection(self, session: "Session", move: Move) -> Announcement:
        """What to say instead of making a legal move, if anything."""
        position, roll = session.game.position, session.game.pending_roll
        if not (roll and session.settings.tutor) or self._tutor_has_spoken:
            return []
        if (found := advice.objection(position, roll, move)) is None:
            return []
        self._tutor_has_spoken = True
        session.note_help()
        return coach.objection(session.cast, position, roll, found)

    def after_play(self, session: "Session") -> Announcement:
        """What follows the telling of some rolls."""
        self._tutor_has_spoken, game, told = False, session.game, []
        if game.is_over:
            told = [endings.standings(game)]
        if game.is_over and not game.practice and session.saver.has_saved:
            told += _records(session)
        if game.is_over:
            session.afterwards = partial(self.after_result, session)
        if session.has_keys and session.verbosity not in TERSE:
            told += _reminder(session)
        return told

    def after_result(self, session: "Session") -> Announcement:
        """Judging takes a moment, so it comes once the result has been told."""
        game, cast, told = session.game, session.cast, []
        for seat, judged in () if game.practice else judge(session).items():
            if judged.choices:
                known = training.skills(session.database).get(key_of(game.seats[seat].name))
                name = "" if cast.is_you(seat) else cast.who(seat)
                told.append(skill.rated(name, judged, known.recent if known else []))
        return told

    def choose(self, session: "Session", move: Move) -> Announcement:
        return self.objection(session, move) or session.act(partial(session.game.choose, move))

    def cancel(self, session: "Session") -> Announcement:
        if session.game.is_over:
            return standing.turn(session.game)
        return lines(tr("The game goes on as it was."))

    def after_command(self, session: "Session", name: str, has_played: bool) -> Announcement:
        return []


class PlayingOn(Mode):
    """For the places that an ordinary win left open."""

    def __init__(self, original: Game) -> None:
        super().__init__()
        self._original = original

    def rematch(self, session: "Session") -> Game:
        return replace(self._original, seats=session.game.seats).rematch()


class Daily(Mode):
    has_fixed_level = True

    def vet_undo(self) -> None:
        raise Refusal(tr("The daily game has no undo. Once it is over, you can play it again."))

    def after_result(self, session: "Session") -> Announcement:
        game = session.game
        (judged,) = judge(session).values()
        if game.practice or not game.day:
            return [skill.rated("", judged)] if judged.choices else []
        days = training.daily_streak(session.database, game.day)
        return lines(*[skill.daily_streak(days)] * bool(days), skill.daily_result(game, judged))


class Retry(Mode):
    """Back at a mistake. The new choice is judged, and play goes on."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number

    def choose(self, session: "Session", move: Move) -> Announcement:
        game = session.game
        if len(game.plays) != self._number or not game.pending:
            return super().choose(session, move)
        verdict = coach.verdict_on(session.cast, *game.pending, move)
        return [verdict, *session.act(partial(game.choose, move))]


def mode_for(game: Game) -> Mode:
    return Daily() if game.day else Mode()


def judge(session: "Session") -> dict[int, Skill]:
    """Each human's skill in the finished game. Unless it was practice, it is remembered."""
    game, found = session.game, {}
    for seat in game.humans:
        judged = [*choices(game, seat)]
        found[seat], key = unaided(game, judged), key_of(game.seats[seat].name)
        if judged and not game.practice:
            training.add_judged(session.database, key, found[seat], puzzles.from_mistakes(judged))
    return found


def _records(session: "Session") -> Announcement:
    game, database = session.game, session.database
    if len(game.humans) == 1:
        return records.after_game(totals.stats(database), result_of(game))
    named = (people.person(database, seat.name) for seat in game.seats if seat.name)
    return records.among([person for person in named if person])


def _reminder(session: "Session") -> Announcement:
    if not (session.game.pending_roll and session.reminders):
        return []
    session.reminders -= 1
    if session.cast.is_you(session.viewer):
        return lines(tr("Press a piece's number, or Down and then Enter."))
    who = session.cast.who(session.viewer)
    return lines(tr("{who}, press a piece's number, or Down and then Enter.", who=who))
