"""The kinds of voice, one to a file, behind one protocol."""

from typing import Protocol

from ludo_access.audio.instruments import Samples
from ludo_access.audio.voices import Voice


class Synth(Protocol):
    """Lives on the worker's main thread. Anything may raise: the caller reports the cause."""

    voices: list[Voice]  # The best default first.

    def is_ready(self, voice: Voice) -> bool:
        """False while the voice loads in the background. Asking begins the loading."""

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        """Mono samples and their sample rate. The rate is within the voice's own range."""
