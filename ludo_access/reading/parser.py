"""Finds what a line asks for. How sure that must be depends on what a mistake would cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from ludo_access.reading.arguments import (
    Arguments,
    ArgumentSpec,
    Remainder,
    Word,
    WordKind,
    is_as_listed,
    read_remainder,
)
from ludo_access.reading.key_words import (
    COMMON_WORDS,
    FILLERS,
    NEGATIONS,
    Match,
    key_matches,
    matches_in_any_language,
    optional_words,
    own_word_matches,
)
from ludo_access.reading.normalized import NormalizedLine, Span
from ludo_access.reading.vocabulary import find, paired

_LONGEST_HOMOPHONE = 12
_NO_KEY_WORDS = Match(spans=(), weight=0)


class Cost(IntEnum):
    """What a mistaken use would cost, and so what a line must be to ask for it."""

    FREE = auto()  # Any line that is very like its examples.
    SLIGHT = auto()  # The same, with its key words, no negation and no other subject.
    PLAY = auto()  # A plain order: every word understood, and no question or negation.
    HIGH = auto()  # The same. Its key words hold its own word, and it is seldom suggested.


class Grammar(NamedTuple):
    """One thing that a line can ask for."""

    spellings: str = ""  # The message with its own spellings.
    key_words: str = ""  # The name of its key words.
    cost: Cost = Cost.FREE
    accepts: ArgumentSpec = ArgumentSpec()
    is_implied_by: Callable[[Sequence[Word]], bool] | None = None  # Its arguments can be enough.


class Parse(NamedTuple):
    grammar: Grammar
    match: Match  # It has no spans if the arguments alone imply the command.
    remainder: Remainder
    language: str

    @property
    def is_complete(self) -> bool:
        """Whether every word is accounted for."""
        accepts = self.grammar.accepts
        if self.remainder.unknown:
            return False
        return accepts.fewest <= len(self.remainder.words) <= accepts.most

    def contains(self, other: "Parse") -> bool:
        """Whether its key words are the other's and more, as "roll the dice" has "dice"."""
        return set(other.match.spans) < set(self.match.spans) and not other.remainder.words

    @property
    def opens_the_line(self) -> bool:
        """Whether nothing but fillers comes before its key words."""
        if not self.match.spans:
            return False
        return all(word.span.start > self.match.start for word in self.remainder.words)


