"""Japanese through Open JTalk, where the optional extra is installed."""

import re
from importlib.util import find_spec

import numpy as np

from ludo_access.audio.cues import Samples
from ludo_access.audio.voices import Voice, rates_up_to

VOICE = Voice("open-jtalk", "Open JTalk", "ja", rates_up_to(450))
_NATURAL_RATE = 200
_FULL_SCALE = 32768  # Its samples have the range of 16 bits.
# Where Open JTalk misreads the game's own terms.
_READINGS = (
    ("の勝ち", "の、勝ち"),
    ("何度", "なんど"),
    ("何人", "なんにん"),
    ("止ま", "とま"),
    ("開け", "ひらけ"),
    ("行末", "ぎょうまつ"),
    ("黄(?!色)", "黄色"),  # Read rightly, but one syllable is easy to miss.
)


def respelled(text: str) -> str:
    for written, spoken in _READINGS:
        text = re.sub(written, spoken, text)
    return text


class OpenJTalk:
    def __init__(self) -> None:
        self.voices = [VOICE] if find_spec("pyopenjtalk") else []

    def is_ready(self, voice: Voice) -> bool:
        return True

    def render(self, text: str, voice: Voice, rate: int) -> tuple[Samples, int]:
        import pyopenjtalk

        samples, sample_rate = pyopenjtalk.tts(respelled(text), speed=rate / _NATURAL_RATE)
        return np.asarray(samples / _FULL_SCALE, np.float32), sample_rate
