"""The language in use. English lives in the source; every other language is one catalog."""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the catalogs inside the package; a checkout keeps them beside it.
LOCALES = _PACKAGE / "locales" if (_PACKAGE / "locales").is_dir() else _PACKAGE.parent / "locales"
_LEADING_FIELD = re.compile(r"\{(\w+)\}")
_current = "en"


class Noun(str):
    """Our own words for someone or something: capitalized when they open a sentence.

    Users' text is never a Noun, so it is never changed.
    """


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/ludo.po")))


@cache
def catalog(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib

    source = polib.pofile(str(LOCALES / language / "LC_MESSAGES" / "ludo.po"), encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale like Japanese_Japan.932.
    name = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    code = locale.normalize(re.split("[_.:-]", name)[0]).partition("_")[0]
    return code if code in languages() else "en"


def use_language(language: str) -> None:
    global _current
    _current = language if language in languages() else system_language()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _current
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def current_language() -> str:
    return _current


def mark(message: str) -> str:
    """Mark a message for the catalogs, to be translated later."""
    return message


def _leader(template: str, values: dict[str, object]) -> str:
    field = _LEADING_FIELD.match(template)
    return field[1] if field and isinstance(values[field[1]], str) else ""


def _sentence(template: str, values: dict[str, object]) -> str:
    text = template.format(**values)
    opens_with_noun = isinstance(values.get(_leader(template, values)), Noun)
    return text[:1].upper() + text[1:] if opens_with_noun else text


def opening(phrase: str) -> str:
    """A phrase that stands alone, or first."""
    return _sentence("{phrase}", {"phrase": phrase})


def tr(message: str, /, **values: object) -> str:
    return _sentence(catalog(_current).gettext(message), values)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    return _sentence(catalog(_current).ngettext(singular, plural, count), values | {"count": count})


def noun(message: str, /, **values: object) -> str:
    """Translate a phrase that goes into a sentence."""
    template = catalog(_current).gettext(message)
    leader, text = _leader(template, values), template.format(**values)
    return text if leader and not isinstance(values[leader], Noun) else Noun(text)


def nouns(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A phrase that has a count in it."""
    return Noun(catalog(_current).ngettext(singular, plural, count).format(count=count, **values))


def series(items: Iterable[object]) -> str:
    return _chain(items, mark("{items}, {next}"))


def all_of(items: Iterable[object]) -> str:
    return _chain(items, mark("{items} and {next}"))


def one_of(items: Iterable[object]) -> str:
    return _chain(items, mark("{items} or {next}"))


def _chain(items: Iterable[object], last_link: str) -> str:
    words = [item if isinstance(item, str) else str(item) for item in items]
    text = words[0]
    for index, word in enumerate(words[1:], 2):
        text = noun(last_link if index == len(words) else "{items}, {next}", items=text, next=word)
    return text


def language_name(code: str) -> str:
    """In the language in use. Either catalog may know it, so that a new one needs no other."""
    names, named = (
        dict(pair.split("=") for pair in catalog(language).gettext(message).split(", "))
        for language, message in (
            (_current, mark("en=English")),  # What this language calls others.
            (code, mark("en=the name of this language in English")),  # What others call it.
        )
    )
    return names.get(code) or named.get(_current) or own_name(code)


def own_name(code: str) -> str:
    return catalog(code).gettext(mark("English"))
