"""Play for the places that an ordinary win left open."""

from ludo_access.game.game import PLAYING_ON
from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode


class PlayingOnMode(Mode):
    name = PLAYING_ON

    def begin(self) -> Announcement:
        told = lines(tr("Playing on for second place. The win stands."))
        return told + self._let_computers_start()
