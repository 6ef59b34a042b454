"""Play for the places that an ordinary win left open."""

from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode


class PlayingOnMode(Mode):
    def begin(self) -> Announcement:
        return lines(tr("Playing on for second place. The win stands.")) + self.start_play()
