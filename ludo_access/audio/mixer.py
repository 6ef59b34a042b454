"""Feeds the sound device from two lanes, words and cues, and can fall silent at once."""

import threading
from collections import deque
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

import miniaudio
import numpy as np

from ludo_access.audio.cues import SAMPLE_RATE, Samples

# A cue starts with its sentence, so that it delays no word, and far below it, to mask none.
UNDER_SPEECH = 0.2
_PERIOD_MILLISECONDS = 10


class Clip(NamedTuple):
    frames: Samples
    cue: Samples | None
    on_heard: Callable[[], None]


class Mixer:
    def __init__(self) -> None:
        self.pulls = 0  # Stops rising when the device is gone.
        self._lock = threading.Lock()
        self._clips: deque[Clip] = deque()
        self._cue: Samples = np.zeros((0, 2), np.float32)
        self._played = 0  # Frames of the first clip.
        self._serial = 0
        self._gain = 1.0

    def begin(self, serial: int, gain: float) -> None:
        """Drop all that is playing or queued. From now on only this serial is taken."""
        with self._lock:
            self._clips.clear()
            self._cue = self._cue[:0]
            self._played = 0
            self._serial = serial
            self._gain = gain

    def add(self, serial: int, clip: Clip) -> None:
        with self._lock:
            if serial == self._serial:
                self._clips.append(clip)

    @property
    def queued_seconds(self) -> float:
        with self._lock:
            return sum(len(clip.frames) for clip in self._clips) / SAMPLE_RATE

    def pull(self, count: int) -> Samples:
        """The next stereo frames for the device, filled up with silence."""
        out = np.zeros((count, 2), np.float32)
        filled = 0
        with self._lock:
            self.pulls += 1
            while self._clips and filled < count:
                frames, cue, on_heard = self._clips[0]
                if self._played == 0 and cue is not None:
                    self._cue = np.concatenate([self._cue, cue * UNDER_SPEECH])
                part = frames[self._played : self._played + count - filled]
                out[filled : filled + len(part)] = part
                filled += len(part)
                self._played += len(part)
                if self._played == len(frames):
                    self._clips.popleft()
                    self._played = 0
                    on_heard()
            under, self._cue = self._cue[:count], self._cue[count:]
            out[: len(under)] += under
            return out * np.float32(self._gain)

    def open_device(self) -> Any:
        """Start playing, or raise miniaudio.MiniaudioError."""

        def stream() -> Generator[bytes, int, None]:
            count = yield b""
            while True:
                count = yield self.pull(count).tobytes()

        # Left to itself miniaudio falls back to a silent dummy device, and reports success.
        real = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL}
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            sample_rate=SAMPLE_RATE,
            buffersize_msec=_PERIOD_MILLISECONDS,
            backends=sorted(real, key=lambda backend: backend.value),
            app_name="Ludo Access",
        )
        source = stream()
        next(source)
        device.start(source)
        return device
