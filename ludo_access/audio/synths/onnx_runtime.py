"""Loads ONNX Runtime, on which Piper and Open JTalk run, with its telemetry off."""

import os
import sys
from typing import Any


def load_runtime() -> Any:
    """Call this before importing anything that would load the runtime itself."""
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
