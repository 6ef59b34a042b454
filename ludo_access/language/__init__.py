"""Catalogs, word lists, and ways of writing."""

from ludo_access.language.catalogs import (
    SOURCE,
    current_language,
    language_for,
    languages,
    mark,
    mark_with_context,
    own_name,
    translation,
    using_language,
)
from ludo_access.language.names import addressed, as_read, as_written, parts_of, with_whole_reading
from ludo_access.language.phrases import (
    Noun,
    all_of,
    filled,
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
from ludo_access.language.word_lists import word_list

__all__ = [
    "SOURCE",
    "Noun",
    "addressed",
    "all_of",
    "as_read",
    "as_written",
    "current_language",
    "filled",
    "language_for",
    "language_name",
    "language_of_voice",
    "languages",
    "mark",
    "mark_with_context",
    "noun",
    "nouns",
    "one_of",
    "opening",
    "own_name",
    "parts_of",
    "series",
    "tr",
    "translation",
    "trn",
    "using_language",
    "with_whole_reading",
    "word_list",
    "writing",
]
