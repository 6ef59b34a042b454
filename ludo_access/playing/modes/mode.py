"""An ordinary game, and the base of every other kind of play."""

from contextlib import suppress
from typing import NamedTuple

from ludo_access.coach import advice
from ludo_access.engine.moves import Move
from ludo_access.game.game import Game
from ludo_access.narration.announcement import Announcement
from ludo_access.narration.coaching import hints
from ludo_access.playing.history import HISTORY, Passage
from ludo_access.playing.services import Services
from ludo_access.playing.session import Policy, Session
from ludo_access.playing.telling import endings, openings, turns
from ludo_access.storage.games import ChangedElsewhereError, SavedGame


class Guidance(NamedTuple):
    """What a lesson wants next. The menu and the board put it first."""

    piece: int | None = None
    asks_danger: bool = False
    recommends_ladder: bool = False


class Mode:
    """A kind of play: it has its session act, and narrates what came of it.

    A subclass sets `policy`, and overrides some of the five hooks: `begin`, `roll`, `choose`,
    `after_play` and `rematch`. The other methods are shared, and no subclass overrides them.
    """

    policy = Policy()

    def __init__(self, services: Services, saved: SavedGame) -> None:
        self.session = Session(services, saved, self.policy)
        self.guidance = Guidance()

    def begin(self) -> Announcement:
        """Introduce a new game, and let the computers play if they come first."""
        return openings.new_game(self.session) + self.start_play()

    def roll(self) -> Announcement:
        return self.tell(self.session.roll())

    def choose(self, move: Move) -> Announcement:
        """Make a move, unless it is costly and the tutor has not yet warned at this choice."""
        session, pending = self.session, self.session.game.pending
        may_warn = session.services.settings.tutor and not session.has_warned
        if pending and may_warn and (found := advice.objection(*pending, move)):
            session.has_warned = True
            session.note_help(names_a_move=True)
            return hints.objection(session.cast, *pending, found)
        return self.tell(session.choose(move))

    def after_play(self) -> Announcement:
        """What follows the telling of some play."""
        if self.session.game.is_over:
            return endings.finished_game(self.session)
        return turns.tips(self.session) + turns.drawing(self.session)

    def rematch(self) -> Game | None:
        """The game that "play again" begins. None leaves it to the player's own game."""
        return self.session.game.rematch()

    def start_play(self) -> Announcement:
        """Store a new game, after any turns of the computers. It may be over from the start."""
        was_over = self.session.game.is_over
        passage = self.session.play_computers()
        return [] if was_over else self.tell(passage)

    def resume(self) -> Announcement:
        """Take up a stored game, which makes it the one that the next launch resumes."""
        session = self.session
        told = openings.resumed_game(session)
        with suppress(ChangedElsewhereError):  # The first move will catch up.
            session.services.saver.save(session.saved)
        session.history.extend(Passage(tuple(turn)) for turn in session.game.turns()[-HISTORY:])
        return told

    def tell(self, passage: Passage) -> Announcement:
        """Narrate what the session has done. All play, and so every ending, is told here."""
        return turns.play(self.session, passage) + self.after_play()
