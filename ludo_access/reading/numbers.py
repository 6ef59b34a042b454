"""Numbers in words, as each language's `words.toml` spells them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ludo_access.reading.normalized import NormalizedLine
from ludo_access.reading.vocabulary import listed, paired

_LONGEST = 60  # Characters.


class Number(NamedTuple):
    digits: str
    end: int
    counts_things: bool = False
    has_ending: bool = False


@cache
def _initials(languages: tuple[str, ...]) -> set[str]:
    """Return the characters that a number in words can begin with."""
    tables = ("numbers", "ordinals", "counts")
    return {word[0] for table in tables for word in paired(table, languages)}


def number_at(normalized: NormalizedLine, start: int) -> Number | None:
    """The longest number that begins here, with its ending."""
    text, languages = normalized.text, normalized.languages
    if not text[start].isdecimal() and text[start] not in _initials(languages):
        return None
    found = []
    for number in _cardinals(text, start, paired("numbers", languages)):
        found.append(number)
        for end in _ends(text, number.end, listed("ordinal endings", languages)):
            found.append(Number(number.digits, end, has_ending=True))
        for end in _ends(text, number.end, listed("counters", languages)):
            found.append(Number(number.digits, end, counts_things=True, has_ending=True))
    for word, digits in paired("ordinals", languages).items():
        if text.startswith(word, start):
            end = start + len(word)
            for longer in (end, *_ends(text, end, listed("after ordinals", languages))):
                found.append(Number(digits, longer, has_ending=True))
    for word, digits in paired("counts", languages).items():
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
    zeros = listed("zeros", normalized.languages)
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


def _cardinals(text: str, start: int, values: Mapping[str, str]) -> list[Number]:
    if digits := re.match(r"\d+", text[start:]):
        plain = "".join(str(int(digit)) for digit in digits[0])
        return [Number(plain, start + digits.end())]
    found, parts, index = [], [], start
    while index - start < _LONGEST and (ends := _ends(text, index, values)):
        parts.append(values[text[index : max(ends)].strip()])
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
