"""Sentences and phrases from a catalog, with their fields filled."""

from collections.abc import Iterable, Mapping
from functools import cache
from string import Formatter

from ludo_access.language.catalogs import catalog, mark, own_name, translation, within
from ludo_access.language.current import current_language

_OPENING_MARKS = "¡¿«“‘„「"


class Phrase(str):
    """Words that go into a sentence. A catalog may give them forms, for case, gender or number."""

    forms: Mapping[str, str] = {}


class Noun(Phrase):
    """Our own words for someone or something: capitalized when they open a sentence.

    Users' text is never a Noun, so it is never changed.
    """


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
    return (
        _pairs(within("forms", "plain=*"), current_language())
        .get(form, "*")
        .replace("*", str(value))
    )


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
    return _filled(
        translation(message, current_language()).partition("|")[0], values, is_sentence=True
    )


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    template = catalog(current_language()).counted_text(singular, plural, count)
    return _filled(template, values | {"count": count}, is_sentence=True)


def noun(message: str, /, **values: object) -> str:
    """Translate a phrase that goes into a sentence."""
    return _phrase(translation(message, current_language()), values)


def nouns(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A phrase that has a count in it."""
    return _phrase(
        catalog(current_language()).counted_text(singular, plural, count), values | {"count": count}
    )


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
    names = _pairs(within("names of languages", "en=English"), current_language())
    # Translators: what others call this language, as in "en=Spanish, ja=スペイン語".
    named = _pairs(within("names of this language", "en=English"), code)
    return names.get(code) or named.get(current_language()) or own_name(code)
