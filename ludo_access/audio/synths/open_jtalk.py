"""Japanese through Open JTalk, where the optional extra is installed."""

import re
from contextlib import chdir, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ludo_access.audio.instruments import Samples
from ludo_access.audio.synths import load_onnx_runtime
from ludo_access.audio.voices import Voice, rates_up_to

VOICE = Voice("open-jtalk", "Open JTalk", "ja", rates_up_to(450))
_NATURAL_RATE = 200
_FULL_SCALE = 32768  # Its samples have the range of 16 bits.
# Where Open JTalk misreads the game's own terms.
_READINGS = (
    ("何度", "なんど"),
    ("何人", "なんにん"),
    ("止ま", "とま"),
    ("開け", "ひらけ"),
    ("黄(?!色)", "黄色"),  # Read rightly, but one syllable is easy to miss.
)


def respelled(text: str) -> str:
    for written, spoken in _READINGS:
        text = re.sub(written, spoken, text)
    return text


@cache
def _library() -> Any:
    """Load pyopenjtalk with relative data paths: on Windows it cannot open one outside ASCII."""
    with suppress(ImportError):  # It uses the runtime if there is one, and speaks without.
        load_onnx_runtime()
    import pyopenjtalk

    folder = Path(pyopenjtalk.__file__).parent
    for name in ("OPEN_JTALK_DICT_DIR", "DEFAULT_HTS_VOICE"):
        path = Path(getattr(pyopenjtalk, name).decode()).absolute()
        if path.is_relative_to(folder):
            path = path.relative_to(folder)
        setattr(pyopenjtalk, name, str(path).encode())
    return pyopenjtalk


class OpenJTalk:
    def __init__(self) -> None:
        self.voices = [VOICE] if find_spec("pyopenjtalk") else []

    def is_ready(self, voice: Voice) -> bool:
        return True

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        pyopenjtalk = _library()
        with chdir(Path(pyopenjtalk.__file__).parent):
            samples, sample_rate = pyopenjtalk.tts(respelled(text), speed=rate / _NATURAL_RATE)
        return np.asarray(samples / _FULL_SCALE, np.float32), sample_rate
