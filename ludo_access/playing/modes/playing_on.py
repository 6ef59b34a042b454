"""Play for the places that an ordinary win left open."""

from ludo_access.language import tr
from ludo_access.narration.announcement import Announcement, lines
from ludo_access.playing.modes.mode import Mode
from ludo_access.playing.telling import turns


class PlayingOnMode(Mode):
    def begin(self) -> Announcement:
        told = lines(tr("Playing on for second place. The win stands."))
        return told + turns.stand_ins(self.session) + self.start_play()
