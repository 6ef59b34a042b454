"""Picks a voice for each sentence and renders it, ready for the mixer."""

import re
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property

import miniaudio
import numpy as np

from ludo_access.audio import open_jtalk
from ludo_access.audio.cues import SAMPLE_RATE, Samples, silence
from ludo_access.audio.protocol import Event, Request, Voice
from ludo_access.audio.system_voices import SystemVoices

_JAPANESE = re.compile(r"([\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f]+)")
# The engines obey control characters and markup.
_COMMANDS = re.compile(r"[\x00-\x1f\x7f-\x9f<>\[\]\ud800-\udfff]")
_CACHED_SENTENCES = 150
_PEAK, _AUDIBLE = 0.8, 0.02
_PAUSE_IN_WORDS = 0.7
_LOAD_SECONDS, _RENDER_SECONDS = 60, 15

Key = tuple[str, str, int, tuple[tuple[str, str], ...]]


def _key(text: str, request: Request) -> Key:
    return text, request.language, request.rate, tuple(request.voices.items())


class Speech:
    def __init__(self, folder: str, report: Callable[..., None]) -> None:
        self._folder, self._report = folder, report
        self._cache: OrderedDict[Key, Samples] = OrderedDict()
        self._loaded: set[Voice] = set()

    @cached_property
    def _system(self) -> SystemVoices | None:
        self._report(Event.ALIVE, _LOAD_SECONDS)
        try:
            return SystemVoices(self._folder)
        except Exception:  # Each driver fails in its own way when its system part is missing.
            return None

    @cached_property
    def voices(self) -> list[Voice]:
        system = self._system.voices if self._system else []
        return system + [open_jtalk.VOICE] * open_jtalk.is_installed()

    def ready(self, text: str, request: Request) -> Samples | None:
        """Safe to call from any thread."""
        return self._cache.get(_key(text, request))

    def render(self, text: str, request: Request) -> Samples:
        """Mono samples with a pause after them. Empty when no voice can say the text."""
        key = _key(text, request)
        if key not in self._cache:
            plain = _COMMANDS.sub(" ", text)
            parts = []
            for run, voice in self._cast(plain, request):
                try:
                    parts.append(self._utter(run, voice, request.rate))
                except (RuntimeError, ImportError, OSError):
                    # A broken voice that is remembered must not silence every later run.
                    self.voices.remove(voice)
                    return self.render(text, request)
            if not parts:
                return silence(0)
            self._cache[key] = np.concatenate(
                [*parts, silence(_PAUSE_IN_WORDS * 60 / request.rate)]
            )
            if len(self._cache) > _CACHED_SENTENCES:
                self._cache.popitem(last=False)
        self._cache.move_to_end(key)
        return self._cache[key]

    def _voice_for(self, language: str, request: Request) -> Voice | None:
        able = [voice for voice in self.voices if voice.language == language]
        return min(able, key=lambda voice: voice.id != request.voices.get(language), default=None)

    def _cast(self, text: str, request: Request) -> list[tuple[str, Voice]]:
        """Split the text among voices, so that none is handed a script it cannot read."""
        if not re.search(r"\w", text):
            return []
        own, japanese = self._voice_for(request.language, request), self._voice_for("ja", request)
        if own is None:
            self._report(Event.NO_VOICE, request.language)
            english = self._voice_for("en", request)
            return [(text, english)] if english and not _JAPANESE.search(text) else []
        if own is japanese:
            return [(text, own)]
        if japanese is None:
            return [(_JAPANESE.sub(" Japanese text ", text), own)]
        runs = enumerate(_JAPANESE.split(text))
        return [
            (run, japanese if index % 2 else own) for index, run in runs if re.search(r"\w", run)
        ]

    def _utter(self, text: str, voice: Voice, rate: int) -> Samples:
        self._report(Event.ALIVE, _RENDER_SECONDS if voice in self._loaded else _LOAD_SECONDS)
        self._loaded.add(voice)
        if voice is open_jtalk.VOICE or self._system is None:
            samples, sample_rate = open_jtalk.render(text, rate)
        else:
            samples, sample_rate = self._system.render(text, voice.id, rate)
        peak = np.abs(samples).max(initial=0)
        audible = np.flatnonzero(np.abs(samples) > _AUDIBLE * peak)
        if peak < _AUDIBLE:
            return silence(0)
        lead = sample_rate // 200
        trimmed = samples[max(audible[0] - lead, 0) : audible[-1] + lead] * np.float32(_PEAK / peak)
        floats = miniaudio.SampleFormat.FLOAT32
        converted = miniaudio.convert_frames(
            floats, 1, sample_rate, trimmed.tobytes(), floats, 1, SAMPLE_RATE
        )
        return np.frombuffer(converted, np.float32)
