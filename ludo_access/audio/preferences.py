"""How an announcement is to be heard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludo_access.narration.announcement import Sentence


class Preferences(NamedTuple):
    speech: bool
    sounds: bool
    rate: int
    volume: int
    sound_volume: int  # A percentage of the volume.
    voices: Mapping[str, str]  # The chosen voice's id, by language.
    mono: bool
    echo: bool
    showcase: bool = False  # Each cue is played by itself, after its sentence.
    likely_next: Sequence[Sentence] = ()  # A slow voice renders these while the player thinks.
