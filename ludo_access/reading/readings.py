"""How written words sound, for a language whose input method picks among homophones.

The facts are in readings.txt beside the language's catalog, which explains its format.
"""

from collections import defaultdict
from collections.abc import Container
from functools import cache

from ludo_access.language.catalogs import LOCALES

_LONGEST_ENTRY = 4


@cache
def _table(language: str) -> dict[str, list[str]]:
    path, table = LOCALES / language / "readings.txt", defaultdict(list)
    for row in path.read_text("utf-8").splitlines() if path.is_file() else ():
        if not row.startswith("#"):
            reading, characters, *words = row.split("\t")
            for written in (*characters, *words):
                table[written].append(reading)
    return dict(table)


def _steps(text: str, start: int, language: str) -> list[tuple[str, int]]:
    """Each way to read what stands at this place, and where that ends."""
    table = _table(language)
    found = [
        (reading.removeprefix("-"), end)
        for end in range(start + 1, min(start + _LONGEST_ENTRY, len(text)) + 1)
        for reading in table.get(text[start:end], ())
        if start or not reading.startswith("-")
    ]
    return found if text[start] in table else [*found, (text[start], start + 1)]


def is_phonetic(text: str, language: str) -> bool:
    return not any(character in _table(language) for character in text)


def readings_of(text: str, language: str, beginnings: Container[str] | None = None) -> set[str]:
    """The ways to read a text. Given all beginnings of some words, it gives up on others early."""
    found: list[set[str]] = [{""}, *(set() for _ in text)]
    for start in range(len(text)):
        for sound, end in _steps(text, start, language) if found[start] else ():
            longer = (before + sound for before in found[start])
            found[end].update(each for each in longer if beginnings is None or each in beginnings)
    return found[-1]
