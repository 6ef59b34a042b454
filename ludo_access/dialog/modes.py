"""How a kind of play differs. This is the ordinary game; other kinds override it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ludo_access.coach import advice
from ludo_access.dialog.menu import Item
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game
from ludo_access.game.results import result_of
from ludo_access.narration import coach, endings, records
from ludo_access.narration.announcement import BRIEF, Announcement, lines
from ludo_access.narration.language import tr
from ludo_access.storage import people, totals

if TYPE_CHECKING:
    from ludo_access.dialog.session import Session


class Mode:
    is_stored = True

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
        return coach.objection(session.cast, position, roll, found)

    def after_play(self, session: "Session") -> Announcement:
        """What follows the telling of some rolls."""
        self._tutor_has_spoken, game, told = False, session.game, []
        if game.is_over:
            told = [endings.standings(game)]
        if game.is_over and not game.practice and session.saver.has_saved:
            told += _records(session)
        if session.has_keys and session.verbosity != BRIEF:
            told += _reminder(session)
        return told

    def after_command(self, session: "Session", name: str, has_played: bool) -> Announcement:
        return []


class PlayingOn(Mode):
    """For the places that an ordinary win left open."""

    def __init__(self, original: Game) -> None:
        super().__init__()
        self._original = original

    def rematch(self, session: "Session") -> Game:
        return replace(self._original, seats=session.game.seats).rematch()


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
        return lines(tr("Press a piece's number, or Tab and then Enter."))
    who = session.cast.who(session.viewer)
    return lines(tr("{who}, press a piece's number, or Tab and then Enter.", who=who))
