"""What a line holds besides its key words: numbers, names, and words that the command knows."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from ludo_access.language import as_read, as_written
from ludo_access.reading.homophones import is_ideograph
from ludo_access.reading.key_words import optional_words
from ludo_access.reading.normalized import COMMAS, NormalizedLine, Span, normalized_text
from ludo_access.reading.numbers import number_at
from ludo_access.reading.seating import known_as
from ludo_access.reading.vocabulary import PIECE, find, find_exact, folded, spellings

_HOMOPHONE_LENGTHS = range(2, 31)  # One kanji has too many readings to be trusted.
_LONGEST_ENDING = 2


class WordKind(Enum):
    KNOWN = auto()
    NAME = auto()
    NUMBER = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Word(str):
    """A word as it is understood, which remembers how it was typed."""

    kind: WordKind
    normalized: NormalizedLine
    span: Span

    def __new__(cls, text: str, kind: WordKind, normalized: NormalizedLine, span: Span) -> Self:
        word = super().__new__(cls, text)
        word.kind, word.normalized, word.span = kind, normalized, span
        return word

    @property
    def as_typed(self) -> str:
        return as_typed([self])


def as_typed(words: Sequence[Word]) -> str:
    """The text from the first of these words to the last, as it was written: "Two", not "2"."""
    return words[0].normalized.typed_at(_span_of(words))


def _span_of(words: Sequence[Word]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def are_adjacent(before: Word, word: Word) -> bool:
    """Whether only spaces were typed between two words."""
    return as_typed([before, word]).split() == [*before.as_typed.split(), *word.as_typed.split()]


def is_as_listed(word: Word) -> bool:
    """Whether a word was not only taken for one that sounds like it."""
    return word.kind != WordKind.KNOWN or word.normalized.at(word.span) == normalized_text(word)


def is_bare_number(word: Word) -> bool:
    """Whether a number has no counter, and is not an ordinal."""
    number = number_at(word.normalized, word.span.start)
    return number is not None and not number.has_ending


class Numbers(Enum):
    NONE = auto()
    PICKS = auto()  # One of several, and never a count of things, such as three people.
    ANY = auto()


class ArgumentSpec(NamedTuple):
    """The arguments that a command can have."""

    most: int = 0
    fewest: int = 0
    known_words: Callable[[], Iterable[str]] = tuple  # Gives the messages that spell them.
    numbers: Numbers = Numbers.NONE
    names: bool = False
    new_names: bool = False  # Any word may be a name.


NOTHING = ArgumentSpec()


class Arguments(NamedTuple):
    words: Sequence[Word] = ()
    line: str = ""
    is_plain: bool = True  # Every word was understood, and none asks or denies.
    is_text: bool = False  # The line is only what followed the command, and was not parsed.

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def of_kind(self, *kinds: WordKind) -> list[Word]:
        return [word for word in self.words if word.kind in kinds]


NO_ARGUMENTS = Arguments()


class Remainder(NamedTuple):
    words: list[Word]  # A word with an unknown part is one unknown word.
    recognized: list[Word]  # All that is known, even inside such a word.

    @property
    def unknown(self) -> list[Word]:
        return [word for word in self.words if word.kind == WordKind.UNKNOWN]


def read_remainder(
    normalized: NormalizedLine,
    key_spans: Sequence[Span],
    accepts: ArgumentSpec,
    fillers: Iterable[str],
    names: Iterable[str],
) -> Remainder:
    """Read all that lies outside the spans of the key words."""
    reader = _Reader(normalized, accepts, fillers, names)
    terms = [
        term
        for stretch in _between(key_spans, len(normalized.text))
        for term in reader.terms(stretch)
    ]
    remainder = Remainder([], [])
    passed_over = []
    for group in _by_typed_word(terms, normalized):
        told = [term for term in group if term.kind not in (WordKind.FILLER, WordKind.UNKNOWN)]
        # A word of its own that happens to be spelled like two particles is a name.
        is_particles = not told and len(group) > 1 and as_typed(group).isalpha()
        is_particles = is_particles and _span_of(group) in normalized.typed_words
        if not is_particles and all(term.kind != WordKind.UNKNOWN for term in group):
            remainder.words.extend(told)
            remainder.recognized.extend(told)
            passed_over += [term for term in group if term.kind == WordKind.FILLER]
            continue
        word = reader.unlisted(_span_of(group))
        remainder.words.append(word)
        if word.kind == WordKind.KNOWN:
            remainder.recognized.append(word)
        else:
            endings = {term.span for before, term in pairwise(group) if _is_ending(term, before)}
            remainder.recognized.extend(
                term for term in told if reader.stands_out(term) and term.span not in endings
            )
    if accepts.new_names and key_spans:
        after_key_words = [word for word in passed_over if word.span.start > key_spans[0].start]
        remainder.words[:] = _with_whole_names(remainder.words, after_key_words)
    return remainder


def _with_whole_names(words: list[Word], fillers: list[Word]) -> list[Word]:
    """Restore the words of a new name that were taken for fillers, as in My Linh."""
    if not fillers:
        return words
    normalized = fillers[0].normalized
    never = optional_words("never in a name", normalized.languages)
    candidates = [each for each in fillers if each.as_typed.isalpha() and each not in never]
    runs: list[list[Word]] = []
    for word in sorted([*words, *candidates], key=lambda each: each.span):
        if runs and are_adjacent(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [word for run in runs for word in _joined_names(run)]


def _joined_names(run: list[Word]) -> list[Word]:
    """Join each filler in a run of adjacent words to its name, or drop it."""
    normalized = run[0].normalized
    if len(run) == 1 and run[0].kind == WordKind.FILLER:
        before = normalized.typed[: normalized.in_typed(run[0].span).start]
        is_listed = before.rstrip().endswith((*COMMAS,))  # As in "Ann, So, Ben".
        return [_new_name(run)] if is_listed and run[0].as_typed.istitle() else []
    joined: list[Word] = []
    waiting: list[Word] = []
    for word in run:
        if word.kind == WordKind.FILLER:
            waiting.append(word)
            continue
        if waiting and word.kind == WordKind.UNKNOWN:
            if (
                joined
                and joined[-1].kind == WordKind.UNKNOWN
                and not _has_same_case(waiting[0], word)
            ):
                word = _new_name([joined.pop(), word])  # As in María de la Cruz.
            else:
                word = _new_name([*(each for each in waiting if _has_same_case(each, word)), word])
        joined.append(word)
        waiting = []
    if waiting and joined and joined[-1].kind == WordKind.UNKNOWN:
        ends_the_line = waiting[-1].span.end == len(normalized.text)
        is_chatter = ends_the_line and not waiting[0].as_typed.istitle()
        if _has_same_case(waiting[0], joined[-1]) and not is_chatter:
            joined[-1] = _new_name([joined[-1], waiting[0]])
    return joined


def _has_same_case(one: Word, other: Word) -> bool:
    """Whether both begin in the same case. In a script without case, they never do."""
    first, second = one.as_typed[0], other.as_typed[0]
    return (first.isupper() and second.isupper()) or (first.islower() and second.islower())


def _new_name(words: list[Word]) -> Word:
    return Word(folded(as_typed(words)), WordKind.UNKNOWN, words[0].normalized, _span_of(words))


def _is_ending(term: Word, before: Word) -> bool:
    """Whether a term only ends the unknown word before it, as two hiragana such as ます do."""
    typed = term.as_typed
    is_hiragana = all(unicodedata.name(each, "").startswith("HIRAGANA") for each in typed)
    return before.kind == WordKind.UNKNOWN and is_hiragana and len(typed) <= _LONGEST_ENDING


def _between(key_spans: Sequence[Span], length: int) -> list[Span]:
    starts = [0, *sorted(span.end for span in key_spans)]
    ends = [*sorted(span.start for span in key_spans), length]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _by_typed_word(terms: list[Word], normalized: NormalizedLine) -> list[list[Word]]:
    """Group the terms that touch each other within a typed word."""
    starts = {span.start for span in normalized.typed_words}
    groups: list[list[Word]] = []
    for term in terms:
        gap = normalized.at(Span(groups[-1][-1].span.end, term.span.start)) if groups else ""
        if groups and term.span.start not in starts and not gap.strip():
            groups[-1].append(term)
        else:
            groups.append([term])
    return groups


@lru_cache(maxsize=64)
def _spelled(messages: tuple[str, ...], languages: tuple[str, ...]) -> dict[str, str]:
    """Map the normalized form of each spelling to that spelling."""
    return {
        normalized_text(spelling): folded(spelling)
        for code in reversed(languages)
        for message in messages
        for spelling in spellings(message, code)
    }


class _Reader:
    def __init__(
        self,
        normalized: NormalizedLine,
        accepts: ArgumentSpec,
        fillers: Iterable[str],
        names: Iterable[str],
    ) -> None:
        self._normalized, self._accepts = normalized, accepts
        self._messages = tuple(accepts.known_words())
        # Where two are spelled alike, the later one wins.
        meanings = {text: (text, WordKind.FILLER) for text in fillers}
        for text, spelling in _spelled(self._messages, normalized.languages).items():
            meanings[text] = spelling, WordKind.KNOWN
        self._meanings = {
            text: each for text, each in meanings.items() if text and text in normalized.text
        }
        # Names by how they sound. A whole name outranks any other word, but a part of one does not.
        self._names: dict[str, list[str]] = {}
        for name in dict.fromkeys(names):
            parts = {normalized_text(as_read(name)), normalized_text(as_written(name))}
            for text in (parts - meanings.keys()) | {normalized_text(name)}:
                if text and text in normalized.text and not name.isdecimal():
                    self._names.setdefault(text, []).append(name)

    def terms(self, stretch: Span) -> list[Word]:
        """Split a stretch from left to right, into the longest term that begins at each place."""
        normalized, terms, index = self._normalized, [], stretch.start
        unknown_from = None
        while index <= stretch.end:
            is_gap = index == stretch.end or normalized.text[index] == " "
            term = None if is_gap else self._longest_at(index, stretch.end)
            if unknown_from is not None and (is_gap or term):
                terms.append(self.unlisted(Span(unknown_from, index)))
                unknown_from = None
            if term:
                terms.append(term)
                index = term.span.end
                continue
            if not is_gap and unknown_from is None:
                unknown_from = index
            index += 1
        return terms

    def unlisted(self, span: Span) -> Word:
        """A word that no catalog lists, unless it is read like one of the command's own."""
        normalized = self._normalized
        text = normalized.at(span)
        if len(text) in _HOMOPHONE_LENGTHS and (message := find(text, self._messages)):
            return Word(
                spellings(message, normalized.languages[0])[0], WordKind.KNOWN, normalized, span
            )
        return Word(folded(normalized.typed_at(span)), WordKind.UNKNOWN, normalized, span)

    def stands_out(self, term: Word) -> bool:
        """Whether it can be trusted among unknown letters, where short words turn up by chance."""
        text = self._normalized.at(term.span)
        if term.kind == WordKind.NUMBER:
            return text.isdecimal() or not is_bare_number(term)
        return len(text) > 1 or is_ideograph(text)

    def _longest_at(self, start: int, limit: int) -> Word | None:
        normalized = self._normalized
        if not normalized.is_edge(start):
            return None
        found = [
            Word(name, WordKind.NAME, normalized, span)
            for text, span in self._starting_at(start, limit, self._names)
            if (name := self._person(normalized.typed_at(span), self._names[text]))
        ]
        for text, span in self._starting_at(start, limit, self._meanings):
            found.append(Word(*self._meanings[text], normalized, span))
        if normalized.is_apostrophe_s(start):
            found.append(Word("s", WordKind.FILLER, normalized, Span(start, start + 1)))
        if number := self._number_at(start, limit):
            # A particle that is also a numeral is a number only where it stands alone.
            if number.span in normalized.typed_words:
                found = [w for w in found if (w.kind, w.span) != (WordKind.FILLER, number.span)]
            found.append(number)
        return max(found, key=lambda word: word.span.end, default=None)

    def _starting_at(self, start: int, limit: int, texts: Iterable[str]) -> list[tuple[str, Span]]:
        line = self._normalized
        return [
            (text, Span(start, start + len(text)))
            for text in texts
            if line.text.startswith(text, start, limit) and line.is_edge(start + len(text))
        ]

    def _person(self, typed: str, sound_alikes: list[str]) -> str | None:
        """Return who is meant. Sound is enough if only one fits, and the name cannot be new."""
        is_lenient = len(sound_alikes) == 1 and not self._accepts.new_names
        return sound_alikes[0] if is_lenient else known_as(typed, sound_alikes)

    def _number_at(self, start: int, limit: int) -> Word | None:
        wanted = self._accepts.numbers
        number = None if wanted == Numbers.NONE else number_at(self._normalized, start)
        if not number or number.end > limit:
            return None
        span = Span(start, number.end)
        next_word = self._normalized.text[number.end :].split(" ", 2)[1:2]
        counts_pieces = not number.has_ending and find_exact("".join(next_word), [PIECE])
        if wanted == Numbers.PICKS and (number.counts_things or counts_pieces):
            return Word(self._normalized.at(span), WordKind.UNKNOWN, self._normalized, span)
        return Word(number.digits, WordKind.NUMBER, self._normalized, span)
