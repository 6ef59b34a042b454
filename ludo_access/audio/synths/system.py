"""The system's voices through pyttsx3, rendered to samples.

pyttsx3's own playback cannot be interrupted on Linux and speaks only once on Windows, so every
driver is made to write a file, which the mixer then plays.
"""

import locale
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import soundfile

from ludo_access.audio.instruments import Samples
from ludo_access.audio.voices import RATE_STEPS, Voice, nearest_step, rates_up_to

MACOS_RENDER_SECONDS = 5.0
# SAPI has whole steps, 11 percent apart. pyttsx3 turns these rates into -6 to 10.
SAPI_RATES = (83, 92, 103, 114, 127, 141, 157, 174, 193, 215, 238, 264, 293, 326, 361, 401, 445)
_ONE_CORE = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices"
_MACOS_BEST_FIRST = ("com.apple.voice.", "com.apple.eloquence.", "")


def _windows_language(locale_id: int) -> str:
    """A locale's language, such as "es". The region is ignored, as Python's table lacks some."""
    language_bits, default_region = 0x3FF, 0x400
    name = locale.windows_locale.get((locale_id & language_bits) | default_region, "")
    return name.partition("_")[0]


def _macos_rank(voice: Voice) -> int:
    return next(
        rank for rank, family in enumerate(_MACOS_BEST_FIRST) if voice.id.startswith(family)
    )


class _Driver:
    """One pyttsx3 engine. Its errors come as callbacks, and are raised again here."""

    name = ""

    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.Engine(self.name)
        self._errors: list[Exception] = []
        self._finished: list[str] = []
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        self._engine.connect("finished-utterance", lambda name, **_: self._finished.append(name))
        self._in_use: tuple[Voice, int] | None = None

    def voices(self) -> list[Voice]:
        raise NotImplementedError

    def write(self, text: str, voice: Voice, rate: int, file: str) -> None:
        self._errors.clear()
        self._finished.clear()
        is_selected = self._in_use == (voice, rate)
        self._in_use = None  # Unknown, should anything below fail.
        if not is_selected:
            self._select(voice, rate)
        self._engine.save_to_file(text, file, name=file)
        self._finish(file)
        if self._errors:
            raise self._errors[0]
        self._in_use = voice, rate

    def _select(self, voice: Voice, rate: int) -> None:
        self._engine.setProperty("voice", voice.id)
        self._engine.setProperty("rate", rate)

    def _finish(self, file: str) -> None:
        raise NotImplementedError

    def _engine_voices(self, rates: tuple[int, ...]) -> list[Voice]:
        found = []
        for voice in self._engine.getProperty("voices"):
            if voice.id and voice.languages:
                language = re.split("[-_]", str(voice.languages[0]))[0].lower()
                found.append(Voice(str(voice.id), str(voice.name), language, rates))
        return found


class _Espeak(_Driver):
    name = "espeak"

    def voices(self) -> list[Voice]:
        default = self._engine.getProperty("voice")
        # It has a Japanese voice in name only: that reads each kanji as "Chinese letter".
        usable = (voice for voice in self._engine_voices(RATE_STEPS) if voice.language != "ja")
        return sorted(usable, key=lambda voice: voice.id != default)

    def _finish(self, file: str) -> None:
        # The driver's own loop ends with the utterance. runAndWait would first cancel
        # whatever espeak has queued, which now and then is the new rate.
        self._engine.proxy.startLoop(True)


def _leave_the_default_voice_alone() -> None:
    """Keep pyttsx3 from selecting it at the start, which fails for a broken or OneCore voice."""
    from pyttsx3.drivers import sapi5

    class Voiceless(sapi5.SAPI5Driver):  # type: ignore[misc]
        def getProperty(self, name: str) -> Any:
            return None if name == "voice" else super().getProperty(name)

        def setProperty(self, name: str, value: Any) -> None:
            if name != "voice":
                super().setProperty(name, value)

    sapi5.buildDriver = Voiceless


