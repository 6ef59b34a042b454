"""The system's voices through pyttsx3, rendered to samples.

pyttsx3's own playback cannot be interrupted on Linux and speaks only once on Windows, so every
driver is made to write a file, which the mixer then plays.
"""

import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import soundfile

from ludo_access.audio.cues import Samples
from ludo_access.audio.protocol import Voice

_SAPI_LANGUAGES = {0x09: "en", 0x11: "ja"}
_RENDER_SECONDS = 5


class SystemVoices:
    def __init__(self, folder: str, driver: str | None = None) -> None:
        import pyttsx3

        self._engine = pyttsx3.init(driver)
        self._driver = self._engine.driver_name
        self._finished, self._completed, self._failure = threading.Event(), False, ""
        self._engine.connect("finished-utterance", self._on_finished)
        self._engine.connect("error", self._on_error)
        self._in_use: tuple[str, int] | None = None
        if folder or sys.platform != "linux":
            self._file = str(
                Path(folder, "speech.aiff" if self._driver == "nsss" else "speech.wav")
            )
        else:
            # It has no name, so nothing is left behind. Not every Python has memfd_create.
            self._scratch = tempfile.TemporaryFile()  # noqa: SIM115
            self._file = f"/proc/self/fd/{self._scratch.fileno()}"
        if self._driver != "espeak":
            self._engine.startLoop(False)
            self._engine.iterate()
        self.voices = self._list_voices()

    def render(self, text: str, voice: str, rate: int) -> tuple[Samples, int]:
        self._failure = ""
        if self._in_use != (voice, rate):
            self._engine.setProperty("voice", voice)
            self._engine.setProperty("rate", rate)
        if not self._write_file(text) or self._failure:
            self._in_use = None
            raise RuntimeError(self._failure or "the voice did not finish")
        self._in_use = voice, rate
        samples, sample_rate = soundfile.read(self._file, dtype="float32", always_2d=True)
        return samples[:, 0], sample_rate

    def _write_file(self, text: str) -> bool:
        self._finished.clear()
        self._completed = False
        self._engine.save_to_file(text, self._file)
        if self._driver == "sapi5":  # Writes at once, and never says that it has finished.
            self._engine.iterate()
            return True
        if self._driver == "espeak":
            # The driver's own loop ends with the utterance. runAndWait would first cancel
            # whatever espeak has queued, which now and then is the new rate.
            self._engine.proxy.startLoop(True)
            return self._completed
        from Foundation import NSDate, NSRunLoop  # The nsss driver's iterate runs no loop.

        deadline = time.monotonic() + _RENDER_SECONDS
        while not self._finished.is_set() and time.monotonic() < deadline:
            NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(0.005))
        return self._completed

    def _on_finished(self, completed: bool, **_: object) -> None:
        self._completed = completed
        self._finished.set()

    def _on_error(self, exception: Exception, **_: object) -> None:
        self._failure = repr(exception)
        self._finished.set()

    def _list_voices(self) -> list[Voice]:
        """The default voice first."""
        found = _sapi_voices() if self._driver == "sapi5" else self._engine_voices()
        # espeak has a Japanese voice in name only: it reads each kanji as "Chinese letter".
        usable = [v for v in found if not (self._driver == "espeak" and v.language == "ja")]
        default = self._engine.getProperty("voice")
        return sorted(usable, key=lambda voice: voice.id != default)

    def _engine_voices(self) -> list[Voice]:
        return [
            Voice(str(voice.id), str(voice.name), str(tag).replace("_", "-").split("-")[0].lower())
            for voice in self._engine.getProperty("voices")
            for tag in voice.languages[:1]
        ]


def _sapi_voices() -> list[Voice]:
    """pyttsx3's own listing fails as a whole on one voice with odd attributes, such as "409;9"."""
    import comtypes.client

    def described(token: Any) -> list[Voice]:
        try:
            primary = int(token.GetAttribute("Language").split(";")[0], 16) & 0x3FF
            return [Voice(token.Id, token.GetDescription(), _SAPI_LANGUAGES.get(primary, ""))]
        except (comtypes.COMError, ValueError):
            return []

    tokens = comtypes.client.CreateObject("SAPI.SPVoice").GetVoices()
    return [voice for token in tokens for voice in described(token)]
