"""Play for the places that an ordinary win left open."""

from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.ordinary import Mode


class PlayingOn(Mode):
    name = "playing-on"

    def begin(self) -> Announcement:
        told = lines(tr("Playing on for second place. The win stands."))
        return told + self._let_computers_start()
