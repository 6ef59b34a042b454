"""Back at a mistake. The new choice is judged, and play goes on."""

from ludo_access.engine.moves import Move
from ludo_access.game.game import RETRY, Game
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.coaching import hints, scene
from ludo_access.playing.modes.mode import Mode


class RetryMode(Mode):
    name = RETRY
    is_detour = True
    reviewed: Game | None = None  # The game that it is from, where this run knows it.

    def begin(self) -> Announcement:
        self.save()
        return [scene.scene(self.game), *self.tell_choice()]

    @property
    def is_under_way(self) -> bool:
        return super().is_under_way and self._is_played_on

    @property
    def game_to_review(self) -> Game:
        """The game that it is from, so that the mistakes keep their numbers between retries."""
        return self.reviewed if self.reviewed and not self._is_played_on else self.game

    @property
    def _is_played_on(self) -> bool:
        """Whether a choice has been made after the one that was retried."""
        last, retried = self.game.last_choice, self.game.retried
        return last is not None and retried is not None and last > retried

    def choose(self, move: Move) -> Announcement:
        game = self.game
        if len(game.plays) != game.retried or not game.pending:
            return super().choose(move)
        verdict = hints.verdict_on(self.cast, *game.pending, move)
        told = [verdict, *self._move(move)]
        if game.is_over or game.pending:
            return told
        return told + lines(tr("You can play on as practice, or find another game in the menu."))
