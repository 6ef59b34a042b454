"""Picks a voice for each sentence and renders it, ready for the mixer."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import miniaudio
import numpy as np

from ludo_access.audio.cues import SAMPLE_RATE, Samples, silence
from ludo_access.audio.protocol import Report, Request
from ludo_access.audio.synths import Synth
from ludo_access.audio.voices import Voice, clamped, preferred
from ludo_access.language import SOURCE

CACHE_BYTES = 12 << 20  # About two minutes of speech.
# The engines obey control characters and markup.
_COMMANDS = re.compile(r"[\x00-\x1f\x7f-\x9f<>\[\]\ud800-\udfff]")
_PEAK, _AUDIBLE = 0.8, 0.02
_PAUSE_IN_WORDS = 0.7
_LOAD_SECONDS, _RENDER_SECONDS = 60, 15

Kinds = Mapping[str, Callable[[], Synth]]  # By the name that a failure is reported under.
Key = tuple[str, str, int, tuple[tuple[str, str], ...]]


def _key(text: str, request: Request) -> Key:
    return text, request.language, request.rate, tuple(request.voices.items())


class Speech:
    def __init__(self, kinds: Kinds, report: Callable[..., None]) -> None:
        self._kinds, self._report = kinds, report
        self._cache: OrderedDict[Key, Samples] = OrderedDict()
        self._loaded: set[Voice] = set()

    @contextmanager
    def reporting(self, source: str) -> Iterator[None]:
        """Go on after a failure, and pass on its cause. Each library fails in its own way."""
        try:
            yield
        except Exception as error:
            self._report(Report.CAUSE, f"{source}: {type(error).__name__}: {error}")

    @cached_property
    def _synths(self) -> dict[Voice, Synth]:
        self._report(Report.ALIVE, _LOAD_SECONDS)
        found: dict[Voice, Synth] = {}
        for name, kind in self._kinds.items():
            with self.reporting(name):
                synth = kind()
                found |= dict.fromkeys(synth.voices, synth)
        return found

    @property
    def voices(self) -> list[Voice]:
        return list(self._synths)

    def ready(self, text: str, request: Request) -> Samples | None:
        """Safe to call from any thread."""
        return self._cache.get(_key(text, request))

    def is_loading(self, request: Request) -> bool:
        wanted = preferred(self._synths, request.language, request.voices)[:1]
        return not all(self._synths[voice].is_ready(voice) for voice in wanted)

    def check(self, request: Request) -> None:
        """Try the voice that the request would use, and the next if it fails."""
        for voice in preferred(self._synths, request.language, request.voices):
            if self._utter("1", voice, request.rate) is not None:
                return

    def render(self, text: str, request: Request) -> Samples:
        """Mono samples with a pause after them. Empty when no voice can say the text."""
        key = _key(text, request)
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        if not re.search(r"\w", text):
            return silence(0)
        is_stand_in, parts = self.is_loading(request), []
        for run, voice in self._cast(_COMMANDS.sub(" ", text), request):
            if (part := self._utter(run, voice, request.rate)) is None:
                return self.render(text, request)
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

    def _voice_for(self, language: str, request: Request) -> Voice | None:
        """While the chosen voice loads, another speaks. With no other, it is waited for."""
        able = preferred(self._synths, language, request.voices)
        ready = (voice for voice in able if self._synths[voice].is_ready(voice))
        return next(ready, able[0] if able else None)

    def _cast(self, text: str, request: Request) -> list[tuple[str, Voice]]:
        """Split the text among voices, so that none is handed a script it cannot read."""
        own = self._voice_for(request.language, request)
        if own is None:
            self._report(Report.NO_VOICE, request.language)
            is_legible = not any(
                re.search(letters, text) for letters, _ in request.scripts.values()
            )
            stand_in = self._voice_for(SOURCE, request)
            return [(text, stand_in)] if stand_in and is_legible else []
        for code, (letters, in_words) in request.scripts.items():
            if code != own.language and (found := re.search(f"{letters}+", text)):
                if (other := self._voice_for(code, request)) is None:
                    return self._cast(re.sub(f"{letters}+", f" {in_words} ", text), request)
                before, after = text[: found.start()], text[found.end() :]
                runs = (
                    *self._cast(before, request),
                    (found[0], other),
                    *self._cast(after, request),
                )
                return [(run, voice) for run, voice in runs if re.search(r"\w", run)]
        return [(text, own)]

    def _utter(self, text: str, voice: Voice, rate: int) -> Samples | None:
        """None if the voice failed. It is then left out, so that it cannot silence every run."""
        self._report(Report.ALIVE, _RENDER_SECONDS if voice in self._loaded else _LOAD_SECONDS)
        self._loaded.add(voice)
        with self.reporting(voice.name):
            return _levelled(*self._synths[voice].render(text, voice, clamped(voice.rates, rate)))
        del self._synths[voice]
        self._report(Report.VOICE_FAILED)
        return None


def _levelled(samples: Samples, sample_rate: int) -> Samples:
    """Without the silence around it, at one loudness, and at the mixer's sample rate."""
    peak = np.abs(samples).max(initial=0)
    if peak < _AUDIBLE:
        return silence(0)
    audible, lead = np.abs(samples) > _AUDIBLE * peak, sample_rate // 200
    first, last = int(audible.argmax()), len(audible) - int(audible[::-1].argmax())
    trimmed = samples[max(first - lead, 0) : last + lead] * np.float32(_PEAK / peak)
    floats = miniaudio.SampleFormat.FLOAT32
    converted = miniaudio.convert_frames(
        floats, 1, sample_rate, trimmed.tobytes(), floats, 1, SAMPLE_RATE
    )
    return np.frombuffer(converted, np.float32)
