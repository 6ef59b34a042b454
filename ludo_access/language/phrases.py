"""Sentences and phrases from a catalog, with their fields filled."""

from collections.abc import Iterable, Mapping
from functools import cache
from string import Formatter

from ludo_access.language.catalogs import (
    SOURCE,
    catalog,
    current_language,
    mark,
    mark_with_context,
    own_name,
    translation,
)

_OPENING_MARKS = "¡¿«“‘„「"


class Phrase(str):
    """Words that go into a sentence. A catalog may give them forms, for case, gender or number."""

    forms: Mapping[str, str] = {}


class Noun(Phrase):
    """Our own words for someone or something: capitalized when they open a sentence.

    Users' text is never a Noun, so it is never changed.
    """


@cache
def _pairs(message: str, language: str) -> dict[str, str]:
    """A message that is a small table, as in "en=inglés, ja=japonés"."""
    return dict(pair.split("=", 1) for pair in translation(message, language).split(", "))


def _in_form(value: object, form: str | None) -> str:
    if not form:
        return str(value)
    if isinstance(value, Phrase) and form in value.forms:
        return value.forms[form]
    # Translators: a phrase may list forms after bars, as in "el rojo|a=al rojo", and a sentence
    # asks for one as {who:a}. Here, list how each form is made of a name, or of a phrase that does
    # not list it, as in "a=a *, de=de *".
    patterns = _pairs(mark_with_context("forms", "plain=*"), current_language())
    return patterns.get(form, "*").replace("*", str(value))


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None]]:
    return [(literal, field, form) for literal, field, form, _ in Formatter().parse(template)]


def _filled(template: str, values: Mapping[str, object], is_sentence: bool) -> str:
    """Fill a template's fields. In a sentence, a Noun that comes first is capitalized."""
    text, parts = "", _parts(template)
    for index, (literal, field, form) in enumerate(parts):
        text += literal
        if not field:
            continue
        value = values[field]
        if isinstance(value, int) and index + 1 < len(parts):
            value = _agreeing(value, following=parts[index + 1][0])
        words = _in_form(value, form)
        if is_sentence and isinstance(value, Noun) and _opens(literal, index == 0):
            words = words[:1].upper() + words[1:]
        text += words
    return text


def _agreeing(count: int, following: str) -> int | str:
    """A count as a word, where a voice would read its digits in the wrong gender."""
    language = current_language()
    # Translators: for each gender, how the words begin that a count agrees with, as in
    # "f=ficha/casilla, m=punto". Keep it as it is if digits are always read rightly.
    genders = _pairs(mark_with_context("words that a count agrees with", "none=none"), language)
    for gender, beginnings in genders.items():
        if any(following.startswith(f" {each}") for each in beginnings.split("/")):
            # Translators: the counts to write as words before a word of each gender, as in
            # "f 1=una, f 21=veintiuna, m 1=un". Keep it as it is if digits are always read rightly.
            words = _pairs(mark_with_context("counts as words", "none=none"), language)
            if word := words.get(f"{gender} {count}"):
                return Noun(word)
    return count


def _opens(literal: str, is_first: bool) -> bool:
    """Whether what follows this part of a template is the first word of a sentence."""
    before = literal.rstrip(_OPENING_MARKS)
    return before.endswith((". ", "? ", "! ")) or (is_first and not before)


def _phrase(template: str, values: Mapping[str, object]) -> str:
    plain, *others = template.split("|")
    kind = Phrase if _begins_with_users_text(plain, values) else Noun
    phrase = kind(_filled(plain, values, is_sentence=False))
    forms = (each.split("=", 1) for each in others)
    phrase.forms = {name: _filled(form, values, is_sentence=False) for name, form in forms}
    return phrase


def _begins_with_users_text(template: str, values: Mapping[str, object]) -> bool:
    literal, field, _ = _parts(template)[0]
    if literal or not field:
        return False
    return isinstance(values[field], str) and not isinstance(values[field], Noun)


def opening(phrase: str) -> str:
    """A phrase that stands alone, or first."""
    return _filled("{phrase}", {"phrase": phrase}, is_sentence=True)


def tr(message: str, /, **values: object) -> str:
    """Translate a sentence, and fill its fields."""
    return filled(translation(message, current_language()).partition("|")[0], **values)


def filled(sentence: str, /, **values: object) -> str:
    """Fill the fields of a sentence that is already in the current language."""
    return _filled(sentence, values, is_sentence=True)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a sentence that has a count in it."""
    template = catalog(current_language()).ngettext(singular, plural, count)
    return _filled(template, values | {"count": count}, is_sentence=True)


def noun(message: str, /, **values: object) -> str:
    """Translate a phrase that goes into a sentence."""
    return _phrase(translation(message, current_language()), values)


def nouns(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A phrase that has a count in it."""
    template = catalog(current_language()).ngettext(singular, plural, count)
    return _phrase(template, values | {"count": count})


def series(items: Iterable[object]) -> str:
    return _chain(items, mark("{items}, {next}"), mark("{items}, {next}"))


def all_of(items: Iterable[object]) -> str:
    return _chain(
        items, mark("{items} and {next}"), mark_with_context("3 or more", "{items} and {next}")
    )


def one_of(items: Iterable[object]) -> str:
    return _chain(
        items, mark("{items} or {next}"), mark_with_context("3 or more", "{items} or {next}")
    )


def _chain(items: Iterable[object], only_link: str, last_link: str) -> str:
    """Join items by commas, but for the last. Two alone may take another link than many."""
    text, *rest = (item if isinstance(item, str) else str(item) for item in items)
    if not rest:
        return text
    *middle, last = rest
    for word in middle:
        text = noun("{items}, {next}", items=text, next=word)
    return _fitted_to(last, noun(last_link if middle else only_link, items=text, next=last))


def _fitted_to(last: str, chain: str) -> str:
    """Change the link before the last item, where the language does so before some sounds."""
    # Translators: a link and the beginnings that change it, as in "y i/hi=e, o o/ho=u".
    # Keep it as it is if links never change.
    changes = _pairs(mark_with_context("links that change", "none=none"), current_language())
    for rule, changed in changes.items():
        link, _, beginnings = rule.partition(" ")
        old, new = f" {link} {last}", f" {changed} {last}"
        if beginnings and last.casefold().startswith(tuple(beginnings.split("/"))):
            assert isinstance(chain, Phrase)
            fitted = type(chain)(chain.replace(old, new))
            fitted.forms = {name: form.replace(old, new) for name, form in chain.forms.items()}
            return fitted
    return chain


def language_name(code: str) -> str:
    """A language's name in the one in use. Either catalog may give it, so a new one is enough."""
    # Translators: what this language calls others, as in "en=inglés, ja=japonés".
    names = _pairs(mark_with_context("names of languages", "en=English"), current_language())
    # Translators: what others call this language, as in "en=Spanish, ja=スペイン語".
    named = _pairs(mark_with_context("names of this language", "en=English"), code)
    if named == {SOURCE: "English"}:  # Not translated.
        named = {}
    return names.get(code) or named.get(current_language()) or own_name(code)
