"""The console's side of audio. It starts no worker until speech or sounds are wanted."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ludo_access.audio.voices import RATE_STEPS, Voice, preferred
from ludo_access.dialog.settings import Settings
from ludo_access.language import writing
from ludo_access.narration.announcement import Announcement, Line
from ludo_access.storage.database import voices_folder

if TYPE_CHECKING:
    from ludo_access.audio.speaker import Preferences, Speaker


class Sound:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._speaker: Speaker | None = None
        self.on_notice: Callable[[], object] = lambda: None  # Called from another thread.
        self.likely_next: Callable[[], Line] = list
        # For the next announcement only.
        self.speak_anyway = self.showcase = False
        if settings.speech or settings.sounds:
            self.start()

    def start(self) -> "Speaker":
        from ludo_access.audio.speaker import Speaker

        if self._speaker:
            self._speaker.start()
        else:
            self._speaker = Speaker(voices_folder(), self._pass_on_notice)
        return self._speaker

    def announce(self, announcement: Announcement, follows: bool = False) -> None:
        """It cuts off what is being said, unless it follows that."""
        if self._speaker:
            sentences = [sentence for line in announcement for sentence in line]
            self._speaker.announce(sentences, self._preferences(), self.showcase, follows)
        self.speak_anyway = self.showcase = False

    def echo(self, text: str) -> None:
        self._interject(text if self._settings.speech and self._settings.echo else "")

    def hush(self) -> None:
        self._interject("")

    def voices(self, check: bool = False) -> list[Voice]:
        """Those of the language in use first."""
        found = (self._speaker or self.start()).voices(self._preferences(), check)
        return sorted(
            found, key=lambda voice: (voice.language != writing().voice_code, voice.language)
        )

    def rates(self) -> Sequence[int]:
        """Those of the voice that speaks. With speech off, any."""
        voices = self.voices() if self._settings.speech else []
        speaking = preferred(voices, writing().voice_code, self._settings.voices)
        return speaking[0].rates if speaking else RATE_STEPS

    def take_notices(self) -> Announcement:
        return [[notice] for notice in self._speaker.take_notices()] if self._speaker else []

    def finish(self) -> Announcement:
        """Let the last words be heard, unless Ctrl+C says not to. Returns late notices."""
        notices: Announcement = []
        with suppress(KeyboardInterrupt):
            if self._speaker:
                self._speaker.wait_until_heard()
                notices = self.take_notices()
                self.announce(notices)
                self._speaker.wait_until_heard()
        return notices

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()

    def _pass_on_notice(self) -> None:
        self.on_notice()

    def _interject(self, text: str) -> None:
        if self._speaker:
            self._speaker.interject(text, self._preferences())

    def _preferences(self) -> "Preferences":
        from ludo_access.audio.speaker import Preferences

        chosen = self._settings
        speech = chosen.speech or self.speak_anyway
        likely = self.likely_next() if speech else []
        return Preferences(
            speech, chosen.sounds, chosen.rate, chosen.volume, chosen.voices, chosen.mono, likely
        )
