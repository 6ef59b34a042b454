"""Numbers in words, as each catalog spells them."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

from ludo_access.language import mark
from ludo_access.reading.vocabulary import Word, as_heard, languages_for, listed, paired

# Translators: x100 multiplies the number before it, and + only links two parts.
NUMBERS = mark(
    "numbers: zero=0, one=1, two=2, three=3, four=4, five=5, six=6, seven=7, eight=8, nine=9, "
    "ten=10, eleven=11, twelve=12, thirteen=13, fourteen=14, fifteen=15, sixteen=16, "
    "seventeen=17, eighteen=18, nineteen=19, twenty=20, thirty=30, forty=40, fifty=50, sixty=60, "
    "seventy=70, eighty=80, ninety=90, hundred=x100, thousand=x1000, and=+"
)
# Translators: endings that are written onto a number, and ignored.
COUNTERS = mark("counters: st, nd, rd, th")
_MOST_WORDS = 8
_LONGEST = 60


@cache
def _grammar(languages: tuple[str, ...]) -> tuple[dict[str, str], re.Pattern[str], list[str]]:
    values = paired(NUMBERS, languages)
    parts = re.compile("|".join(map(re.escape, sorted(values, key=len, reverse=True))))
    return values, parts, [each for code in languages for each in listed(COUNTERS, code)]


def _total(parts: list[str]) -> int | None:
    if not parts or "+" in (parts[0], parts[-1]):
        return None
    terms: list[int] = []
    for part in filter(lambda part: part != "+", parts):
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


def digits_of(text: str) -> str | None:
    """The number that the whole text is, in plain digits."""
    if len(text) > _LONGEST:
        return None
    values, pattern, counters = _grammar(languages_for(text))
    heard = as_heard(text)
    for bare in (heard, *(heard.removesuffix(each) for each in counters if heard.endswith(each))):
        if bare.isdecimal():
            return "".join(str(unicodedata.decimal(digit)) for digit in bare)
        parts = pattern.findall(bare)
        is_whole = "".join(parts) == re.sub(r"(?<=\w)[- ](?=\w)", "", bare)
        if is_whole and (total := _total([values[part] for part in parts])) is not None:
            return str(total)
    return None


def in_digits(text: str) -> str:
    return digits_of(text) or text


def with_numbers(words: list[Word]) -> list[Word]:
    """Each number becomes one word of digits."""
    rest, found = words, []
    while rest:
        size, digits = 1, digits_of(rest[0])
        for longer in range(2, min(len(rest), _MOST_WORDS) + 1) if digits else ():
            if more := digits_of(" ".join(rest[:longer])):
                size, digits = longer, more
        found.append(rest[0].read_as(digits, rest[size - 1]) if digits else rest[0])
        rest = rest[size:]
    return found
