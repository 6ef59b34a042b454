"""A game on the ladder. Two wins move a person up, and nothing moves them down."""

from ludo_access.game.game import Game
from ludo_access.game.ladder import LADDER, LadderProgress
from ludo_access.game.table import Seat
from ludo_access.language import tr
from ludo_access.narration import records
from ludo_access.narration.announcement import Announcement, Line, line, lines
from ludo_access.narration.questions.rulebook import HOUSE_RULES
from ludo_access.playing.modes.mode import Mode
from ludo_access.storage import totals


class LadderMode(Mode):
    name = LADDER
    has_fixed_level = True
    _before = LadderProgress()  # The climber's, before this game's result was stored.

    @property
    def climber(self) -> Seat:
        return self.game.seats[0]

    @property
    def rung_to_show(self) -> int | None:
        return self._standing().height if self.game.is_over or not self.game.rolls else None

    def begin(self) -> Announcement:
        return lines(records.place(self._standing())) + super().begin()

    def rematch(self) -> Game:
        return self._standing().next_game(self.climber)

    def save(self) -> None:
        if self.game.is_over:
            self._before = self._standing()
        super().save()

    @property
    def _is_farewell(self) -> bool:
        return len(self.game.seats) == 2 and self._standing().height > self._before.height

    def _how_the_table_plays(self) -> Line:
        """Tell what the rung's own rule does, in place of the rules' names."""
        if not self._is_a_new_table:
            return []
        rule = self._standing().rung.rule
        return line(tr(HOUSE_RULES[rule].effect)) + super()._how_the_table_plays()

    def _standing(self) -> LadderProgress:
        return totals.ladder_standing(self.services.database, self.climber.name)

    def _rating(self) -> Announcement:
        now = self._standing()
        if now.wins == self._before.wins:
            return []
        return lines(records.after_a_win(now, has_risen=now.height > self._before.height))
