"""Numbers in words, as each catalog spells them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ludo_access.language import mark
from ludo_access.reading.normalized import NormalizedLine
from ludo_access.reading.vocabulary import listed, paired

# Translators: x100 multiplies the number before it, and + only links two parts.
NUMBERS = mark(
    "numbers: zero=0, one=1, two=2, three=3, four=4, five=5, six=6, seven=7, eight=8, nine=9, "
    "ten=10, eleven=11, twelve=12, thirteen=13, fourteen=14, fifteen=15, sixteen=16, "
    "seventeen=17, eighteen=18, nineteen=19, twenty=20, thirty=30, forty=40, fifty=50, sixty=60, "
    "seventy=70, eighty=80, ninety=90, hundred=x100, thousand=x1000, and=+"
)
ORDINALS = mark("ordinals: first=1, second=2, third=3, fourth=4")
# Translators: what follows a number that picks one of several, such as a piece.
ORDINAL_ENDINGS = mark("ordinal endings: st, nd, rd, th, st one, nd one, rd one, th one")
# Translators: what may follow one of the ordinals above, and adds nothing.
AFTER_ORDINALS = mark("after ordinals: one")
# Translators: what follows a number that counts things. Such a number never moves a piece.
COUNTERS = mark("counters: player, players, human, humans, person, people")
# Translators: words that count things by themselves.
COUNTS = mark("counts: just me=1, only me=1")
# Translators: other words for 0, when a code is read out digit by digit.
ZEROS = mark("zeros: oh, o")
_LONGEST = 60  # Characters.


class Number(NamedTuple):
    digits: str
    end: int
    counts_things: bool = False
    has_ending: bool = False


class _NumberWords(NamedTuple):
    values: dict[str, str]
    ordinals: dict[str, str]
    counts: dict[str, str]
    after_ordinals: list[str]
    ordinal_endings: list[str]
    counters: list[str]
    initials: set[str]


@cache
def _number_words(languages: tuple[str, ...]) -> _NumberWords:
    def items(message: str) -> list[str]:
        return [each for code in languages for each in listed(message, code)]

    tables = [paired(message, languages) for message in (NUMBERS, ORDINALS, COUNTS)]
    initials = {word[0] for table in tables for word in table}
    values, ordinals, counts = tables
    endings = items(AFTER_ORDINALS), items(ORDINAL_ENDINGS), items(COUNTERS)
    return _NumberWords(values, ordinals, counts, *endings, initials)


def number_at(normalized: NormalizedLine, start: int) -> Number | None:
    """The longest number that begins here, with its ending."""
    text, known = normalized.text, _number_words(normalized.languages)
    if not text[start].isdecimal() and text[start] not in known.initials:
        return None
    found = []
    for number in _cardinals(text, start, known):
        found.append(number)
        for end in _ends(text, number.end, known.ordinal_endings):
            found.append(Number(number.digits, end, has_ending=True))
        for end in _ends(text, number.end, known.counters):
            found.append(Number(number.digits, end, counts_things=True, has_ending=True))
    for word, digits in known.ordinals.items():
        if text.startswith(word, start):
            end = start + len(word)
            for longer in (end, *_ends(text, end, known.after_ordinals)):
                found.append(Number(digits, longer, has_ending=True))
    for word, digits in known.counts.items():
        if text.startswith(word, start):
            found.append(Number(digits, start + len(word), counts_things=True, has_ending=True))
    whole = (number for number in found if normalized.is_edge(number.end))
    return max(whole, key=lambda number: number.end, default=None)


def in_digits(text: str) -> str:
    """The number that the whole text is, in plain digits, or else the text."""
    normalized = NormalizedLine(text[:_LONGEST])
    number = number_at(normalized, 0) if normalized.text and len(text) <= _LONGEST else None
    return number.digits if number and number.end == len(normalized.text) else text


def digits_in(text: str) -> str:
    """Every digit of a typed or dictated text, in order, as for a code."""
    normalized, digits, index = NormalizedLine(text), "", 0
    zeros = [each for code in normalized.languages for each in listed(ZEROS, code)]
    while index < len(normalized.text):
        number = number_at(normalized, index) if normalized.is_edge(index) else None
        if number:
            digits += number.digits
        elif any(span.start == index for zero in zeros for span in normalized.find(zero)):
            digits += "0"
        index = number.end if number else index + 1
    return digits


def _ends(text: str, index: int, words: Iterable[str]) -> list[int]:
    """Where each of these words would end that comes next, after a space or none."""
    if text.startswith(" ", index):
        index += 1
    return [index + len(word) for word in words if text.startswith(word, index)]


def _cardinals(text: str, start: int, known: _NumberWords) -> list[Number]:
    if digits := re.match(r"\d+", text[start:]):
        plain = "".join(str(unicodedata.decimal(digit)) for digit in digits[0])
        return [Number(plain, start + digits.end())]
    found, parts, index = [], [], start
    while index - start < _LONGEST and (ends := _ends(text, index, known.values)):
        parts.append(known.values[text[index : max(ends)].strip()])
        index = max(ends)
        if (total := _total(parts)) is not None:
            found.append(Number(str(total), index))
        elif parts[-1] != "+":
            break
    return found


def _total(parts: list[str]) -> int | None:
    if "+" in (parts[0], parts[-1]):
        return None
    terms: list[int] = []
    for part in parts:
        if part == "+":
            continue
        value = int(part.removeprefix("x"))
        if part.startswith("x") and terms and terms[-1] < value:
            terms[-1] *= value
        else:
            terms.append(value)
    # Each term fills the zeros of the one before: "twenty one" is a number, "two one" is two.
    for before, term in pairwise(terms):
        if not before or not term or before % 10 ** len(str(term)):
            return None
    return sum(terms)
