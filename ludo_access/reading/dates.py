"""A date as people type it, in any of the languages."""

import re
from contextlib import suppress
from datetime import date, timedelta

from ludo_access.language import languages, mark, tr
from ludo_access.narration.announcement import quoted
from ludo_access.reading.refusal import Refusal
from ludo_access.reading.vocabulary import as_heard, spellings

DAYS_FROM_TODAY = {
    mark("typed: yesterday"): -1,
    mark("typed: today"): 0,
    mark("typed: tomorrow"): 1,
}
_MONTHS = mark(
    "January February March April May June July August September October November December"
)
# Translators: the little words and endings in a date, parted by spaces. They are passed over.
_LITTLE_WORDS = mark("of the for st nd rd th")
DATE_WORDS = (*DAYS_FROM_TODAY, _MONTHS, _LITTLE_WORDS)

# An input method leaves a long vowel for the dash, and a middle dot for the slash.
_SEPARATORS = re.compile(r"[-\s/.,、。・ー−–‐]+")
_SHORTEST_MONTH = 3  # Letters, as in Dec.
_YEAR_DIGITS = 4
_MOST_YEARS_BETWEEN_LEAP_DAYS = 8


def read_date(typed: str, today: date, latest: date) -> date:
    """The date that is meant. With no year, it is the last such day up to `latest`."""
    parts = [part for part in _parts(typed) if not is_little_word(part)]
    for message, days in DAYS_FROM_TODAY.items():
        if len(parts) == 1 and parts[0] in _in_any_language(message):
            return today + timedelta(days=days)

    year, month, day = _year_month_day(parts, typed)
    recent_years = range(latest.year, latest.year - _MOST_YEARS_BETWEEN_LEAP_DAYS - 1, -1)
    for each in recent_years if year is None else [year]:
        with suppress(ValueError):
            found = date(each, month, day)
            if year is not None or found <= latest:
                return found
    raise Refusal(tr("The calendar has no such day as {date}.", date=quoted(typed)))


def is_little_word(word: str) -> bool:
    return as_heard(word) in _in_any_language(_LITTLE_WORDS)


def _in_any_language(message: str) -> list[str]:
    return [as_heard(word) for code in languages() for word in spellings(message, code)]


def _parts(typed: str) -> list[str]:
    """A date's numbers and words. A month's name is one word, even if it has digits."""
    text = _SEPARATORS.sub(" ", as_heard(typed))
    if whole := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text.strip()):
        return list(whole.groups())
    numbered = [re.escape(name) for name in _in_any_language(_MONTHS) if not name.isalpha()]
    return re.findall("|".join([*(f"0?{name}" for name in numbered), r"\d+", r"[^\d ]+"]), text)


def _month_named(word: str) -> int | None:
    """The month with this name, or with a beginning that only one month has."""
    word = word.removeprefix("0")
    months = {
        index % 12 + 1
        for index, name in enumerate(_in_any_language(_MONTHS))
        if name == word or (len(word) >= _SHORTEST_MONTH and name.startswith(word))
    }
    return months.pop() if len(months) == 1 else None


def _year_month_day(parts: list[str], typed: str) -> tuple[int | None, int, int]:
    numbers = [part for part in parts if part.isdecimal()]
    years = [int(each) for each in numbers if len(each) == _YEAR_DIGITS]
    small = [int(each) for each in numbers if len(each) <= 2]
    months = [_month_named(part) for part in parts if not part.isdecimal()]
    year = years[0] if years else None

    is_all_known = len(years) + len(small) == len(numbers) and None not in months
    if is_all_known and len(years) <= 1:
        match months, small:
            case [int(month)], [day]:
                return year, month, day
            case [], [month, day] if len(parts[0]) == _YEAR_DIGITS:
                return year, month, day
            case [], [one, other]:
                return year, *_month_and_day(one, other, typed)
            case ([_], [_, _]) | ([], [_, _, _]) if year is None:
                text = mark("In {date}, any number could be the year. Give it four digits.")
                raise Refusal(tr(text, date=quoted(typed)))
    text = mark("{date} is not a date. Type one like 2026-12-25, December 25, or yesterday.")
    raise Refusal(tr(text, date=quoted(typed) or '""'))


def _month_and_day(one: int, other: int, typed: str) -> tuple[int, int]:
    """Tell the month from the day. Countries differ, so only one order may make a date."""
    month, day = sorted((one, other))
    if 1 <= month < day <= 12:
        text = mark(
            "In {date}, either the day or the month could come first. "
            "Name the month, or type year, month and day, like 2026-12-25."
        )
        raise Refusal(tr(text, date=quoted(typed)))
    return month, day
