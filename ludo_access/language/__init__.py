"""Catalogs, and ways of writing."""

from ludo_access.language.catalogs import (
    SOURCE,
    current_language,
    language_for,
    languages,
    mark,
    one_word,
    own_name,
    translation,
    using_language,
    within,
)
from ludo_access.language.names import addressed, as_read, as_written, parts_of, with_whole_reading
from ludo_access.language.phrases import (
    Noun,
    all_of,
    language_name,
    noun,
    nouns,
    one_of,
    opening,
    series,
    tr,
    trn,
)
from ludo_access.language.scripts import language_of_voice, writing

__all__ = [
    "SOURCE",
    "Noun",
    "addressed",
    "all_of",
    "as_read",
    "as_written",
    "current_language",
    "language_for",
    "language_name",
    "language_of_voice",
    "languages",
    "mark",
    "noun",
    "nouns",
    "one_of",
    "one_word",
    "opening",
    "own_name",
    "parts_of",
    "series",
    "tr",
    "translation",
    "trn",
    "using_language",
    "with_whole_reading",
    "within",
    "writing",
]
