"""Finds what a line asks for. How sure that must be depends on what a mistake would cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from ludo_access.language import mark
from ludo_access.reading.arguments import Arguments, Kind, Rest, Takes, Word, read_rest
from ludo_access.reading.heard import Heard, Span
from ludo_access.reading.key_words import (
    FILLERS,
    Match,
    key_matches,
    optional_words,
    own_word_matches,
)
from ludo_access.reading.vocabulary import as_heard, find, listed, paired

# Translators: a line with one of these is no order.
NEGATIONS = mark("key words: not | never | no | t | dont | cant | cannot | wont | without")
# Translators: what ends a question that is written with no question mark, parted by commas.
QUESTION_ENDINGS = mark("question endings: right, or what")
# Translators: little words that say nothing of the subject. None is taken for a name unasked.
COMMON_WORDS = mark(
    "key words: (a | an | i | me | you | your | we | it | its | that | thats | this | is | are "
    "| am | m | re | be | was | will | can | could | do | does | to | of | for | on | in | at | by "
    "| with | about | up | down | bit | little | lot | much | more | way | far | even | still "
    "| just | really | very | too | go | going | make | set | tell | show | give | what | how "
    "| some | all | again | here | there | today | tomorrow | sorry | hey | oh | touch | tad "
    "| who | why | when | where | have | has | had | got | but | or | if | from | any "
    "| slightly | voice | speech | speed | pace | rate | volume | sound | speaking | talking)"
)
# Translators: what dictation may write for a piece's number, or for a command said alone. They
# count only in a line that has nothing else, so list the words that may lead up to them too.
SOUND_ALIKES = mark(
    "sound-alikes: won=1, to=2, too=2, tree=3, free=3, for=4, fore=4, peace=piece, peaces=pieces, "
    "roles=rolls, bored=board, wear=where, move=move, piece=piece, where=where, number=number"
)
_LONGEST_HOMOPHONE = 12


class Cost(IntEnum):
    """What a mistaken use would cost, and so what a line must be to ask for it."""

    FREE = auto()  # Any line with its key words.
    SLIGHT = auto()  # The same, but with no negation, and not about something else.
    PLAY = auto()  # A plain order: every word understood, and no question or negation.
    HIGH = auto()  # The same. Its key words hold its own word, and it is seldom suggested.


class Sense(NamedTuple):
    """One thing that a line can ask for."""

    words: str = ""  # The message with its own spellings.
    keys: str = ""  # The message with its key words.
    cost: Cost = Cost.FREE
    takes: Takes = Takes()
    is_implied_by: Callable[[Sequence[Word]], bool] | None = None  # Its arguments can be enough.


class Reading(NamedTuple):
    sense: Sense
    match: Match | None  # None if the arguments alone imply it.
    rest: Rest
    language: str

    @property
    def is_complete(self) -> bool:
        """Whether every word is accounted for."""
        takes = self.sense.takes
        if self.rest.unknown or (self.match and self.match.is_faint):
            return False
        return takes.fewest <= len(self.rest.words) <= takes.most

    def contains(self, other: "Reading") -> bool:
        """Whether its key words are the other's and more, as "roll the dice" has "dice"."""
        if not self.match or not other.match:
            return False
        return set(other.match.spans) < set(self.match.spans) and not other.rest.words

    @property
    def is_by_own_word(self) -> bool:
        return self.match is not None and self.match.is_own_word

    @property
    def opens_the_line(self) -> bool:
        """Whether nothing but fillers comes before its key words."""
        if not self.match or self.match.is_faint:
            return False
        return all(word.span.start > self.match.start for word in self.rest.words)