class LineParser:
    """The possible parses of one line. Its methods go from the most certain to the least."""

    def __init__(
        self, line: str, grammars: Sequence[Grammar], names: Callable[[], Iterable[str]]
    ) -> None:
        self.normalized = _with_sound_alikes(NormalizedLine(line))
        self._grammars, self._names = grammars, names
        self.parses = list(self._by_key_words())
        if not any(each.is_complete for each in self.parses):
            self.parses += [*self._by_arguments(), *self._by_sound()]

    def certain(self) -> list[Parse]:
        """Return the parses that account for every word, cheapest first. Two are rare."""
        complete = [each for each in self.parses if each.is_complete and self._may_act(each)]
        likeliest = [each for each in complete if each.opens_the_line] or complete
        likeliest = [each for each in likeliest if not any(o.contains(each) for o in likeliest)]
        return sorted(likeliest, key=lambda each: (each.grammar.cost, not each.match.is_own_word))

    def with_new_names(self) -> Parse | None:
        """A command that takes names, with words after it that can only be names."""
        named = [each for each in self._openings() if each.grammar.accepts.new_names]
        return named[0] if named else None

    def guess(self) -> Parse | None:
        """The best match that may be wrong, in the first language to have one."""
        harmless = [each for each in self.parses if each.grammar.cost <= Cost.SLIGHT]
        guesses = [each for each in harmless if each.match.weight and self._may_act(each)]
        for language in self.normalized.languages:
            if own := [each for each in guesses if each.language == language]:
                return max(own, key=lambda each: each.match.strength)
        return None

    def garbled(self) -> Parse | None:
        """Return a command that starts the line, but has arguments that it will refuse."""
        return next((each for each in self._openings() if not self._is_by_chance(each)), None)

    def held_back(self) -> Parse | None:
        """The nearest parse, for a line that a question, a negation or a stray word held back."""
        return min(self.parses, key=lambda each: len(each.remainder.unknown), default=None)

    def arguments(self, parse: Parse) -> Arguments:
        """All its words, the unknown ones too, for a command to act on or to refuse."""
        is_plain = not parse.remainder.unknown and not self.normalized.is_question
        return Arguments(parse.remainder.words, self.normalized.typed, is_plain)

    def guessed_arguments(self, parse: Parse) -> Arguments:
        """Return the arguments that a guessed command accepts, or its one unknown argument."""
        remainder, accepts = parse.remainder, parse.grammar.accepts
        opening = self.garbled()
        is_two_words = len(self.normalized.typed_words) == 2
        is_slip = is_two_words and opening and opening.grammar == parse.grammar
        if accepts.most and is_slip and self.strange_words(parse):
            return self.arguments(parse)
        return Arguments(
            remainder.recognized[: accepts.most], self.normalized.typed, is_plain=False
        )

    def strange_words(self, parse: Parse | None = None) -> list[Word]:
        """Return the unknown words, leaving out the language's common words."""
        grammar = parse.grammar if parse else Grammar()
        spans = parse.match.spans if parse else ()
        return self._remainder(grammar, spans, COMMON_WORDS).unknown

    def _by_key_words(self) -> Iterator[Parse]:
        normalized = self.normalized
        for language in normalized.languages:
            for grammar in self._grammars:
                matches: list[Match] = []
                if grammar.spellings:
                    matches += own_word_matches(normalized, grammar.spellings, language)
                if grammar.key_words:
                    matches += key_matches(normalized, grammar.key_words, language)
                for match in matches:
                    yield Parse(grammar, match, self._remainder(grammar, match.spans), language)

    def _by_arguments(self) -> Iterator[Parse]:
        """Parse commands by their arguments. After a question's own word, none may be costly."""
        first_word = tuple(self.normalized.typed_words[:1])
        asks = any(
            each.grammar.cost == Cost.FREE and each.match.spans == first_word
            for each in self.parses
            if each.match.is_own_word
        )
        for grammar in self._grammars:
            if grammar.is_implied_by and not (asks and grammar.cost > Cost.SLIGHT):
                remainder = self._remainder(grammar, ())
                if grammar.is_implied_by(remainder.words):
                    yield Parse(grammar, _NO_KEY_WORDS, remainder, self.normalized.languages[0])

    def _by_sound(self) -> Iterator[Parse]:
        """Parse cheap commands by sound, as an input method may pick the wrong kanji."""
        normalized = self.normalized
        cheap = {s.spellings: s for s in self._grammars if s.spellings and s.cost <= Cost.SLIGHT}
        for span in normalized.typed_words[:1]:
            word = normalized.at(span)
            may_be_misconverted = not word.isascii() and len(word) <= _LONGEST_HOMOPHONE
            if may_be_misconverted and (message := find(word, cheap)):
                grammar, match = cheap[message], Match((span,), weight=0, is_own_word=True)
                remainder = self._remainder(grammar, [span])
                yield Parse(grammar, match, remainder, normalized.languages[0])

    def _remainder(
        self, grammar: Grammar, key_words: Sequence[Span], *more_fillers: str
    ) -> Remainder:
        entries = filter(None, (FILLERS, grammar.key_words, *more_fillers))
        fillers = [w for each in entries for w in optional_words(each, self.normalized.languages)]
        names = self._names() if grammar.accepts.names else ()
        return read_remainder(self.normalized, key_words, grammar.accepts, fillers, names)

    def _openings(self) -> list[Parse]:
        """The parses that open the line with a command's word, the best understood first."""
        found = [
            each
            for each in self.parses
            if each.opens_the_line and self._may_act(each)
            if each.match.is_own_word or each.grammar.accepts.new_names
        ]
        return sorted(
            found, key=lambda each: (len(each.remainder.unknown), len(each.remainder.words))
        )

    def _is_by_chance(self, parse: Parse) -> bool:
        """Whether its word is one character that only begins a longer word."""
        spans = parse.match.spans
        return any(s.end - s.start == 1 and s not in self.normalized.typed_words for s in spans)

    def _may_act(self, parse: Parse) -> bool:
        if parse.grammar.cost == Cost.FREE:
            return True
        if parse.grammar.cost > Cost.SLIGHT and self._asks(parse):
            return False
        return not self._is_negated(parse)

    def _asks(self, parse: Parse) -> bool:
        """Whether the line is a question. A name at its end may only happen to end like one."""
        words = parse.remainder.words
        if (
            parse.grammar.accepts.new_names
            and words
            and words[-1].span == self.normalized.typed_words[-1]
        ):
            return self.normalized.has_question_mark
        return self.normalized.is_question

    def _is_negated(self, parse: Parse) -> bool:
        """Whether the line has a negation, other than in the key words or an argument."""
        known = [word.span for word in parse.remainder.words if word.kind != WordKind.UNKNOWN]
        # With no command word before it, a "no" that comes first is no argument: "no sound".
        excused = [*parse.match.spans, *known] if parse.match.spans else known[1:]
        return any(
            not any(map(match.spans[0].overlaps, excused))
            for match in matches_in_any_language(self.normalized, NEGATIONS)
        )


def plain_answer(line: str, accepts: ArgumentSpec) -> Arguments | None:
    """The line as the answer to a question, if that is all it is."""
    normalized = NormalizedLine(line)
    remainder = read_remainder(
        normalized, (), accepts, optional_words(FILLERS, normalized.languages), ()
    )
    words = remainder.words
    if not words or remainder.unknown or not all(map(is_as_listed, words)):
        return None
    ends_in_answer = words[-1].span.end == len(normalized.text)  # "All right" asks nothing.
    asks = normalized.has_question_mark if ends_in_answer else normalized.is_question
    return None if asks else Arguments(words, line)


def _with_sound_alikes(normalized: NormalizedLine) -> NormalizedLine:
    alikes = paired("sound-alikes", normalized.languages)
    words = normalized.text.split()
    if not words or not all(word in alikes or word.isdecimal() for word in words):
        return normalized
    meant = [alikes.get(word, word) for word in words]
    if meant == words:
        return normalized
    return NormalizedLine(" ".join(meant) + ("?" if normalized.has_question_mark else ""))
