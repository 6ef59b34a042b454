"""How a person's name is said: by its reading, and with the title that the language expects."""

import re

from ludo_access.language.catalogs import current_language, mark_with_context, translation
from ludo_access.language.phrases import noun
from ludo_access.language.scripts import writing

# No voice can know how a name's kanji are read, so kana may follow them: 和子（かずこ）.
# A typed line loses the mark at its end.
_WITH_READING = re.compile(r"^([^、（(]+?) ?[（(]([ぁ-ゖァ-ヺー ]+)(?:[）)]|$)")
_WORD = re.compile(r"[ぁ-ゖ]+|[^ぁ-ゖ（） ]+")  # With no spaces, a change of script parts words.
# Translators: a person's name, with any title that politeness needs.
_WITH_TITLE = mark_with_context("with its title", "{name}")
# Translators: the endings of names that take no further title, with spaces between.
_TITLES = mark_with_context("names that have a title already", "none")


def with_whole_reading(typed: str) -> str:
    return _WITH_READING.sub(r"\1（\2）", typed)


def as_written(name: str) -> str:
    return _WITH_READING.sub(r"\1", name)


def as_read(text: str) -> str:
    """A name, or a label that begins with one, with its reading in place of its spelling."""
    return _WITH_READING.sub(r"\2", text)


def parts_of(name: str) -> set[str]:
    """What someone may be called for short: each word of the name, with or without its title."""
    titles = translation(_TITLES, current_language()).split()
    words = _WORD.findall(name)
    bare = (word.removesuffix(title) for word in words for title in titles)
    return {each for each in (*words, *bare) if len(each) > 1 and each not in titles}


def addressed(name: str) -> str:
    """A name as sentences have it. They are written with its reading, for screen readers too."""
    written, read = as_written(name), as_read(name)
    # Only a voice that knows kana needs help with Latin letters.
    said = written if written.isascii() and not writing().is_own(read) else read
    endings = tuple(translation(_TITLES, current_language()).split())
    return said if said.endswith(endings) else noun(_WITH_TITLE, name=said)
