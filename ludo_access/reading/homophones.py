"""How written words sound, for a language whose input method picks among homophones.

The facts are in readings.txt beside the language's catalog, which explains its format.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from functools import cache

from ludo_access.language.catalogs import text_of

LONGEST_ENTRY = 4
ReadingTable = Mapping[str, Collection[str]]  # The readings of each character or irregular word.


@cache
def _table(language: str) -> ReadingTable:
    table = defaultdict(list)
    for row in text_of(language, "readings.txt").splitlines():
        if not row.startswith("#"):
            reading, characters, *words = row.split("\t")
            for written in (*characters, *words):
                table[written].append(reading)
    return dict(table)


def _steps(text: str, start: int, table: ReadingTable) -> list[tuple[str, int]]:
    """Each way to read what stands at this place, and where that ends."""
    found = [
        (reading.removeprefix("-"), end)
        for end in range(start + 1, min(start + LONGEST_ENTRY, len(text)) + 1)
        for reading in table.get(text[start:end], ())
        if start or not reading.startswith("-")
    ]
    return found if text[start] in table else [*found, (text[start], start + 1)]


def is_ideograph(character: str) -> bool:
    return unicodedata.name(character, "").startswith("CJK")


def is_phonetic(text: str, language: str) -> bool:
    """Whether the text shows its own sound. No kanji does, even one that the table leaves out."""
    return not any(is_ideograph(each) or each in _table(language) for each in text)


def readings_of(text: str, language: str, beginnings: Container[str] | None = None) -> set[str]:
    """The ways to read a text. Given all beginnings of some words, it gives up on others early."""
    return readings_by(_table(language), text, beginnings)


def readings_by(
    table: ReadingTable, text: str, beginnings: Container[str] | None = None
) -> set[str]:
    found: list[set[str]] = [{""}, *(set() for _ in text)]
    for start in range(len(text)):
        for sound, end in _steps(text, start, table) if found[start] else ():
            longer = (before + sound for before in found[start])
            found[end].update(each for each in longer if beginnings is None or each in beginnings)
    return found[-1]
