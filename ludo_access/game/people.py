"""Compares people's names."""

import unicodedata

NAME_LIMIT = 100
# Letters and marks that show nothing: fillers, the blank braille cell, joiners and selectors.
_BLANK = frozenset("\u115f\u1160\u2800\u034f\u17b4\u17b5").union(map(chr, range(0xFE00, 0xFE10)))


def without_case(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def key_of(name: str) -> str:
    """A name without case or invisible characters. No two people may share one."""
    visible = (c for c in without_case(name) if c not in _BLANK and unicodedata.category(c) != "Cf")
    return without_case("".join(visible))
