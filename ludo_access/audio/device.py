"""Keeps the mixer connected to a sound device, however often that goes and comes back."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import NoReturn

import miniaudio

from ludo_access.audio.instruments import SAMPLE_RATE
from ludo_access.audio.mixer import Mixer
from ludo_access.audio.protocol import DeviceState, DeviceStatus, Report

_PERIOD_MILLISECONDS = 10
_BEAT_SECONDS = 0.25
_BEATS_UNTIL_MISSING = 12  # Long enough for a wireless headset to wake.
_RETRY_SECONDS = 1
_HUNG_SECONDS = 15


class _Playback(miniaudio.PlaybackDevice):  # type: ignore[misc]
    def __init__(self, mixer: Mixer) -> None:
        def stream() -> Generator[bytes, int, None]:
            count = yield b""
            while True:
                count = yield mixer.pull(count).tobytes()

        source = stream()
        next(source)
        # Left to itself miniaudio falls back to a silent dummy device, and reports success.
        real = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL}
        try:
            super().__init__(
                miniaudio.SampleFormat.FLOAT32,
                sample_rate=SAMPLE_RATE,
                buffersize_msec=_PERIOD_MILLISECONDS,
                backends=sorted(real, key=lambda backend: backend.value),
                app_name="Ludo Access",
            )
            self.start(source)
        except miniaudio.MiniaudioError:
            self.close()  # Or each attempt would keep a connection to the sound server.
            raise


class Device:
    """Plays from a thread of its own, which keeps miniaudio's COM mode apart from SAPI's."""

    def __init__(
        self, mixer: Mixer, report: Callable[[Report], None], end_process: Callable[[], object]
    ) -> None:
        self._mixer = mixer
        self._report = report
        self._end_process = end_process

    def keep_playing(self) -> NoReturn:
        while True:
            try:
                with self._unless_hung():
                    playback = _Playback(self._mixer)
            except miniaudio.MiniaudioError as error:
                self._report_missing(f"miniaudio: {type(error).__name__}: {error}")
            else:
                self._watch_until_it_stops()
                self._report_missing("The sound device stopped.")
                with self._unless_hung():
                    playback.close()
            time.sleep(_RETRY_SECONDS)
            self._mixer.begin(0, 1.0)  # What is still queued is stale by now.

    def _watch_until_it_stops(self) -> None:
        """Count the mixer's pulls, since miniaudio takes a device that is gone to be running."""
        pulls = self._mixer.pulls
        idle_beats = 0
        while idle_beats < _BEATS_UNTIL_MISSING:
            time.sleep(_BEAT_SECONDS)
            idle_beats = idle_beats + 1 if pulls == self._mixer.pulls else 0
            pulls = self._mixer.pulls
            self._report(DeviceStatus(DeviceState.STALLED if idle_beats else DeviceState.PLAYING))

    def _report_missing(self, cause: str) -> None:
        self._report(DeviceStatus(DeviceState.MISSING, cause))

    @contextmanager
    def _unless_hung(self) -> Iterator[None]:
        """Hand over to a new worker if a call into the sound system never returns."""

        def give_up() -> None:
            self._report_missing("The sound device does not answer.")
            self._end_process()

        timer = threading.Timer(_HUNG_SECONDS, give_up)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