class Understanding:
    """The ways to read one line, from the surest to the boldest."""

    def __init__(
        self, line: str, senses: Sequence[Sense], names: Callable[[], Iterable[str]]
    ) -> None:
        self.heard = _with_sound_alikes(Heard(line))
        self._senses, self._names = senses, names
        self._readings = list(self._by_key_words())
        if not any(each.is_complete for each in self._readings):
            self._readings += [*self._by_arguments(), *self._by_sound()]

    @property
    def is_question(self) -> bool:
        return is_question(self.heard)

    def plain(self) -> list[Reading]:
        """The senses that the line plainly says, cheapest first. It seldom has two."""
        complete = [each for each in self._readings if each.is_complete and self._may_act(each)]
        likeliest = [each for each in complete if each.opens_the_line] or complete
        likeliest = [each for each in likeliest if not any(o.contains(each) for o in likeliest)]
        return sorted(likeliest, key=lambda each: (each.sense.cost, not each.is_by_own_word))

    def with_new_names(self) -> Reading | None:
        """A command that takes names, with words after it that can only be names."""
        named = [each for each in self._openings() if each.sense.takes.new_names]
        return named[0] if named else None

    def guess(self) -> Reading | None:
        """The best match that may be wrong, in the first language to have one."""
        for language in self.heard.languages:
            guesses = [
                (each.match.strength, each)
                for each in self._readings
                if each.match and each.match.weight and each.language == language
                if self._may_guess(each)
            ]
            if guesses:
                return max(guesses, key=lambda pair: pair[0])[1]
        return None

    def garbled(self) -> Reading | None:
        """A command that opens the line, with words that it will have to refuse."""
        return next((each for each in self._openings() if not self._is_by_chance(each)), None)

    def held_back(self) -> Reading | None:
        """An order that was not followed, because of a question, a negation or a stray word."""
        return min(self._readings, key=lambda each: len(each.rest.unknown), default=None)

    def arguments(self, reading: Reading) -> Arguments:
        """All its words, the unknown ones too, for a command to act on or to refuse."""
        is_order = not reading.rest.unknown and not self.is_question
        return Arguments(reading.rest.words, self.heard.typed, is_order)

    def guessed_arguments(self, reading: Reading) -> Arguments:
        """The arguments that a guessed command can use, or the one strange word after its own."""
        rest, takes = reading.rest, reading.sense.takes
        opening = self.garbled()
        is_two_words = len(self.heard.typed_words) == 2
        is_slip = is_two_words and opening and opening.sense == reading.sense
        if takes.most and is_slip and self.strange_words(reading):
            return self.arguments(reading)
        return Arguments(rest.recognized[: takes.most], self.heard.typed, is_order=False)

    def strange_words(self, reading: Reading | None = None) -> list[Word]:
        """The unknown words that are not among the language's little ones."""
        sense = reading.sense if reading else Sense()
        spans = reading.match.spans if reading and reading.match else ()
        return self._rest(sense, spans, COMMON_WORDS).unknown

    def _by_key_words(self) -> Iterator[Reading]:
        heard = self.heard
        for language in heard.languages:
            for sense in self._senses:
                matches = (
                    list(own_word_matches(heard, sense.words, language)) if sense.words else []
                )
                if sense.keys:
                    matches += key_matches(heard, sense.keys, language)
                for match in matches:
                    yield Reading(sense, match, self._rest(sense, match.spans), language)

    def _by_arguments(self) -> Iterator[Reading]:
        for sense in self._senses:
            if sense.is_implied_by:
                rest = self._rest(sense, ())
                if sense.is_implied_by(rest.words):
                    yield Reading(sense, None, rest, self.heard.languages[0])

    def _by_sound(self) -> Iterator[Reading]:
        """Parse cheap commands by sound, as an input method may pick the wrong kanji."""
        heard = self.heard
        cheap = {s.words: s for s in self._senses if s.words and s.cost <= Cost.SLIGHT}
        for span in heard.typed_words[:1]:
            word = heard.at(span)
            if (
                not word.isascii()
                and len(word) <= _LONGEST_HOMOPHONE
                and (message := find(word, cheap))
            ):
                match = Match((span,), weight=0, is_own_word=True)
                yield Reading(
                    cheap[message], match, self._rest(cheap[message], [span]), heard.languages[0]
                )

    def _rest(self, sense: Sense, keys: Sequence[Span], *more_fillers: str) -> Rest:
        messages = filter(None, (FILLERS, sense.keys, *more_fillers))
        fillers = [w for each in messages for w in optional_words(each, self.heard.languages)]
        names = self._names() if sense.takes.names else ()
        return read_rest(self.heard, keys, sense.takes, fillers, names)

    def _openings(self) -> list[Reading]:
        """The parses that open the line with a command's word, the best understood first."""
        found = [
            each
            for each in self._readings
            if each.opens_the_line and self._may_act(each)
            if each.is_by_own_word or each.sense.takes.new_names
        ]
        return sorted(found, key=lambda each: (len(each.rest.unknown), len(each.rest.words)))

    def _is_by_chance(self, reading: Reading) -> bool:
        """Whether its word is one character that only begins a longer word."""
        spans = reading.match.spans if reading.match else ()
        return any(s.end - s.start == 1 and s not in self.heard.typed_words for s in spans)

    def _may_act(self, reading: Reading) -> bool:
        if reading.sense.cost == Cost.FREE:
            return True
        if reading.sense.cost > Cost.SLIGHT and self._asks(reading):
            return False
        return not self._is_negated(reading)

    def _asks(self, reading: Reading) -> bool:
        """Whether the line is a question. A name at its end may only happen to end like one."""
        words = reading.rest.words
        if reading.sense.takes.new_names and words and words[-1].span == self.heard.typed_words[-1]:
            return self.heard.has_question_mark
        return self.is_question

    def _may_guess(self, reading: Reading) -> bool:
        if reading.sense.cost != Cost.SLIGHT or not reading.match:
            return reading.sense.cost == Cost.FREE
        is_about_it = len(reading.match.spans) > 1 or not self.strange_words(reading)
        return is_about_it and not self._is_negated(reading)

    def _is_negated(self, reading: Reading) -> bool:
        """Whether the line has a negation, other than in the key words or an argument."""
        known = [word.span for word in reading.rest.words if word.kind != Kind.UNKNOWN]
        # With no command word before it, a "no" that comes first is no argument: "no sound".
        excused = [*reading.match.spans, *known] if reading.match else known[1:]
        return any(
            not any(map(match.spans[0].overlaps, excused))
            for language in self.heard.languages
            for match in key_matches(self.heard, NEGATIONS, language)
        )


def is_question(heard: Heard) -> bool:
    endings = [each for code in heard.languages for each in listed(QUESTION_ENDINGS, code)]
    ends_so = any(span.end == len(heard.text) for each in endings for span in heard.find(each))
    return heard.has_question_mark or ends_so


def plain_answer(line: str, takes: Takes) -> Arguments | None:
    """The line as the answer to a question, if that is all it is."""
    heard = Heard(line)
    rest = read_rest(heard, (), takes, optional_words(FILLERS, heard.languages), ())
    is_listed = all(
        word.kind == Kind.NUMBER or heard.at(word.span) == as_heard(word) for word in rest.words
    )
    if rest.words and not rest.unknown and is_listed and not is_question(heard):
        return Arguments(rest.words, line)
    return None


def _with_sound_alikes(heard: Heard) -> Heard:
    alikes = paired(SOUND_ALIKES, heard.languages)
    words = heard.text.split()
    if not words or not all(word in alikes or word.isdecimal() for word in words):
        return heard
    meant = [alikes.get(word, word) for word in words]
    if meant == words:
        return heard
    return Heard(" ".join(meant) + ("?" if heard.has_question_mark else ""))
