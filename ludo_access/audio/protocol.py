"""What the game and its audio worker say to each other, as JSON lines."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from ludo_access.narration.announcement import Stroke


class Query(StrEnum):
    VOICES = auto()
    CHECKED_VOICES = auto()  # Each language's voice is tried first, so that a fault shows.


class Item(NamedTuple):
    """Words with sounds under them, or sounds alone, which the next item waits for."""

    text: str = ""
    strokes: tuple[Stroke, ...] = ()


class Request(NamedTuple):
    """Replaces whatever is being said. With no items, it only silences."""

    serial: int
    items: list[Item]
    language: str
    rate: int
    volume: int
    voices: dict[str, str]
    likely_next: list[str]  # Rendered while idle, to be ready at once.
    query: Query | None = None
    # By voice code: the letters that only such a voice can read, and what to say if there is none.
    scripts: Mapping[str, tuple[str, str]] = {}
    sound_volume: int = 100


class Report(StrEnum):
    ALIVE = auto()  # With the seconds within which the next sign of life will come.
    DEVICE_OPEN = auto()
    HEARD = auto()  # With the serial and the item's index.
    VOICES = auto()
    NO_VOICE = auto()  # With the language.
    NO_DEVICE = auto()
    VOICE_FAILED = auto()
    CAUSE = auto()  # With a library's own words for a failure.
    ENDED = auto()  # Added by the game's side when the worker dies or hangs.
