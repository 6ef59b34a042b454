"""Feeds the sound device from two lanes, words and cues, and can fall silent at once."""

import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ludo_access.audio.instruments import SAMPLE_RATE, Samples

# Beside words, a cue is plain to hear and hides none of them.
UNDER_SPEECH = 0.7
ROOM_BESIDE_WORDS = 0.26  # Above the voice's peak. A cue is lowered to fit, so nothing clips.
# The cues give way within the silence before a sentence, and come back gently.
_FALL_SECONDS, _RISE_SECONDS = 0.004, 0.06


class Clip(NamedTuple):
    frames: Samples  # With none, it lasts until every cue so far has been played.
    cue: Samples | None
    on_heard: Callable[[], None]
    lead: int = 0  # Frames of the cue that are heard alone, before the words.


class Mixer:
    """A thread-safe queue of clips, from which the sound device pulls frames."""

    def __init__(self) -> None:
        self.pulls = 0  # Stops rising when the device is gone.
        self._lock = threading.Lock()
        self._clips: deque[Clip] = deque()
        self._cue: Samples = np.zeros((0, 2), np.float32)
        self._cue_level = 1.0
        self._level_beside_words = UNDER_SPEECH
        self._played = 0  # Frames of the first clip.
        self._has_started = False  # The first clip.
        self._lead = 0  # What is left of its lead.
        self._serial = 0
        self._gain = 1.0

    def begin(self, serial: int, gain: float) -> None:
        """Drop all that is playing or queued. From now on only this serial is taken."""
        with self._lock:
            self._clips.clear()
            self._cue = self._cue[:0]
            self._played = self._lead = 0
            self._has_started = False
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
            while filled < count:
                words = self._next_words(count - filled)
                if len(words):
                    part = words + self._next_cues(len(words), self._level_beside_words)
                elif len(self._cue):
                    alone = min(count - filled, self._lead or len(self._cue))
                    part = self._next_cues(alone, 1.0)
                    self._lead = max(self._lead - alone, 0)
                else:
                    break
                out[filled : filled + len(part)] = part
                filled += len(part)
            return out * np.float32(self._gain)

    def _next_words(self, most: int) -> Samples:
        """The next frames of speech. Empty while a clip waits for the cues, or there is no clip."""
        while self._clips:
            frames, cue, on_heard, lead = self._clips[0]
            if not self._has_started and cue is not None:
                self._start_cue(cue, is_beside_words=len(frames) > 0 and not lead)
                self._lead = min(lead, len(cue))
            self._has_started = True
            if self._lead:
                break
            words = frames[self._played : self._played + most]
            self._played += len(words)
            if len(words) or (not len(frames) and len(self._cue)):
                return words
            self._clips.popleft()
            self._played = 0
            self._has_started = False
            on_heard()
        return self._cue[:0]

    def _start_cue(self, cue: Samples, is_beside_words: bool) -> None:
        was_silent = not len(self._cue)
        self._cue = np.concatenate([self._cue, cue])
        peak = float(np.abs(self._cue).max())
        fits = UNDER_SPEECH * peak <= ROOM_BESIDE_WORDS
        self._level_beside_words = UNDER_SPEECH if fits else ROOM_BESIDE_WORDS / peak
        if was_silent:
            self._cue_level = self._level_beside_words if is_beside_words else 1.0

    def _next_cues(self, count: int, level: float) -> Samples:
        """Take this many frames of the cues, while their volume glides to the given level."""
        seconds = np.arange(1, count + 1) / SAMPLE_RATE
        if level < self._cue_level:
            levels = np.maximum(self._cue_level - seconds / _FALL_SECONDS, level)
        else:
            levels = np.minimum(self._cue_level + seconds / _RISE_SECONDS, level)
        self._cue_level = float(levels[-1])
        playing, self._cue = self._cue[:count], self._cue[count:]
        frames = np.zeros((count, 2), np.float32)
        frames[: len(playing)] = playing * levels[: len(playing), None]
        return frames
