"""The kinds of voice, one to a file, and what they share."""

import os
import sys
from typing import Any, Protocol

from ludo_access.audio.instruments import Samples
from ludo_access.audio.voices import Voice


class Synth(Protocol):
    """A speech engine, used on the worker's main thread. The caller reports whatever it raises."""

    voices: list[Voice]  # The best default first.

    def is_ready(self, voice: Voice) -> bool:
        """Whether the voice has loaded. Asking begins the loading, in the background."""

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        """Mono samples and their sample rate. The rate is within the voice's own range."""


def load_onnx_runtime() -> Any:
    """Load ONNX Runtime with its telemetry off, before Piper or Open JTalk loads it itself."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import, but not on Windows.
    try:
        import onnxruntime
    except ImportError as error:
        if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
            remedy = "Install the Microsoft Visual C++ Redistributable, which ONNX Runtime needs."
            raise ImportError(f"{remedy} {error}") from error
        raise
    onnxruntime.disable_telemetry_events()
    return onnxruntime
