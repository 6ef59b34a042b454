"""The messages between the game and its audio worker, sent as JSON lines."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, get_args

from ludo_access.audio.voices import Voice
from ludo_access.narration.announcement import Stroke


class Query(StrEnum):
    VOICES = auto()
    CHECKED_VOICES = auto()  # Each language's voice is tried first, so that a fault shows.


class Utterance(NamedTuple):
    """Words with sounds beside them, or either alone. With no words, it waits for all sounds."""

    text: str = ""
    strokes: tuple[Stroke, ...] = ()
    lead: float = 0.0  # Seconds for which the sounds are heard before the words.


class AudioRequest(NamedTuple):
    """What to play in place of whatever is playing. With no utterances, it only silences."""

    serial: int
    utterances: list[Utterance]
    language: str
    rate: int
    volume: int
    voices: dict[str, str]
    likely_next: list[str]  # Rendered while idle, to be ready at once.
    query: Query | None = None
    # By voice code: the letters that only such a voice can read, and what to say if there is none.
    scripts: Mapping[str, tuple[str, str]] = {}
    sound_volume: int = 100


class DeviceState(StrEnum):
    PLAYING = auto()
    STALLED = auto()  # It has just fallen silent, and may go on.
    MISSING = auto()


@dataclass(frozen=True)
class Alive:
    """A heartbeat, with the time by which the next is due."""

    next_within: float  # Seconds.


@dataclass(frozen=True)
class DeviceStatus:
    state: DeviceState
    cause: str = ""


@dataclass(frozen=True)
class Heard:
    serial: int
    index: int


@dataclass(frozen=True)
class VoiceList:
    voices: list[Voice]


@dataclass(frozen=True)
class NoVoice:
    """No voice speaks the request's language."""


@dataclass(frozen=True)
class VoiceFailed:
    """A voice has failed, and is not used again."""


@dataclass(frozen=True)
class Failed:
    cause: str  # A library's error message.


Report = Alive | DeviceStatus | Heard | VoiceList | NoVoice | VoiceFailed | Failed
_REPORTS: dict[str, type[Report]] = {kind.__name__: kind for kind in get_args(Report)}


def decode_request(line: str) -> AudioRequest:
    request = AudioRequest(*json.loads(line))
    utterances = [
        Utterance(words, tuple(Stroke(*stroke) for stroke in strokes), lead)
        for words, strokes, lead in request.utterances
    ]
    return request._replace(utterances=utterances)


def encode_report(report: Report) -> str:
    return f"{type(report).__name__} {json.dumps(vars(report))}"


def decode_report(line: str) -> Report | None:
    """Parse a line of the worker's output. Return None for any that is not a whole report.

    A library may print anything as it is imported, and a killed worker may leave half a line.
    """
    name, _, fields = line.partition(" ")
    try:
        report = _REPORTS[name](**json.loads(fields))
        if isinstance(report, VoiceList):
            return VoiceList([Voice(*voice) for voice in report.voices])
    except (KeyError, ValueError, TypeError):
        return None
    return report
