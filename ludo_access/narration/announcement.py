"""What the game says: lines of sentences, each with what speech and sound need to know."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ludo_access.game.text import is_text
from ludo_access.language import tr, writing

MINIMAL, BRIEF, NORMAL, FULL = VERBOSITIES = ("minimal", "brief", "normal", "full")
TERSE = (MINIMAL, BRIEF)
_QUOTE_LIMIT = 40


class Cue(StrEnum):
    YOUR_TURN = auto()
    DIE = auto()
    NO_MOVE = auto()
    STEP = auto()
    ENTER = auto()
    SAFE = auto()
    DANGER = auto()
    CAPTURE_MADE = auto()
    CAPTURE_SUFFERED = auto()
    GOAL = auto()
    RIVAL_GOAL = auto()
    WIN = auto()
    LOSS = auto()
    ERROR = auto()
    CHAT = auto()
    # The animals' calls, named as their levels are.
    PUPPY = auto()
    HARE = auto()
    TORTOISE = auto()
    FOX = auto()
    OWL = auto()


class Stroke(NamedTuple):
    """One playing of a cue."""

    cue: Cue
    color: str | None = None  # Sets the timbre.
    pan: float = 0.0  # From -1, left, to 1, right.
    progress: float = 0.0  # From 0 at the start to 1 in the goal. It sets a step's pitch.
    next_in: float | None = None  # Seconds until the next stroke, under which this one rings on.
    is_accented: bool = False  # The step on which a piece lands.
    rest: float = 0.0  # Seconds of silence after it.


@dataclass(frozen=True)
class Sentence:
    text: str
    cue: Cue | None = None
    color: str | None = None  # Whose doing it is: sets the ink and the cue's side.
    vital: bool = False  # Must be heard, even if speech is cut off.
    spoken: str | None = None  # Said instead of the text, where that is not prose.
    strokes: tuple[Stroke, ...] | None = None  # Played instead of the bare cue.


class Wordless(Sentence):
    """Sounds that no words go with. It is for the ear, and is never written."""


class DrawnRow(Sentence):
    """A row of a drawing. It is for the eye, and is never broken or reflowed like prose."""


Line = list[Sentence]
Announcement = list[Line]


def line(*texts: str) -> Line:
    return [Sentence(text) for text in texts]


def lines(*texts: str) -> Announcement:
    return [line(text) for text in texts]


def in_words(announcement: Iterable[Iterable[Sentence]]) -> Announcement:
    """The announcement without its wordless sounds, or a line that held nothing else."""
    kept = ([each for each in told if not isinstance(each, Wordless)] for told in announcement)
    return [told for told in kept if told]


def written(sentences: Line, show: Callable[[Sentence], str] = lambda each: each.text) -> str:
    """A line's sentences, joined as the language joins them."""
    text = show(sentences[0])
    for sentence in sentences[1:]:
        text = tr("{sentence} {next}", sentence=text, next=show(sentence))
    return text


def as_text(announcement: Iterable[Line]) -> str:
    return "".join(f"{written(each)}\n" for each in announcement)


def is_drawn(sentences: Line) -> bool:
    return any(isinstance(each, DrawnRow) for each in sentences)


def fitted(announcement: Announcement, width: int) -> Announcement:
    """Break long lines, since a screen reader would read a wrapped word in halves."""
    rows: Announcement = []
    for whole in announcement:
        # What is spoken in other words would be said again for each of its parts.
        has_other_words = any(each.spoken is not None for each in whole)
        if is_drawn(whole) or has_other_words or cells(written(whole)) <= width:
            rows.append(whole)
        else:
            rows += _broken(whole, width)
    return rows


def _broken(whole: Line, width: int) -> list[Line]:
    """Break a line between sentences, and within one only if it is too long for a row."""
    first, *rest = (
        replace(each, text=part)
        for each in whole
        for sentence in writing().sentences(each.text)
        for part in _in_parts(sentence, width)
    )
    rows = [[first]]
    for sentence in rest:
        if cells(written([*rows[-1], sentence])) <= width:
            rows[-1].append(sentence)
        else:
            rows.append([sentence])
    return rows


def _in_parts(sentence: str, width: int) -> list[str]:
    """Cut between words, or between clauses where words have no spaces."""
    if writing().has_spaces:
        return filled_rows((f"{word} " for word in sentence.split(" ")), width)
    return filled_rows(writing().clauses(sentence, spaced_too=False), width)


def filled_rows(parts: Iterable[str], width: int) -> list[str]:
    """Join parts, each with its own trailing space, into rows. No part is ever cut."""
    rows = [""]
    for part in parts:
        if rows[-1] and cells((rows[-1] + part).rstrip(" ")) > width:
            rows.append("")
        rows[-1] += part
    return [row.rstrip(" ") for row in rows]


def sanitized(text: str) -> str:
    return "".join(character if is_text(character) else "\ufffd" for character in text)


def quoted(text: str) -> str:
    """Sanitize and shorten a player's text, so that a message can repeat it."""
    if len(text) > _QUOTE_LIMIT:
        return sanitized(text[:_QUOTE_LIMIT]) + "..."
    return sanitized(text)


@lru_cache(maxsize=1024)
def cells(text: str) -> int:
    """Return the width of text in a terminal or on a braille line."""
    if text.isascii() and text.isprintable():
        return len(text)
    from wcwidth import wcwidth  # Its tables are slow to load, and English rarely needs them.

    # By character, as prompt_toolkit lays text out. A control character has the width -1.
    return sum(max(wcwidth(character), 0) for character in text)
