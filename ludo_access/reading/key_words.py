"""The key words by which a catalog tells what a sentence asks for."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from ludo_access.language import mark, translation, writing
from ludo_access.reading.normalized import NormalizedLine, Span, normalized_text
from ludo_access.reading.vocabulary import as_heard, spellings

# Translators: a message that starts with "key words:" lists patterns, parted by commas. Write your
# own: they are no translation. A pattern's parts are joined by +, and must all be in the sentence,
# in any order. A part lists phrases, parted by |, of which one is enough. In a phrase, / parts the
# choices for one word, and a final * is any ending.
# Phrases in brackets may be there or not. Keep to plain words: the examples cover the rest.
# This message holds the words that ask for nothing, and are passed over in any line.
FILLERS = mark(
    "key words: (please | thanks | thank you | the | number | and | ok | okay | alright "
    "| all right | now | then | so | well | yes | yeah | um | uh | my | let s | lets | let me "
    "| i ll | i will | i want/need/wish to | i wanna | i d/would like to | i m/am going/ready to "
    "| i m gonna | can/could/would/will you | go ahead/on | for me/us | time to | it s time to)"
)
_OWN_WORD, _STRONG, _EACH_FURTHER_WORD = 1.5, 2.0, 0.5
_SHORTEST_TELLING_WORD = 3  # Shorter spellings turn up by chance.


class KeyPhrase(NamedTuple):
    text: str
    weight: float


Pattern = tuple[tuple[KeyPhrase, ...], ...]


class KeyWords(NamedTuple):
    patterns: tuple[Pattern, ...]
    optional: tuple[str, ...]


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
def key_words_of(message: str, language: str) -> KeyWords:
    source = as_heard(translation(message, language).partition(":")[2])
    joint = " " if writing(language).has_spaces else ""
    patterns, optional = [], []
    for entry in filter(None, map(str.strip, source.split(","))):
        if entry.startswith("("):
            optional += [phrase.text for phrase in _phrases(entry.strip("()"), joint)]
        else:
            patterns.append(tuple(_phrases(part.strip(), joint) for part in entry.split("+")))
    return KeyWords(tuple(patterns), tuple(optional))


def _phrases(part: str, joint: str) -> tuple[KeyPhrase, ...]:
    phrases = []
    for phrase in part.split("|"):
        choices = [word.split("/") for word in phrase.split()]
        weight = _STRONG + _EACH_FURTHER_WORD * (len(choices) - 1)
        for words in product(*choices):
            phrases.append(KeyPhrase(joint.join(words), weight))
    return tuple(phrases)


def optional_words(message: str, languages: tuple[str, ...]) -> list[str]:
    return [word for code in languages for word in key_words_of(message, code).optional]


def key_matches(normalized: NormalizedLine, message: str, language: str) -> Iterator[Match]:
    for pattern in key_words_of(message, language).patterns:
        if match := _match(normalized, pattern):
            yield match


def own_word_matches(normalized: NormalizedLine, message: str, language: str) -> Iterator[Match]:
    """Where the line has one of a command's own spellings."""
    for spelling in _plain_spellings(message, language):
        span = next(normalized.find(spelling), None)
        if span is None or (len(spelling) == 1 and spelling.isascii() and span.start > 0):
            continue
        weight = _OWN_WORD if len(spelling) >= _SHORTEST_TELLING_WORD else 0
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
