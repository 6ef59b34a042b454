"""Finds key words in a line. Each set is named, and `locales/en/words.toml` explains the format."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from ludo_access.language import word_list, writing
from ludo_access.reading.normalized import NormalizedLine, Span, normalized_text
from ludo_access.reading.vocabulary import as_heard, spellings

FILLERS, NEGATIONS, COMMON_WORDS = "fillers", "negations", "common words"
_OWN_WORD, _STRONG, _EACH_FURTHER_WORD = 1.5, 2.0, 0.5
_MIN_WEIGHTED_LENGTH = 3  # Shorter spellings turn up by chance.


class KeyPhrase(NamedTuple):
    text: str
    weight: float


Pattern = tuple[tuple[KeyPhrase, ...], ...]


class Match(NamedTuple):
    spans: tuple[Span, ...]
    weight: float
    is_own_word: bool = False

    @property
    def start(self) -> int:
        return min(span.start for span in self.spans)

    @property
    def strength(self) -> tuple[float, int]:
        return self.weight, sum(span.end - span.start for span in self.spans)


@cache
def patterns_of(name: str, language: str) -> list[Pattern]:
    entry = word_list("key_words", name, language)
    patterns = [[entry["phrases"]]] if entry.get("phrases") else []
    patterns += entry.get("combinations", [])
    return [tuple(_phrases(part, language) for part in pattern) for pattern in patterns]


def _phrases(written: Iterable[str], language: str) -> tuple[KeyPhrase, ...]:
    """Expand each phrase into one for every choice of its words, as in "roll/throw again"."""
    joint = " " if writing(language).has_spaces else ""
    phrases = []
    for phrase in map(as_heard, written):
        choices = [word.split("/") for word in phrase.split()]
        weight = _STRONG + _EACH_FURTHER_WORD * (len(choices) - 1)
        for words in product(*choices):
            phrases.append(KeyPhrase(re.sub("['’]", " ", joint.join(words)), weight))
    return tuple(phrases)


@cache
def optional_words(name: str, languages: tuple[str, ...]) -> list[str]:
    return [
        phrase.text
        for code in languages
        for phrase in _phrases(word_list("key_words", name, code).get("optional", []), code)
    ]


def key_matches(normalized: NormalizedLine, name: str, language: str) -> Iterator[Match]:
    for pattern in patterns_of(name, language):
        if match := _match(normalized, pattern):
            yield match


def matches_in_any_language(normalized: NormalizedLine, name: str) -> list[Match]:
    return [each for code in normalized.languages for each in key_matches(normalized, name, code)]


def own_word_matches(normalized: NormalizedLine, message: str, language: str) -> Iterator[Match]:
    """Find each of a command's own spellings in the line."""
    for spelling in _plain_spellings(message, language):
        span = next(normalized.find(spelling), None)
        if span is None or (len(spelling) == 1 and spelling.isascii() and span.start > 0):
            continue
        weight = _OWN_WORD if len(spelling) >= _MIN_WEIGHTED_LENGTH else 0
        yield Match((span,), weight, is_own_word=True)


@cache
def _plain_spellings(message: str, language: str) -> tuple[str, ...]:
    return tuple(filter(None, map(normalized_text, spellings(message, language))))


def _match(normalized: NormalizedLine, pattern: Pattern) -> Match | None:
    spans: list[Span] = []
    weights = []
    for part in pattern:
        found = [
            (span.end - span.start, phrase.weight, span)
            for phrase in part
            if phrase.text.removesuffix("*") in normalized.text
            for span in normalized.find(phrase.text)
            if not any(map(span.overlaps, spans))
        ]
        if not found:
            return None
        _, weight, span = max(found, key=lambda each: each[0])
        spans.append(span)
        weights.append(weight)
    return Match(tuple(spans), sum(weights))
