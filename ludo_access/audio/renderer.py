"""Picks a voice for each sentence and renders it, ready for the mixer."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import miniaudio
import numpy as np

from ludo_access.audio.instruments import SAMPLE_RATE, Samples, silence
from ludo_access.audio.protocol import Alive, AudioRequest, Failed, NoVoice, Report, VoiceFailed
from ludo_access.audio.synths import Synth
from ludo_access.audio.voices import Voice, clamped, preferred
from ludo_access.language import SOURCE

CACHE_BYTES = 12 * 1024 * 1024  # About two minutes of speech.
# The engines obey control characters and markup.
_COMMANDS = re.compile(r"[\x00-\x1f\x7f-\x9f<>\[\]\ud800-\udfff]")
_PEAK = 0.7  # The rest is room for the cues beside the words.
_AUDIBLE = 0.02
_EDGE_MILLISECONDS = 5  # Of the silence around a sentence, this much is kept.
_PAUSE_IN_WORDS = 0.7
_LOAD_SECONDS = 60
_RENDER_SECONDS = 15

SynthFactories = Mapping[str, Callable[[], Synth]]  # By the name that a failure is reported under.
_CacheKey = tuple[str, str, int, tuple[tuple[str, str], ...]]


def _cache_key(text: str, request: AudioRequest) -> _CacheKey:
    return text, request.language, request.rate, tuple(request.voices.items())


class SpeechRenderer:
    """Renders text with the best voice that works, and caches the samples."""

    def __init__(self, factories: SynthFactories, report: Callable[[Report], None]) -> None:
        self._factories = factories
        self._report = report
        self._cache: OrderedDict[_CacheKey, Samples] = OrderedDict()
        self._loaded: set[Voice] = set()

    @contextmanager
    def _reporting(self, source: str) -> Iterator[None]:
        """Report any exception and suppress it, since each library fails in its own way."""
        try:
            yield
        except Exception as error:
            self._report(Failed(f"{source}: {type(error).__name__}: {error}"))

    @cached_property
    def _synths(self) -> dict[Voice, Synth]:
        self._report(Alive(_LOAD_SECONDS))
        found: dict[Voice, Synth] = {}
        for name, factory in self._factories.items():
            with self._reporting(name):
                synth = factory()
                found |= dict.fromkeys(synth.voices, synth)
        return found

    @property
    def voices(self) -> list[Voice]:
        return list(self._synths)

    def ready(self, text: str, request: AudioRequest) -> Samples | None:
        """The samples, if the text is rendered already. Safe to call from any thread."""
        return self._cache.get(_cache_key(text, request))

    def is_loading(self, request: AudioRequest) -> bool:
        able = preferred(self._synths, request.language, request.voices)
        if not able:
            return False
        return not self._synths[able[0]].is_ready(able[0])

    def check(self, request: AudioRequest) -> None:
        """Try the voice that the request would use, and the next if it fails."""
        for voice in preferred(self._synths, request.language, request.voices):
            if self._utter("1", voice, request.rate) is not None:
                return

    def render(self, text: str, request: AudioRequest) -> Samples:
        """Mono samples with a pause after them. Empty when no voice can say the text."""
        key = _cache_key(text, request)
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        if not re.search(r"\w", text):
            return silence(0)
        is_stand_in = self.is_loading(request)
        parts = []
        for run, voice in self._runs(_COMMANDS.sub(" ", text), request):
            if (part := self._utter(run, voice, request.rate)) is None:
                return self.render(text, request)  # Anew, without the voice that failed.
            parts.append(part)
        if not parts:
            return silence(0)
        pause = silence(_PAUSE_IN_WORDS * 60 / clamped(voice.rates, request.rate))
        samples = np.concatenate([*parts, pause])
        if not is_stand_in:
            self._cache[key] = samples
        while sum(each.nbytes for each in self._cache.values()) > CACHE_BYTES:
            self._cache.popitem(last=False)
        return samples

    def _voice_for(self, language: str, request: AudioRequest) -> Voice | None:
        """The best voice that is ready. With none ready, the best is waited for."""
        able = preferred(self._synths, language, request.voices)
        ready = (voice for voice in able if self._synths[voice].is_ready(voice))
        return next(ready, able[0] if able else None)

    def _runs(self, text: str, request: AudioRequest) -> list[tuple[str, Voice]]:
        """Split the text among voices, so that none is handed a script it cannot read."""
        own = self._voice_for(request.language, request)
        if own is None:
            self._report(NoVoice())
            is_legible = not any(
                re.search(letters, text) for letters, _ in request.scripts.values()
            )
            stand_in = self._voice_for(SOURCE, request)
            return [(text, stand_in)] if stand_in and is_legible else []
        for code, (letters, in_words) in request.scripts.items():
            found = re.search(f"{letters}+", text)
            if code == own.language or not found:
                continue
            other = self._voice_for(code, request)
            if other is None:
                return self._runs(re.sub(f"{letters}+", f" {in_words} ", text), request)
            before = self._runs(text[: found.start()], request)
            after = self._runs(text[found.end() :], request)
            runs = [*before, (found[0], other), *after]
            return [(run, voice) for run, voice in runs if re.search(r"\w", run)]
        return [(text, own)]

    def _utter(self, text: str, voice: Voice, rate: int) -> Samples | None:
        """Render with one voice. One that fails gives None, and is left out from then on."""
        self._report(Alive(_RENDER_SECONDS if voice in self._loaded else _LOAD_SECONDS))
        self._loaded.add(voice)
        with self._reporting(voice.name):
            own_rate = clamped(voice.rates, rate)
            samples, sample_rate = self._synths[voice].render(text, voice, own_rate)
            return _levelled(samples, sample_rate)
        del self._synths[voice]
        self._report(VoiceFailed())
        return None


def _levelled(samples: Samples, sample_rate: int) -> Samples:
    """Trim the silence, and bring speech to one loudness and to the mixer's sample rate."""
    peak = np.abs(samples).max(initial=0)
    if peak < _AUDIBLE:
        return silence(0)
    audible = np.abs(samples) > _AUDIBLE * peak
    first = int(audible.argmax())
    last = len(audible) - int(audible[::-1].argmax())
    edge = sample_rate * _EDGE_MILLISECONDS // 1000
    trimmed = samples[max(first - edge, 0) : last + edge] * np.float32(_PEAK / peak)
    floats = miniaudio.SampleFormat.FLOAT32
    converted = miniaudio.convert_frames(
        floats, 1, sample_rate, trimmed.tobytes(), floats, 1, SAMPLE_RATE
    )
    return np.frombuffer(converted, np.float32)
