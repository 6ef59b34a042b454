"""Back at a mistake. The new choice is judged, and play goes on."""

from ludo_access.engine.moves import Move
from ludo_access.narration import coach
from ludo_access.narration.announcement import Announcement
from ludo_access.playing.modes.ordinary import Mode


class Retry(Mode):
    name = "retry"

    def begin(self) -> Announcement:
        self.save()
        return self.choice()

    def choose(self, move: Move) -> Announcement:
        game = self.game
        if len(game.plays) != game.retried or not game.pending:
            return super().choose(move)
        verdict = coach.verdict_on(self.cast, *game.pending, move)
        return [verdict, *self._move(move)]
