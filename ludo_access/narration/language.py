"""The language in use. English lives in the source; every other language is one catalog."""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Formatter

SOURCE = "en"
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the catalogs inside the package; a checkout keeps them beside it.
LOCALES = _PACKAGE / "locales" if (_PACKAGE / "locales").is_dir() else _PACKAGE.parent / "locales"
_CONTEXT_END = "\x04"  # As gettext joins a context to its message.
_OPENING_MARKS = "¡¿«“‘„「"
_current = SOURCE


class Phrase(str):
    """Words that go into a sentence. A catalog may give them forms, for case, gender or number."""

    forms: Mapping[str, str] = {}


class Noun(Phrase):
    """Our own words for someone or something: capitalized when they open a sentence.

    Users' text is never a Noun, so it is never changed.
    """


@cache
def languages() -> tuple[str, ...]:
    return (SOURCE, *sorted(path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/ludo.po")))


@cache
def catalog(language: str) -> gettext.NullTranslations:
    if language == SOURCE:
        return gettext.NullTranslations()
    import polib

    source = polib.pofile(str(LOCALES / language / "LC_MESSAGES" / "ludo.po"), encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))


def translation(message: str, language: str) -> str:
    """As the catalog has it, with its fields still to fill."""
    return catalog(language).gettext(message).rpartition(_CONTEXT_END)[2]


def language_for(code: str) -> str | None:
    """The catalog for a code such as pt-br, or else one of the same language."""
    wanted = code.casefold().replace("-", "_")
    alike = [each for each in languages() if each.partition("_")[0] == wanted.partition("_")[0]]
    return next((each for each in alike if each.casefold() == wanted), alike[0] if alike else None)


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locale like Japanese_Japan.932.
    name = re.split(
        "[.:@]", next(filter(None, variables), "") or locale.setlocale(locale.LC_CTYPE)
    )[0]
    codes = (locale.normalize(each).partition(".")[0] for each in (name, name.partition("_")[0]))
    return next(filter(None, map(language_for, codes)), SOURCE)


def use_language(language: str) -> None:
    global _current
    _current = language_for(language) or system_language()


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


def within(context: str, message: str) -> str:
    """Mark a message that needs a context to be translated well."""
    return context + _CONTEXT_END + message


def _pairs(message: str, language: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in translation(message, language).split(", "))


def _in_form(value: object, form: str | None) -> str:
    if not form:
        return str(value)
    if isinstance(value, Phrase) and form in value.forms:
        return value.forms[form]
    # Translators: a phrase may list forms after bars, as in "el rojo|a=al rojo", and a sentence
    # asks for one as {who:a}. Here, list how each form is made of a name, or of a phrase that does
    # not list it, as in "a=a *, de=de *".
    return _pairs(within("forms", "plain=*"), _current).get(form, "*").replace("*", str(value))


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None]]:
    return [(literal, field, form) for literal, field, form, _ in Formatter().parse(template)]


def _filled(template: str, values: Mapping[str, object], is_sentence: bool) -> str:
    text = ""
    for index, (literal, field, form) in enumerate(_parts(template)):
        before = literal.rstrip(_OPENING_MARKS)
        words = _in_form(values[field], form) if field else ""
        opens = before.endswith((". ", "? ", "! ")) or not (index or before)
        if is_sentence and opens and field and isinstance(values[field], Noun):
            words = words[:1].upper() + words[1:]
        text += literal + words
    return text


def _phrase(template: str, values: Mapping[str, object]) -> str:
    plain, *others = template.split("|")
    literal, leader, _ = _parts(plain)[0]
    first = values[leader] if leader and not literal else None
    kind = Phrase if isinstance(first, str) and not isinstance(first, Noun) else Noun
    phrase = kind(_filled(plain, values, is_sentence=False))
    forms = (each.split("=", 1) for each in others)
    phrase.forms = {name: _filled(form, values, is_sentence=False) for name, form in forms}
    return phrase


def opening(phrase: str) -> str:
    """A phrase that stands alone, or first."""
    return _filled("{phrase}", {"phrase": phrase}, is_sentence=True)


def tr(message: str, /, **values: object) -> str:
    return _filled(translation(message, _current).partition("|")[0], values, is_sentence=True)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    template = catalog(_current).ngettext(singular, plural, count)
    return _filled(template, values | {"count": count}, is_sentence=True)


def noun(message: str, /, **values: object) -> str:
    """Translate a phrase that goes into a sentence."""
    return _phrase(translation(message, _current), values)


def nouns(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A phrase that has a count in it."""
    return _phrase(catalog(_current).ngettext(singular, plural, count), values | {"count": count})


def series(items: Iterable[object]) -> str:
    return _chain(items, mark("{items}, {next}"), mark("{items}, {next}"))


def all_of(items: Iterable[object]) -> str:
    return _chain(items, mark("{items} and {next}"), within("3 or more", "{items} and {next}"))


def one_of(items: Iterable[object]) -> str:
    return _chain(items, mark("{items} or {next}"), within("3 or more", "{items} or {next}"))


def _chain(items: Iterable[object], only_link: str, last_link: str) -> str:
    text, *rest = (item if isinstance(item, str) else str(item) for item in items)
    for word in rest[:-1]:
        text = noun("{items}, {next}", items=text, next=word)
    return noun(last_link if rest[1:] else only_link, items=text, next=rest[-1]) if rest else text


def language_name(code: str) -> str:
    """In the language in use. Either catalog may know it, so that a new one needs no other."""
    # Translators: what this language calls others, as in "en=inglés, ja=japonés".
    names = _pairs(within("names of languages", "en=English"), _current)
    # Translators: what others call this language, as in "en=Spanish, ja=スペイン語".
    named = _pairs(within("names of this language", "en=English"), code)
    return names.get(code) or named.get(_current) or own_name(code)


def own_name(code: str) -> str:
    return translation(within("own name of this language", "English"), code)
