"""Normalizes a typed line for matching: no letter case, accents or punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ludo_access.game.text import is_text
from ludo_access.language import mark, tr, writing
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import INVISIBLE, LINE_LIMIT, as_heard, languages_for, listed

COMMAS = ",，、"
# Dictation adds punctuation. An input method leaves a middle dot for the slash.
MARKS = '.?!¿¡。/・:;"“”«»「」()~〜'
# Characters that are ignored. A dash before a lone number is a minus sign, and stays.
_SILENT = re.compile(
    rf"[\s{COMMAS}{re.escape(MARKS)}'’]|(?<=\w)-|-(?!\d)|(?<=[a-z])[ー−](?=[a-z])", re.I
)
_TYPED_WORD = re.compile(rf"[^\s{COMMAS}]+")


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def normalized_text(text: str) -> str:
    """One of the game's own words or names, in the form that `NormalizedLine.text` has."""
    return " ".join(_SILENT.sub(" ", as_heard(text)).split())


def check_line(line: str) -> None:
    """Refuse a line that is too long, or is not text."""
    if len(line) > LINE_LIMIT:
        text = mark("That line is too long. A command has at most {limit} characters.")
        raise Refusal(tr(text, limit=LINE_LIMIT))
    if any("\ud800" <= character <= "\udfff" or character == "\ufffd" for character in line):
        raise Refusal(tr("That line has bytes that are not text. Use UTF-8, and type it again."))
    if not all(is_text(character) or character == "\t" for character in line):
        raise Refusal(tr("That line has a control character. Type it again in plain letters."))


class NormalizedLine:
    """A typed line, normalized for matching. Every span is one of `text`."""

    def __init__(self, line: str) -> None:
        self.typed = unicodedata.normalize("NFKC", line).translate(INVISIBLE).strip()
        self.languages = languages_for(self.typed)
        characters: list[str] = []
        self._origins: list[int] = []
        own_marks = writing().sentence_ends + writing().commas
        for index, typed in enumerate(_SILENT.sub(" ", self.typed)):
            for character in " " if typed in own_marks else as_heard(typed):
                if character != " " or (characters and characters[-1] != " "):
                    characters.append(character)
                    self._origins.append(index)
        self.text = "".join(characters).rstrip()
        ways = [writing(code) for code in self.languages]
        self._unspaced = [way for way in ways if not way.has_spaces]

    @property
    def has_question_mark(self) -> bool:
        return "?" in self.typed or "¿" in self.typed

    @property
    def is_question(self) -> bool:
        endings = listed("question endings", self.languages)
        ends_so = any(span.end == len(self.text) for each in endings for span in self.find(each))
        return self.has_question_mark or ends_so

    def is_edge(self, index: int) -> bool:
        """Whether a word can begin or end here. Without spaces, that is anywhere."""
        if index in (0, len(self.text)):
            return True
        before, after = self.text[index - 1], self.text[index]
        pair = before + after
        if " " in pair or (before.isalpha() and after.isdecimal()):
            return True
        is_one_number = before.isdecimal() and after.isdecimal()
        return not is_one_number and any(way.is_own(pair) for way in self._unspaced)

    def is_apostrophe_s(self, index: int) -> bool:
        """Whether this is the ending of "it's" or "Ann's", and not the letter for a command."""
        is_lone_s = self.text[index] == "s" and self.is_edge(index + 1)
        return is_lone_s and self.typed[: self._origins[index]].endswith(("'", "’"))

    def find(self, phrase: str) -> Iterator[Span]:
        """Find wherever a phrase stands as whole words. A final star is any ending."""
        stem = phrase.removesuffix("*")
        start = self.text.find(stem)
        while start >= 0:
            end = start + len(stem)
            while stem != phrase and not self.is_edge(end):
                end += 1
            if self.is_edge(start) and self.is_edge(end):
                yield Span(start, end)
            start = self.text.find(stem, start + 1)

    @cached_property
    def typed_words(self) -> list[Span]:
        """What stands between the spaces and commas that were typed."""
        word_at: dict[int, int] = {}
        for number, word in enumerate(_TYPED_WORD.finditer(self.typed)):
            word_at |= dict.fromkeys(range(*word.span()), number)
        spans: dict[int, Span] = {}
        for index, character in enumerate(self.text):
            if character != " ":
                number = word_at[self._origins[index]]
                start = spans[number].start if number in spans else index
                spans[number] = Span(start, index + 1)
        return list(spans.values())

    def at(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def in_typed(self, span: Span) -> Span:
        return Span(self._origins[span.start], self._origins[span.end - 1] + 1)

    def typed_at(self, span: Span) -> str:
        start, end = self.in_typed(span)
        return self.typed[start:end]

    def with_typed(self, span: Span, text: str) -> str:
        """The typed line with other text in this place."""
        start, end = self.in_typed(span)
        return self.typed[:start] + text + self.typed[end:]
