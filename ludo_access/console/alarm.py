"""Wakes the game some time after the voice has fallen silent, unless a key comes first."""

import threading
from collections.abc import Callable

from ludo_access.audio.client import Audio


class Alarm:
    def __init__(self, audio: Audio, wake: Callable[[], object]) -> None:
        self._audio = audio
        self._wake = wake
        self._cancelled = threading.Event()
        self._rung: threading.Event | None = None

    @property
    def is_due(self) -> bool:
        """False for one that rang just as a key cancelled it."""
        return self._rung is self._cancelled and not self._cancelled.is_set()

    def set(self, seconds: float | None) -> None:
        """It replaces the one before. None only cancels that."""
        self._cancelled.set()
        self._cancelled = threading.Event()
        if seconds is not None:
            threading.Thread(
                target=self._wait, args=(seconds, self._cancelled), daemon=True
            ).start()

    def _wait(self, seconds: float, cancelled: threading.Event) -> None:
        self._audio.wait_until_heard()
        if not cancelled.wait(seconds):
            self._rung = cancelled
            self._wake()