class _Sapi(_Driver):
    name = "sapi5"

    def __init__(self) -> None:
        _leave_the_default_voice_alone()
        super().__init__()
        self._engine.startLoop(False)
        self._engine.iterate()
        # pyttsx3 can neither list nor select the OneCore voices, the ones that Settings shows.
        self._sapi = self._engine.proxy._driver._tts
        self._tokens: dict[Voice, Any] = {}

    def voices(self) -> list[Voice]:
        import comtypes.client

        tokens = list(self._sapi.GetVoices())
        with suppress(comtypes.COMError):  # A Windows without OneCore voices has no such key.
            category = comtypes.client.CreateObject("SAPI.SpObjectTokenCategory")
            category.SetId(_ONE_CORE, False)
            tokens += category.EnumerateTokens()
        for token in tokens:
            # One voice with odd attributes makes pyttsx3's own listing fail as a whole.
            with suppress(comtypes.COMError, ValueError):
                code = int(token.GetAttribute("Language").split(";")[0], 16)
                language = _windows_language(code)
                self._tokens[Voice(token.Id, token.GetDescription(), language, SAPI_RATES)] = token
        default = None
        with suppress(comtypes.COMError, ValueError):  # It may have been uninstalled.
            default = self._sapi.Voice.Id
        return sorted(self._tokens, key=lambda voice: voice.id != default)

    def _select(self, voice: Voice, rate: int) -> None:
        self._sapi.Voice = self._tokens[voice]
        self._engine.setProperty("rate", nearest_step(SAPI_RATES, rate))

    def _finish(self, file: str) -> None:
        self._engine.iterate()  # It writes at once, and never says that it has finished.


class _MacOS(_Driver):
    name = "nsss"

    def __init__(self) -> None:
        super().__init__()
        self._engine.startLoop(False)
        self._engine.iterate()

    def voices(self) -> list[Voice]:
        from AppKit import NSSpeechSynthesizer

        # From macOS 15 the engine's own default is empty, and novelty voices head the list.
        default = NSSpeechSynthesizer.defaultVoice()
        return sorted(
            self._engine_voices(rates_up_to(700)),
            key=lambda voice: (voice.id != default, _macos_rank(voice)),
        )

    def _finish(self, file: str) -> None:
        from Foundation import NSDate, NSRunLoop  # The driver's iterate runs no loop.

        deadline = time.monotonic() + MACOS_RENDER_SECONDS
        while file not in self._finished and not self._errors:
            if time.monotonic() > deadline:
                raise TimeoutError("the voice did not finish")
            NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(0.005))


_DRIVERS: dict[str, type[_Driver]] = {"win32": _Sapi, "darwin": _MacOS}


class SystemVoices:
    def __init__(self, folder: str, platform: str = sys.platform) -> None:
        self._folder, self._suffix = folder, ".aiff" if platform == "darwin" else ".wav"
        self._driver = _DRIVERS.get(platform, _Espeak)()
        self.voices = self._driver.voices()

    def is_ready(self, voice: Voice) -> bool:
        return True

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        try:
            return self._render(text, voice, rate)
        except TimeoutError:  # It may have been waking a large voice, so try once more.
            return self._render(text, voice, rate)

    def _render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        with self._fresh_file() as file:
            try:
                self._driver.write(text, voice, rate, file)
            except TimeoutError:
                # The old engine stays busy, and would answer each sentence with the one before.
                self._driver = type(self._driver)()
                raise
            samples, sample_rate = soundfile.read(file, dtype="float32", always_2d=True)
        return samples[:, 0], sample_rate

    @contextmanager
    def _fresh_file(self) -> Iterator[str]:
        """A new file for each render: a failed one stays open on Windows, and stale on macOS."""
        if not self._folder:
            # On Linux it has no name, so nothing is left behind.
            with tempfile.TemporaryFile() as nameless:
                yield f"/proc/self/fd/{nameless.fileno()}"
            return
        path = Path(self._folder, uuid4().hex + self._suffix)
        try:
            yield str(path)
        finally:
            with suppress(PermissionError):  # Windows holds it open. It goes with the folder.
                path.unlink(missing_ok=True)
