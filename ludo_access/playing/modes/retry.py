"""Back at a mistake. The new choice is judged, and play goes on."""

from ludo_access.engine.moves import Move
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.narration.coaching import hints, scene
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.telling import turns


class RetryMode(Mode):
    def begin(self) -> Announcement:
        self.session.save()
        told = [*turns.stand_ins(self.session), scene.scene(self.session.game)]
        return told + turns.choice(self.session)

    def choose(self, move: Move) -> Announcement:
        game = self.session.game
        if len(game.plays) != game.retried or not game.pending:
            return super().choose(move)
        verdict = hints.verdict_on(self.session.cast, *game.pending, move)
        told = [verdict, *self.tell(self.session.choose(move))]
        if game.is_over or game.pending:
            return told
        return told + lines(tr("You can play on as practice, or find another game in the menu."))
