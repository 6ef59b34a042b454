"""How each language is written and voiced, as its catalog tells."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from ludo_access.language.catalogs import (
    current_language,
    languages,
    mark_with_context,
    translation,
)

_NOWHERE = "(?!)"  # A pattern that never matches.


class Writing(NamedTuple):
    sentence_ends: str
    commas: str
    script: str  # A character class, or nothing for the Latin alphabet.
    has_spaces: bool
    voice_code: str

    def sentences(self, text: str) -> list[str]:
        return _after(self.sentence_ends).split(text)

    def clauses(self, text: str, spaced_too: bool) -> list[str]:
        return _after(self.commas if spaced_too else _wide(self.commas)).split(text)

    def bare(self, sentence: str) -> str:
        return sentence.rstrip(self.sentence_ends)

    def is_own(self, text: str) -> bool:
        """Whether the text has letters that only this language's voice can read."""
        return bool(self.script and re.search(self.script, text))


def _wide(marks: str) -> str:
    return "".join(each for each in marks if unicodedata.east_asian_width(each) in "WF")


@cache
def _after(marks: str) -> re.Pattern[str]:
    """Matches the gap after any of these marks."""
    gaps = []
    for each in marks:
        # A wide mark needs no space after it. A narrow one without is part of a word.
        gap = "(?=.)" if _wide(each) else " +"
        gaps.append(f"(?<={re.escape(each)}){gap}")
    return re.compile("|".join(gaps) or _NOWHERE)


def writing(language: str | None = None) -> Writing:
    return _writing(language or current_language())


@cache
def _writing(language: str) -> Writing:
    messages = (
        mark_with_context("marks that end a sentence", ".?!"),
        mark_with_context("marks that end a clause", ",:"),
        # Translators: the letters that only this language's voice can read, as a character class
        # such as [\u3040-\u30ff]. Keep "Latin" if any voice can read them.
        mark_with_context("script", "Latin"),
        # Translators: keep it in English: "yes" or "no".
        mark_with_context("are there spaces between words", "yes"),
        # Translators: the code that the system's voices have for this language, with no region.
        mark_with_context("voice code", "en"),
    )
    ends, commas, script, spaces, voice = (translation(each, language) for each in messages)
    return Writing(ends, commas, "" if script == "Latin" else script, spaces == "yes", voice)


def language_of_voice(code: str) -> str | None:
    """The language that voices with this code speak, preferring the one in use."""
    in_order = (current_language(), *languages())
    return next((each for each in in_order if writing(each).voice_code == code), None)
