"""The game's side of audio. It starts no worker until speech or sounds are wanted."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ludo_access.audio.preferences import Preferences
from ludo_access.audio.voices import Voice
from ludo_access.language import writing
from ludo_access.narration.announcement import Announcement

if TYPE_CHECKING:
    from ludo_access.audio.speaker import Speaker


class Sound:
    def __init__(self, voices_folder: Path) -> None:
        self._voices_folder = voices_folder
        self._speaker: Speaker | None = None
        self._on_notice: Callable[[], object] = lambda: None

    def start(self) -> "Speaker":
        """Start the worker, or try afresh after a failure."""
        from ludo_access.audio.speaker import Speaker

        if self._speaker:
            self._speaker.start()
        else:
            self._speaker = Speaker(self._voices_folder, self._pass_on_notice)
        return self._speaker

    def call_on_notice(self, listener: Callable[[], object]) -> None:
        """The listener is called from another thread."""
        self._on_notice = listener

    def announce(self, announcement: Announcement, wanted: Preferences) -> None:
        """Say it, cutting off what is being said."""
        if self._speaker:
            sentences = [sentence for line in announcement for sentence in line]
            self._speaker.announce(sentences, wanted)

    def echo(self, text: str, wanted: Preferences) -> None:
        """Say what a key did. With echo off, the key only stops speech."""
        if self._speaker:
            self._speaker.interject(text if wanted.speech and wanted.echo else "", wanted)

    def hush(self, wanted: Preferences) -> None:
        self.echo("", wanted)

    def voices(self, wanted: Preferences, check: bool = False) -> list[Voice]:
        """The voices that can be chosen, those of the language in use first."""
        found = (self._speaker or self.start()).voices(wanted, check)
        in_use = writing().voice_code
        return sorted(found, key=lambda voice: (voice.language != in_use, voice.language))

    def take_notices(self) -> Announcement:
        if not self._speaker:
            return []
        return [[notice] for notice in self._speaker.take_notices()]

    def wait_until_heard(self) -> None:
        """Safe from any thread."""
        if self._speaker:
            self._speaker.wait_until_heard()

    def finish(self, wanted: Preferences) -> Announcement:
        """Let the last words be heard, unless Ctrl+C says not to. Returns late notices."""
        notices: Announcement = []
        with suppress(KeyboardInterrupt):
            if self._speaker:
                self._speaker.wait_until_heard()
                notices = self.take_notices()
                self.announce(notices, wanted)
                self._speaker.wait_until_heard()
        return notices

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()

    def _pass_on_notice(self) -> None:
        self._on_notice()
