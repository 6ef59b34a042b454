"""A game on the ladder. Two wins move a person up, and nothing moves them down."""

from ludo_access.game.game import Game
from ludo_access.game.ladder import LadderProgress
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.session import Policy
from ludo_access.playing.telling import endings, openings
from ludo_access.storage import stats


class LadderMode(Mode):
    policy = Policy(has_fixed_level=True)

    def begin(self) -> Announcement:
        now = self._progress()
        opening = openings.new_game(self.session, taught_rule=now.rung.rule)
        return lines(records.place(now)) + opening + self.start_play()

    def after_play(self) -> Announcement:
        session = self.session
        if not (session.game.is_over and session.saved.has_raised_ladder) or session.game.practice:
            return super().after_play()
        now = self._progress()
        has_risen = now.height > LadderProgress(now.wins - 1).height
        told = endings.finished_game(session, has_risen and len(session.game.seats) == 2)
        return told + lines(records.after_a_win(now, has_risen))

    def rematch(self) -> Game:
        return self._progress().next_game(self.session.game.seats[0])

    def _progress(self) -> LadderProgress:
        session = self.session
        return stats.ladder_progress(session.services.database, session.game.seats[0].person)
