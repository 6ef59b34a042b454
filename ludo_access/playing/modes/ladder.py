"""A game on the ladder. Two wins move a person up, and nothing moves them down."""

from ludo_access.game.game import Game
from ludo_access.game.ladder import LADDER, Standing
from ludo_access.narration import ladder
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.ordinary import Mode
from ludo_access.storage import totals


class Ladder(Mode):
    name = LADDER
    has_fixed_level = True

    def begin(self) -> Announcement:
        return lines(ladder.place(self._standing())) + super().begin()

    def rematch(self) -> Game:
        return self._standing().next_game(self.game.seats[0])

    def _standing(self) -> Standing:
        return totals.ladder_standing(self.desk.database, self.game.seats[0].name)

    def _rating(self) -> Announcement:
        if self.game.practice or not self.desk.saver.has_saved:
            return []
        now = self._standing()
        has_risen = now.wins > 0 and Standing(now.wins - 1).is_raised_by(self.game)
        return lines(ladder.after_game(now, has_risen))
